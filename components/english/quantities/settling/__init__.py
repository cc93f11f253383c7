"""Whole claims that the premise's figures settle."""
