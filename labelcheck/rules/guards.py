"""Spot wording that asks for, or claims to do, what L-1 rules out. It never changes a finding."""

from labelcheck.wording.phrases import kinds_in


def overreach(text: str) -> tuple[str, ...]:
    """The kinds of ruled-out act that the text speaks of."""
    return kinds_in(text, "guards")
