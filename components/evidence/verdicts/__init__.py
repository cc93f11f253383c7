"""From a claim and its source to a verdict, with its links and its correction."""
