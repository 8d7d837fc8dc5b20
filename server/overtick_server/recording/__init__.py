"""Recording: takes the host's recorded chunks to the disk, beside the tick."""
