"""A source's statements, and their index."""
