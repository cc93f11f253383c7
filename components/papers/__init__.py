"""The two papers' systems, and the runner that reproduces their tables."""
