"""Menus, the HUD and the lab, in ImGui."""
