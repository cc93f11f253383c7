"""What the commands do with a user's file."""
