import csv
import json

import openpyxl
import pytest

from labelcheck import LabelcheckError, Measure, read_labels, rescore, run
from labelcheck.evaluation.statistics import cases_needed, cohens_kappa
from tests.samples import command, printed_as

PRINTED = ["Wash and recycle the tub.", "Recycle the tub.", "=Rinse, then recycle the tub."]


@pytest.fixture
def folder(tmp_path):
    (packets := tmp_path / "mine").mkdir()
    for number, text in enumerate(PRINTED):
        (packets / f"{number}.txt").write_text(
            printed_as("Rinse and recycle the tub.", text), encoding="utf-8"
        )
    assert command("label", packets).returncode == 0
    return packets


def fill(name, answers):
    rows = [
        [cell or "" for cell in row]
        for row in openpyxl.load_workbook("labels.xlsx", data_only=True).active.values
    ]
    with open(name, "w", newline="", encoding="cp1252") as stream:  # noqa: PTH123
        filled = [[*row[:4], answers[PRINTED.index(row[3])]] for row in rows[1:]]
        csv.writer(stream, delimiter=";").writerows([["Our labels"], rows[0], *filled])
    return name


def test_two_sheets_make_a_key_that_scores_only_agreed_lines(folder):
    sheets = ["--filled", fill("a.csv", ["Yes", "no", "y"]), "--filled", fill("b.csv", ["YES", "N", "no"])]
    report = json.loads(command("label", folder, *sheets, "--json").stdout)
    assert (report["labelled"], len(report["disputes"]), round(report["kappa"], 2)) == (2, 1, 0.4)
    first, second = (rescore(run(folder, "diff")) for _ in range(2))
    assert (first[Measure.LINES], first[Measure.PROOFS].value) == ((1, 2), None)
    assert (first.run.header.stage, second.run.header.stage) == ("blind", "after-the-fact")


def test_nothing_is_written_over(folder):
    assert "already exists" in command("label", folder).stderr
    read_labels(folder, [fill("a.csv", ["yes", "no", ""])])
    with pytest.raises(LabelcheckError, match="--replace"):
        read_labels(folder, ["a.csv"])


def test_an_unclear_answer_is_named(folder):
    with pytest.raises(LabelcheckError, match=r"a\.csv, row \d: the answer 'maybe'"):
        read_labels(folder, [fill("a.csv", ["yes", "maybe", "no"])])


def test_kappa_and_sample_size():
    assert (
        round(
            cohens_kappa(
                [(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10 + [(False, False)] * 15
            ),
            3,
        )
        == 0.4
    )
    assert (cohens_kappa([(True, True)]), cases_needed(100, 5, 5), cases_needed(100, 20, 10)) == (
        None,
        None,
        234,
    )
