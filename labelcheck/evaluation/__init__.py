"""Corpora, answer keys, run records and the figures drawn from them."""
