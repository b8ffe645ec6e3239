"""Pupils, corrections, marked files and the spreadsheet."""
