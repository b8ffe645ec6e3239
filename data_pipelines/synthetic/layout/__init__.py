"""Setting lines and pages."""
