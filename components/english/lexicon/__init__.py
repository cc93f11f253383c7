"""Word lists, apart from the rules that use them."""
