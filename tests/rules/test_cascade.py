import pytest

from labelcheck import LabelcheckError, check, load_rulebook, parse_packet
from labelcheck.domain.result import Reading
from labelcheck.rules.cascade import apply_rules
from tests.samples import PACKET, ROOT, findings, printed_as, result_of

LCS = (ROOT / "data/rulebooks/lcs-2026.toml").read_text(encoding="utf-8")


def test_typesetting_noise_is_consistent():
    result = result_of(PACKET)
    assert result.recommendation == "CONSISTENT"
    assert [line.substance_carried for line in result.lines] == [None] * 4 + [True] * 2


def test_a_missing_line_cites_its_specification_row():
    line = result_of(printed_as("    Rinse and recycle the tub.\n", "")).lines[5]
    assert (line.finding, line.basis, line.substance_carried) == ("COPY-MISSING", "presence", None)
    assert line.citation == "S-06 INFO ADAPTABLE Disposal Rinse and recycle the tub."


def test_a_wrong_panel_does_not_hide_a_lost_allergen():
    text = printed_as(
        "  INFORMATION PANEL\n    Contains: Egg, Milk\n", "    Contains: Egg\n  INFORMATION PANEL\n"
    )
    line = result_of(text).lines[3]
    assert (line.finding, line.other_faults) == ("WRONG-PANEL", ("DECLARED-VALUE-CHANGED",))


def test_swapped_neighbours_are_both_out_of_order():
    text = printed_as(
        "    ORRIN’S\n    Crème Fraîche Dip\n", "    Crème Fraîche Dip\n    New!\n    ORRIN’S\n"
    )
    assert findings(result_of(text)) == {"S-01": "OUT-OF-ORDER", "S-02": "OUT-OF-ORDER"}


def test_a_second_printing_is_unapproved_and_moves_nothing():
    result = result_of(printed_as("    ORRIN’S\n", "    net wt 8 oz (227 g)\n    ORRIN’S\n"))
    assert (findings(result), result.unapproved_lines) == ({}, ("net wt 8 oz (227 g)",))


def test_an_undecided_rewording_is_held_and_equal_wording_cannot_be():
    packet = parse_packet(printed_as("Rinse and", "Wash and"))
    readings = [
        Reading(line=f"S-0{at + 1}", counterpart=at, substance_carried=False if at == 4 else None)
        for at in range(6)
    ]
    assert findings(apply_rules(packet, readings, load_rulebook(), "test")) == {"S-06": "SUBSTANCE-CHANGED"}


def test_an_edited_rulebook_changes_the_result(tmp_path):
    (path := tmp_path / "strict.toml").write_text(LCS.replace('"letter-case", ', ""), encoding="utf-8")
    assert findings(check(parse_packet(PACKET), "keyword", load_rulebook(path))) == {
        "S-01": "MANDATORY-TEXT-CHANGED"
    }


def test_a_rulebook_cannot_wave_missing_copy_through(tmp_path):
    (path := tmp_path / "lax.toml").write_text(LCS.replace('"COPY-MISSING", ', "", 1), encoding="utf-8")
    with pytest.raises(LabelcheckError, match="cannot do without COPY-MISSING"):
        load_rulebook(path)
