"""Clock sync, prediction and interpolation: no I/O, no graphics."""
