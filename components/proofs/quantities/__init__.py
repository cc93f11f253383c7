"""Exact relations between two sentences' quantities."""
