"""Reading the quantities in a sentence."""
