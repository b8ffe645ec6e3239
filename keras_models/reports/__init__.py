"""The papers' claims and figures, from finished runs."""
