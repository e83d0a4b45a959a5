import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labelcheck import LabelcheckError, load_packet, parse_packet
from labelcheck.intake.files import Upload
from labelcheck.intake.packet_text import MAX_BYTES, MAX_LINES, render_packet
from tests.samples import PACKET, packet_of, printed_as

SAVED_AS = {
    "utf-8 with a mark": PACKET.encode("utf-8-sig"),
    "utf-16": PACKET.encode("utf-16"),
    "utf-16 big-endian": f"\ufeff{PACKET}".encode("utf-16-be"),
    "windows-1252": PACKET.encode("cp1252"),
    "crlf": PACKET.replace("\n", "\r\n").encode(),
    "cr": PACKET.replace("\n", "\r").encode(),
    "a tab for each gap": re.sub(" {2,}", "\t", PACKET).encode(),
    "tab indents": re.sub("(?m)^  ", "\t", re.sub("(?m)^    ", "\t\t", PACKET)).encode(),
    "blank rows": PACKET.replace("\n", "\n \n").encode(),
    "lower case": re.sub(
        "S-0|PDP|INFO |MANDATORY|DECLARED|ADAPTABLE", lambda m: m[0].lower(), PACKET
    ).encode(),
    "a line above the title": f"Exported on Monday\n{PACKET}".encode(),
    "no final line end": PACKET.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_reads_the_same_however_it_was_saved(form):
    assert load_packet(Upload("p.txt", SAVED_AS[form])) == parse_packet(PACKET)


@pytest.mark.parametrize("line", ["SIGN-OFF", "END OF PACKET", "INFORMATION PANEL"])
def test_an_indented_heading_is_copy(line):
    packet = parse_packet(printed_as("    Crème", f"    {line}\n    Crème"))
    assert (packet.proof.lines[1].text, packet.proof.lines[2].panel) == (line, "PDP")


def test_approved_copy_keeps_its_double_spaces():
    packet = parse_packet(PACKET.replace("Contains: Egg, Milk.", "Contains:  Egg, Milk."))
    assert packet.specification.lines[3].text == "Contains:  Egg, Milk."


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "p.txt is empty"),
        (b" \n", "p.txt is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "p.txt is not text"),
        (b"Dear team,\n", "line 1: this is not a packet"),
        (PACKET.split("PROOF ROUTING")[0].encode(), "line 24: the file stops before END OF PACKET"),
        (PACKET.replace("S-05", "s-04").encode(), "line 13: the id S-04 is already used on line 12"),
        (
            PACKET.replace("Storage                K", "Storage K").encode(),
            "line 13: a specification row needs five",
        ),
        (
            PACKET.replace("ADAPTABLE    St", "OPTIONAL     St").encode(),
            "line 13: the requirement 'OPTIONAL'",
        ),
        (PACKET.replace("S-05  INFO", "S-05  INF0").encode(), "line 13: panel INF0"),
        (
            PACKET.replace("  PRINCIPAL DISPLAY PANEL\n", "").encode(),
            "line 17: printed copy must stand under",
        ),
        (re.sub(r"  S-0.*\n", "", PACKET).encode(), "specification has no lines"),
        ((PACKET * 2).encode(), "A file holds one packet"),
        (b"x\n" * (MAX_LINES + 1), "limit of 2,500 lines"),
        (b"x" * (MAX_BYTES + 1), "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_the_file_and_the_cause(data, message):
    with pytest.raises(LabelcheckError, match=f"^(?=p.txt).*{re.escape(message)}"):
        load_packet(Upload("p.txt", data))


copy = st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1).map(str.strip).filter(bool)


@given(st.lists(copy, min_size=1, max_size=5), st.lists(copy, max_size=5))
def test_any_copy_survives_writing_and_reading(approved, printed):
    packet = packet_of([("MANDATORY", "Claim", text) for text in approved], printed)
    again = parse_packet(render_packet(packet))
    assert (again.specification, again.proof) == (packet.specification, packet.proof)


@given(st.integers(0, len(PACKET)), st.integers(0, 40), st.text(max_size=8))
def test_a_damaged_packet_is_refused_or_loses_no_untouched_row(start, length, inserted):
    text = PACKET[:start] + inserted + PACKET[start + length :]
    with contextlib.suppress(LabelcheckError):
        read = parse_packet(text).specification.lines
        assert len(read) >= len(re.findall(r"(?m)^  S-0\d  ", text))
