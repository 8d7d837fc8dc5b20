"""What Overtick keeps on disk, and where."""
