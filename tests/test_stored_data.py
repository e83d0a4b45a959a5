"""Files that the release of format version 1 wrote still open, whole."""

import json

from labelcheck import check, load_proof
from labelcheck.domain.rulebook import load_rulebook
from labelcheck.evaluation.records import Run
from labelcheck.evaluation.scoring import rescore
from tests.samples import ROOT

STORED = ROOT / "tests/data/version-1"
RUN = STORED / "artwork-keyword.jsonl"


def is_within(stored, opened):
    if isinstance(stored, dict):
        return all(key in opened and is_within(value, opened[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(opened) and all(map(is_within, stored, opened))
    return stored == opened


def test_an_artwork_run_opens_with_every_value_and_is_scored():
    stored = [json.loads(line) for line in RUN.read_bytes().splitlines()[1:]]
    assert is_within(stored, [entry.model_dump(mode="json") for entry in Run(RUN).entries()])
    card = rescore(RUN)
    assert list(card.packets) == ["A-001", "A-002"]
    assert all(expected == given for expected, given in card.confusion)


def test_an_artwork_rulebook_still_checks_a_proof():
    packet = load_proof(ROOT / "data/examples/carton.xlsx", ROOT / "data/examples/carton.pdf")
    old, new = check(packet, "diff", load_rulebook(STORED / "artwork.toml")), check(packet, "diff")
    assert [line.finding for line in old.lines] == [line.finding for line in new.lines]
