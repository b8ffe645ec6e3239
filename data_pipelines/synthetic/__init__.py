"""Generated handwriting, problems, pages and photos."""
