"""Path finding and path following: takes one bot along the navigation graph to a goal."""
