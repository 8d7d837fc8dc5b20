"""The scripts that write the shipped maps: `python -m scripts.levels [NAME...]`."""
