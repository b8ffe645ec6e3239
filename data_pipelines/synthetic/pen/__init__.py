"""Shapes of characters, and the writers who vary them."""
