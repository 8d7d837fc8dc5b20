"""One small class for each phase of the client."""
