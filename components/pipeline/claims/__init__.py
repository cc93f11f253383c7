"""The components that check an answer."""
