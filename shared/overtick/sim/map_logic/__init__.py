"""Map logic: doors, lifts, trains, buttons and triggers."""
