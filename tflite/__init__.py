"""Converting, quantising and verifying a model for the Pi."""
