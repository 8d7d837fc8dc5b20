"""Fog of war: withholds from each client what its player could not see. Start at `visibility.py`."""
