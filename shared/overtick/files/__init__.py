"""The files that Overtick stores on disk, and the folders that hold them."""
