"""Claims against a long source."""
