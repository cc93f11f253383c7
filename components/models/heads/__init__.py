"""The small trained models that read an encoder."""
