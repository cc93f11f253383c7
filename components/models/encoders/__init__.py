"""Frozen pretrained models: getting them, running them and keeping their outputs."""
