"""Sources, seeded sample generators and their tf.data pipelines."""
