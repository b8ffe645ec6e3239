"""Marking a worksheet from its blank copy, and from a copy that the teacher filled in."""
