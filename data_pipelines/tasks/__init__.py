"""Seeded batches, validation and test data for the training loop."""
