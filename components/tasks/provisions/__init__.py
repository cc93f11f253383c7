"""What `conflicts` and `compare` are made of."""
