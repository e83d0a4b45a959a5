"""Build a corpus of copy sheets and drawn proofs, with known faults."""

from labelcheck.evaluation.building.artwork.builder import build_artwork_corpus

__all__ = ["build_artwork_corpus"]
