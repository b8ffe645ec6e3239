"""The `glunum` command."""
