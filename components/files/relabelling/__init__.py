"""A user's file with some labels changed, and all else as it was."""
