"""A generator for each way of setting a problem out."""
