"""Blocks, networks, recipes and the training loop."""
