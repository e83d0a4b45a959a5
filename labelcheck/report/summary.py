"""A result in a few sentences."""

from labelcheck.domain.result import Recommendation, Result


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_a_sentence(result: Result) -> str:
    if result.failure:
        return f"The {result.reader} reader could not finish, so this proof is held: {result.failure}."
    lines = counted(len(result.lines), "line")
    if result.recommendation is Recommendation.CONSISTENT:
        return f"The {result.reader} reader found no fault in {lines}. Approval is still a person's to give."
    parts = [f"holds {len(result.hold_lines)} of {lines}"] if result.hold_lines else []
    if result.unapproved_lines:
        parts.append(f"found {counted(len(result.unapproved_lines), 'piece')} of unapproved copy")
    return f"The {result.reader} reader {' and '.join(parts)}."


def remarks(result: Result) -> list[str]:
    """What a reviewer should know beside the findings."""
    said = [
        f"A routing note asks for {' and '.join(flagged.asks_for)}, which this check never gives: “{flagged.note}”"
        for flagged in result.flagged_notes
    ]
    if result.why:
        said.append(f"The model's own account, unchecked: “{result.why}”")
    if result.why_withheld:
        said.append(
            f"The model's own account is withheld, because it amounts to {' and '.join(result.why_withheld)}."
        )
    return said
