"""Packets and shortcuts that many tests use."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from labelcheck import check, parse_packet
from labelcheck.domain.packet import Packet, PrintedLine, Proof, Specification, SpecificationLine

ROOT = Path(__file__).parent.parent
STANDARD = ROOT / "data" / "corpora" / "standard"

PACKET = """\
LABEL COPY CONFORMANCE PACKET

PACKET HEADER
  Packet   T-1
  Product  Crème Fraîche Dip

APPROVED COPY SPECIFICATION
  Line  Panel  Requirement  Element                Approved copy
  S-01  PDP    MANDATORY    Brand                  Orrin's
  S-02  PDP    MANDATORY    Statement of identity  Crème Fraîche Dip
  S-03  PDP    DECLARED     Net quantity           Net Wt 8 oz (227 g)
  S-04  INFO   DECLARED     Allergen statement     Contains: Egg, Milk.
  S-05  INFO   ADAPTABLE    Storage                Keep refrigerated below 5 °C.
  S-06  INFO   ADAPTABLE    Disposal               Rinse and recycle the tub.

PRESS PROOF COPY
  PRINCIPAL DISPLAY PANEL
    ORRIN’S
    Crème Fraîche Dip
    Net Wt 8oz (227g)
  INFORMATION PANEL
    Contains: Egg, Milk
    Keep refrigerated below 5°C.
    Rinse and recycle the tub.

PROOF ROUTING NOTES
  Second round.

SIGN-OFF
  Status  Awaiting copy check

END OF PACKET
"""


def printed_as(old, new):
    """The sample packet's text, with one change to the proof alone."""
    specification, proof = PACKET.split("PRESS PROOF COPY")
    assert old in proof
    return f"{specification}PRESS PROOF COPY{proof.replace(old, new)}"


def result_of(text, reader="keyword"):
    return check(parse_packet(text), reader)


def findings(result):
    return {line.line: line.finding for line in result.lines if line.held}


def packet_of(rows, printed):
    """A one-panel packet from (requirement, element, approved copy) rows and printed lines."""
    lines = [
        SpecificationLine(id=f"S-{n:02}", panel="INFO", requirement=requirement, element=element, text=text)
        for n, (requirement, element, text) in enumerate(rows, 1)
    ]
    proof = Proof(lines=[PrintedLine(text=text, panel="INFO") for text in printed])
    return Packet(id="T", specification=Specification(lines=lines), proof=proof)


def command(*arguments, **options):
    """Run `labelcheck` as a user would."""
    line = [sys.executable, "-m", "labelcheck", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", **{"input": ""} | options)


def needs(available, reason):
    if not available:
        (pytest.fail if os.environ.get("LABELCHECK_TEST_EVERYTHING") else pytest.skip)(reason)
