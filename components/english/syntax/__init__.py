"""Phrases, clauses and roles."""
