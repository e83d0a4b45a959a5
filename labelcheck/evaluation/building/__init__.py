"""Build test corpora by planting known faults in approved copy."""
