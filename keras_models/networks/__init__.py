"""The networks and their blocks, in Keras 3 alone."""
