import shutil

import pytest

from labelcheck import LabelcheckError, Measure, Thresholds, build_corpus, compare, open_run, rescore, run
from labelcheck.evaluation.corpus import shipped_corpora
from labelcheck.evaluation.marking import mark_lines, mark_measures
from labelcheck.evaluation.records import readable_runs
from labelcheck.evaluation.statistics import Rate, mcnemar
from labelcheck.reading.readers import FLOORS
from tests.samples import PACKET, ROOT

FLOOR_RUNS = [
    r.name
    for r in readable_runs(ROOT / "runs")
    if r.header.reader in FLOORS
    and r.header.stage == "in-sample"
    and r.header.corpus.name in shipped_corpora()
]


def untimed(recorded):
    return [entry.model_dump(exclude={"seconds"}) for entry in recorded.entries()]


@pytest.mark.parametrize("name", FLOOR_RUNS)
def test_each_floors_run_is_what_the_code_gives(name):
    recorded = open_run(name)
    fresh = run(recorded.header.corpus.name, recorded.header.reader)
    stale = "Run `make floors` to record it again."
    assert (fresh.header.corpus, fresh.header.rulebook) == (
        recorded.header.corpus,
        recorded.header.rulebook,
    ), stale
    assert untimed(fresh) == untimed(recorded), stale


def test_the_floors_score_what_the_plan_dictates():
    modal, diff, lenient = (rescore(f"standard-{name}") for name in ("modal", "diff", "lenient"))
    assert [card[Measure.LINES] for card in (modal, diff, lenient)] == [(615, 673), (602, 673), (655, 673)]
    assert [card[Measure.PROOFS] for card in (modal, lenient)] == [(13, 62), (53, 62)]
    assert (diff[Measure.CAUGHT], diff[Measure.HARMLESS_HELD]) == ((18, 18), (71, 71))


@pytest.mark.parametrize("kept", [0.02, 0.37, 1.0])
def test_a_run_cut_anywhere_resumes_with_nothing_lost_or_repeated(kept):
    whole = run("standard", "keyword", limit=20)
    expected, data = untimed(whole), whole.path.read_bytes()
    whole.path.write_bytes(cut := data[: int(len(data) * kept)])
    resumed = run("standard", "keyword", limit=20, resume=True)
    assert (resumed.path, untimed(resumed)) == (whole.path, expected)
    assert resumed.path.read_bytes().startswith(cut[: cut.rindex(b"\n")])


def test_a_second_run_never_replaces_the_first():
    assert run("standard", "diff", limit=1).path != run("standard", "diff", limit=1).path


def test_a_folder_with_no_key_has_findings_and_no_score(tmp_path):
    (tmp_path / "good.txt").write_text(PACKET, encoding="utf-8")
    (tmp_path / "torn.txt").write_text(PACKET[:400], encoding="utf-8")
    card = rescore(run(tmp_path, "keyword"))
    assert (card.rates, card[Measure.LINES].value) == ({}, None)
    assert [marked.recommendation for marked in card.packets.values()] == ["CONSISTENT", None]


def test_a_packet_that_cannot_be_checked_is_a_wrong_proof(tmp_path):
    build_corpus(tmp_path / "c", mix={"clean": 3})
    (tmp_path / "c/P-002.txt").write_text("")
    assert rescore(run(tmp_path / "c", "lenient"))[Measure.PROOFS] == (2, 3)


def test_runs_on_different_corpora_are_never_paired(tmp_path):
    build_corpus(tmp_path / "standard", seed=5)
    with pytest.raises(LabelcheckError, match="cannot be compared"):
        compare("standard-diff", run(tmp_path / "standard", "diff"))


def test_a_subset_is_compared_on_its_own_packets():
    assert compare("standard-modal", run("standard", "diff", limit=5)).proofs.total == 5


def test_damage_and_newer_formats_are_named(tmp_path):
    path = shutil.copy(ROOT / "runs/standard-diff.jsonl", tmp_path / "r.jsonl")
    path.write_bytes(path.read_bytes().replace(b'"name":"P-003"', b'"name":'))
    with pytest.raises(LabelcheckError, match=r"r\.jsonl is damaged.*line 4"):
        rescore(path)
    path.write_bytes(path.read_bytes().replace(b'"version":1', b'"version":9'))
    with pytest.raises(LabelcheckError, match="needs a newer labelcheck"):
        rescore(path)


def test_citation_thresholds():
    entry = open_run("standard-diff").entry(0)
    result = entry.answer.result
    halved = [
        x.model_copy(update={"citation": x.citation and x.citation[: len(x.citation) // 2]})
        for x in result.lines
    ]
    result = result.model_copy(update={"lines": halved})

    def wrong(thresholds):
        marks = mark_lines(entry.truth, result)
        return mark_measures(entry.truth, result, entry.packet, marks, thresholds)[Measure.CITATION].count(
            False
        )

    assert wrong(Thresholds()) - wrong(Thresholds(coverage=0.4)) == 2


def test_known_statistics():
    assert [round(mcnemar(*pair), 6) for pair in [(14, 6), (16, 14), (0, 0)]] == [0.115318, 0.855536, 1]
    assert str(Rate(53, 62)) == "53/62 = 85.5% (74.7% to 92.2%)"
    assert str(Rate(15, 19)) == "15/19 = 78.9% (56.7% to 91.5%)"
    assert str(Rate()) == "–"
