"""A teacher's stored work: classes, assignments, pages, marks and corrections."""
