"""What only opens data that an earlier release stored."""
