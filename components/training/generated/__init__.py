"""Pairs made from templates and WordNet."""
