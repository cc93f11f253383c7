"""From two sentences to a proof's steps."""
