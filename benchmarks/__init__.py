"""Scores and timings on real pictures."""
