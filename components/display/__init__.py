"""Explanations as HTML and in the terminal."""
