"""What the menus, the HUD and the lab share: the canvas, the theme and the widgets."""
