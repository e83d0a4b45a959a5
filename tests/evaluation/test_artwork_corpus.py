from collections import Counter

import pytest
from pypdf import PdfReader

from labelcheck import LabelcheckError
from labelcheck.domain.result import Finding, Recommendation
from labelcheck.evaluation.building.artwork import build_artwork_corpus
from labelcheck.evaluation.key import load_key


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("artwork")
    build_artwork_corpus(folder, per_form=2)
    return folder


def text_layer(path):
    return "".join("".join(page.extract_text() for page in PdfReader(path).pages).split()).lower()


def test_the_same_seed_gives_the_same_corpus(folder, tmp_path):
    assert build_artwork_corpus(tmp_path, per_form=2) == load_key(folder)
    for path in folder.iterdir():
        assert path.read_bytes() == (tmp_path / path.name).read_bytes(), path.name


def test_every_proof_has_its_sheet(folder):
    for name, truth in load_key(folder).packets.items():
        suffixes = {path.suffix for path in folder.glob(f"{name}.*")}
        proofs = {".png", ".jpg", ".tif"} if truth.family.startswith("image") else {".pdf"}
        assert len(suffixes & {".csv", ".xlsx"}) == len(suffixes & proofs) == 1


def test_each_form_has_good_proofs_and_held_ones(folder):
    results = Counter((truth.family, truth.recommendation) for truth in load_key(folder).packets.values())
    assert results == {
        (f"{form}, {state}", result): 2
        for form in ("live", "outlines", "image")
        for state, result in (("good", Recommendation.CONSISTENT), ("faulty", Recommendation.HOLD))
    }


def test_live_proofs_hold_what_the_key_says_is_printed(folder):
    for name, truth in load_key(folder).packets.items():
        if truth.family.startswith("live"):
            text = text_layer(folder / f"{name}.pdf")
            assert all("".join((line.printed_line or "").split()).lower() in text for line in truth.lines)


def test_outlined_proofs_have_no_text_layer(folder):
    for name, truth in load_key(folder).packets.items():
        # A missing line may be one that was left as live text and hidden.
        missing = any(line.finding is Finding.COPY_MISSING for line in truth.lines)
        if truth.family.startswith("outlines") and not missing:
            assert text_layer(folder / f"{name}.pdf") == ""


def test_a_folder_in_use_is_refused(folder):
    with pytest.raises(LabelcheckError, match="not empty"):
        build_artwork_corpus(folder, per_form=1)
