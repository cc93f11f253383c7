"""Code that only serves to open data stored by an earlier release."""
