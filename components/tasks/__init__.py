"""Thin functions over a pipeline."""
