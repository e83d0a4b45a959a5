"""Results and scores, set out for people."""
