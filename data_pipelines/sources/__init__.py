"""Reading each body of real data."""
