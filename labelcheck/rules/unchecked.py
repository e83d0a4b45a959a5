"""What a result does not speak for."""

from labelcheck.domain.packet import Packet, Source
from labelcheck.domain.rulebook import Rulebook


def not_checked(packet: Packet, rulebook: Rulebook) -> tuple[str, ...]:
    proof = packet.proof
    if not proof.pages:
        return rulebook.not_checked
    unmapped = dict.fromkeys(
        x.panel for x in packet.specification.lines if x.panel and x.panel not in proof.mapped_panels
    )
    gaps = list(rulebook.not_checked)
    if not proof.mapped_panels:
        gaps.append("panels (none was mapped)")
    elif unmapped:
        gaps.append(f"the panels that were not mapped ({', '.join(unmapped)})")
    if any(line.source is Source.OCR for line in proof.lines):
        gaps.append("spaces between words in copy read by OCR")
    return tuple(gaps)
