"""Builds the steps of a natural-logic proof from two sentences."""
