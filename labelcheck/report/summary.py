"""A result in one sentence."""

from labelcheck.domain.result import Recommendation, Result


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_a_sentence(result: Result) -> str:
    lines = counted(len(result.lines), "line")
    if result.recommendation is Recommendation.CONSISTENT:
        return f"The {result.reader} reader found no fault in {lines}. Approval is still a person's to give."
    parts = [f"holds {len(result.hold_lines)} of {lines}"] if result.hold_lines else []
    if result.unapproved_lines:
        parts.append(f"found {counted(len(result.unapproved_lines), 'piece')} of unapproved copy")
    return f"The {result.reader} reader {' and '.join(parts)}."
