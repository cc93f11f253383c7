"""The thesis's reasoning: aligning phrases, and inducing a verdict from their links."""
