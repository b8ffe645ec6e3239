"""From vector marks to photos."""
