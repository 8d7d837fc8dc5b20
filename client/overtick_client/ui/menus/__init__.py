"""The menus: every screen that is shown outside play, or over it."""
