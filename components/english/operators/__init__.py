"""Negation, quantifiers, modals and conditions, and the words that they govern."""
