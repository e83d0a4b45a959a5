import re
from collections import Counter
from csv import reader

import pypdfium2
import pytest
import zxingcpp
from openpyxl import load_workbook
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


@pytest.fixture(scope="module")
def with_layouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layouts")
    build_artwork_corpus(folder, per_form=2, layouts=8)
    return folder


def layout_proofs(folder, form):
    """Each proof's name and truth, with its sheet's rows."""
    for name, truth in load_key(folder).packets.items():
        if truth.family.startswith(f"{form} layouts"):
            if (path := folder / f"{name}.csv").exists():
                header, *rows = reader(path.read_text(encoding="utf-8").splitlines())
            else:
                header, *rows = load_workbook(path.with_suffix(".xlsx")).active.values
            assert header[3] == "Requirement"
            yield name, truth, rows


def squeezed(text):
    return "".join(text.split()).lower()


def fault_kind(changed):
    """Told from the sheet and the key alone."""
    (_, element, copy, _), line = changed[0]
    printed = line.printed_line
    if len(changed) == 2:
        return "allergens" if element.startswith("Allergen") else "rows"
    if printed == copy:
        return "bars"
    if printed == copy.strip("*†¹"):
        return "mark"
    if element == "Nutrition columns":
        return "headings"
    if printed.startswith(element):
        return "columns" if len(printed) == len(f"{element} {copy}") else "decimal"
    return "printing"


def text_layer(path):
    return squeezed("".join(page.extract_text() for page in PdfReader(path).pages))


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


def test_a_negative_number_of_layouts_is_refused(tmp_path):
    with pytest.raises(LabelcheckError, match="negative"):
        build_artwork_corpus(tmp_path, layouts=-1)


def test_the_same_seed_gives_the_same_layouts(tmp_path):
    for name in "ab":
        build_artwork_corpus(tmp_path / name, per_form=1, layouts=1)
    for path in (tmp_path / "a").iterdir():
        assert path.read_bytes() == (tmp_path / "b" / path.name).read_bytes(), path.name


def test_layouts_leave_the_other_proofs_as_they_were(folder, with_layouts):
    for path in folder.glob("A-*"):
        assert path.read_bytes() == (with_layouts / path.name).read_bytes(), path.name
    packets = load_key(with_layouts).packets
    assert {name: packets[name] for name in packets if name.startswith("A-")} == load_key(folder).packets


@pytest.mark.parametrize("form", ["live", "outlines", "image"])
def test_each_form_of_layouts_has_every_fault_once(with_layouts, form):
    findings = {"DECLARED": Finding.DECLARED_VALUE_CHANGED, "MANDATORY": Finding.MANDATORY_TEXT_CHANGED}
    kinds = Counter()
    for _, truth, rows in layout_proofs(with_layouts, form):
        changed = [
            (row, line) for row, line in zip(rows, truth.lines, strict=True) if line.line in truth.hold_lines
        ]
        assert all(line.finding is findings[row[3]] for row, line in changed)
        assert truth.family.endswith("faulty" if changed else "good")
        kinds[fault_kind(changed) if changed else None] += 1
    faults = ["columns", "rows", "decimal", "headings", "allergens", "mark", "bars", "printing"]
    assert kinds == {None: 8} | dict.fromkeys(faults, 1)


def test_live_layouts_hold_what_the_key_says_is_printed(with_layouts):
    for name, truth, rows in layout_proofs(with_layouts, "live"):
        text = re.sub(r"\.{2,}", "", text_layer(with_layouts / f"{name}.pdf"))
        for (_, element, copy, _), line in zip(rows, truth.lines, strict=True):
            # Under a line of kJ, the line of kcal shares its label.
            printed = line.printed_line.removeprefix(element) if "kcal" in copy else line.printed_line
            assert squeezed(printed) in text, name


def test_only_one_printing_has_the_wrong_digit(with_layouts):
    counts = [
        [
            text_layer(with_layouts / f"{name}.pdf").count(squeezed(text))
            for text in (line.printed_line, row[2])
        ]
        for name, truth, rows in layout_proofs(with_layouts, "live")
        for row, line in zip(rows, truth.lines, strict=True)
        if len(truth.hold_lines) == 1
        and line.line in truth.hold_lines
        and fault_kind([(row, line)]) == "printing"
    ]
    assert counts in ([[1, 1]], [[1, 3]])


def test_outlined_layouts_have_no_text_layer(with_layouts):
    for name, _, _ in layout_proofs(with_layouts, "outlines"):
        assert text_layer(with_layouts / f"{name}.pdf") == ""


def test_bars_scan_as_their_digits_unless_the_key_holds_them(with_layouts):
    for name, truth, rows in layout_proofs(with_layouts, "outlines"):
        if rows[-1][1] == "Barcode":
            with pypdfium2.PdfDocument(with_layouts / f"{name}.pdf") as document:
                picture = document[0].render(scale=4).to_pil()
            (scanned,) = {int(code.text) for code in zxingcpp.read_barcodes(picture)}
            assert (scanned == int(rows[-1][2])) == (truth.lines[-1].finding is Finding.CONFORMS), name
