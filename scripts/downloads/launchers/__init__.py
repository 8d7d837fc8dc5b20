"""What starts a download's commands: a small program for each system, and the module that it runs."""
