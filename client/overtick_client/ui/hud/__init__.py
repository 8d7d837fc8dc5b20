"""What is drawn over a match."""
