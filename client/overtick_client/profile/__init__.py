"""Player profiles: settings, key bindings and saves."""
