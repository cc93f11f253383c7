"""Torch modules, their Thinc wrappers and the boundary to Hugging Face."""
