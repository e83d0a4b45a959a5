"""A result as terminal text."""

import unicodedata

from typer import style

from labelcheck.domain.result import LineResult, Recommendation, Result
from labelcheck.wording.comparison import Span, word_differences


def printable(text: str) -> str:
    """Spell out control and invisible characters, so that copy can neither drive the terminal nor hide."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() else " " if unicodedata.category(c) == "Zs" or c == "\t" else f"<U+{ord(c):04X}>"
        for c in text
    )


def terminal_report(result: Result) -> str:
    """Words only in the approved copy are shown [-so-], and words only on the proof {+so+}."""
    held = result.recommendation is Recommendation.HOLD
    conforming = len(result.lines) - len(result.hold_lines)
    rows = [
        f"{printable(result.packet)}  {style(result.recommendation, fg='red' if held else 'green', bold=True)}  "
        f"{conforming} of {len(result.lines)} lines conform "
        f"(reader {result.reader}, rulebook {printable(result.rulebook)})"
    ]
    for line in result.lines:
        if line.held:
            rows += _held_line(line)
    for text in result.unapproved_lines:
        rows += [f"  {style('UNAPPROVED COPY', bold=True)}", f"      printed   {printable(text)}"]
    return "\n".join(rows)


def _held_line(line: LineResult) -> list[str]:
    also = f", also {', '.join(line.other_faults)}" if line.other_faults else ""
    title = printable(f"{line.line} {line.element}: {line.finding} ({line.rule}){also}")
    if line.printed_line is None:
        approved, printed = printable(line.approved), "(not on the proof)"
    else:
        old, new = word_differences(line.approved, line.printed_line)
        approved, printed = _marked(old, "[-{}-]", "red"), _marked(new, "{{+{}+}}", "green")
    rows = [f"  {style(title, bold=True)}", f"      approved  {approved}", f"      printed   {printed}"]
    return rows + [f"      why       {printable(change)}" for change in line.changes]


def _marked(spans: list[Span], form: str, colour: str) -> str:
    return "".join(
        style(form.format(printable(span.text)), fg=colour) if span.differs else printable(span.text)
        for span in spans
    )
