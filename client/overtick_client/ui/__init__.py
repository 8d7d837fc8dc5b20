"""User interface: the menus, the HUD and the debug panel ("the lab"), drawn with ImGui."""
