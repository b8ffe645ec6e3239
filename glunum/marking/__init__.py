"""A page's conventions, the arbiter, the decision and the results."""
