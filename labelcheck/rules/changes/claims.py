"""Whether unapproved copy makes a claim."""

from labelcheck.domain.packet import PrintedLine
from labelcheck.domain.result import Severity, Unapproved
from labelcheck.wording.phrases import kinds_in


def describe_unapproved(line: PrintedLine) -> Unapproved:
    claims = kinds_in(line.text, "claims")
    return Unapproved(
        text=line.text, box=line.box, claims=claims, severity=Severity.MAJOR if claims else Severity.MINOR
    )
