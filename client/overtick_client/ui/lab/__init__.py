"""The F1 overlay and the F2 panel: the loop and the netcode, watched at work."""
