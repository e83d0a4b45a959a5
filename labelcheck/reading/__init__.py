"""Readers: which printed line answers to each specification line, and whether its meaning is carried."""
