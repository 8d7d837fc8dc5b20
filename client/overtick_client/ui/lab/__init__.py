"""Debug UI ("the lab"): the F1 overlay and the F2 panel. Unlike the other screens, it reads live netcode."""
