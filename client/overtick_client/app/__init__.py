"""The application: `Game`, its driver and its options. This package puts the rest of the client together."""
