"""The client's state machine: one small class for each phase, such as the main menu or play."""
