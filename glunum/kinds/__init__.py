"""A module for each way of setting a problem out."""
