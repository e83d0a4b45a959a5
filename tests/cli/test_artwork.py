import json

from pypdf import PdfReader

from tests.drawing import ALLERGENS, NAME, pdf, sheet
from tests.samples import command

HOSTILE = "<img src=x onerror=alert(1)> **now**"


def write(folder, files):
    for name, file in files.items():
        (folder / name).write_bytes(file.data)


def test_a_sheet_and_artwork_with_both_reports(tmp_path):
    write(
        tmp_path, {"c.csv": sheet(NAME, ALLERGENS), "p.pdf": pdf([(20, 100, "Oat Bar"), (20, 40, HOSTILE)])}
    )
    done = command("check", "--spec", "c.csv", "--proof", "p.pdf", "--report", "r.html", "--report", "r.pdf")
    assert (done.returncode, done.stderr) == (1, "")
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "&lt;img src=x" in html
    assert all(part in html for part in ("data:image/jpeg", "SHA-256 of p.pdf", "barcode quality"))
    assert HOSTILE in "".join(page.extract_text() for page in PdfReader(tmp_path / "r.pdf").pages)
    assert (
        "written over" in command("check", "--spec", "c.csv", "--proof", "p.pdf", "--report", "p.pdf").stderr
    )


def test_a_folder_of_pairs_keeps_its_order_and_names_a_stray(tmp_path):
    front, back = pdf([(20, 100, "Oat Bar")]), pdf([(20, 60, ALLERGENS[1])])
    write(tmp_path, {"a.csv": sheet(NAME, ALLERGENS), "a-front.pdf": front, "a-back.pdf": back})
    write(tmp_path, {"b.csv": sheet(NAME, ALLERGENS), "B.pdf": front, "c.pdf": front})
    done = command("check", ".", "--json")
    assert [json.loads(line)["recommendation"] for line in done.stdout.splitlines()] == ["CONSISTENT", "HOLD"]
    assert (done.returncode, done.stderr) == (2, "c.pdf has no copy sheet of the same name beside it.\n")


def test_debug_draws_every_stage(tmp_path):
    write(tmp_path, {"c.csv": sheet(NAME), "p.pdf": pdf([(20, 100, "Oat Bar")])})
    assert command("check", "--spec", "c.csv", "--proof", "p.pdf", "--debug", "out").returncode == 0
    stages = [
        "1-print.png",
        "2-words.png",
        "3-marks.png",
        "4-tables.png",
        "5-order.png",
        "6-lines.png",
        "page.json",
    ]
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [f"p-1-{stage}" for stage in stages]
    assert (
        "cannot be written"
        in command("check", "--spec", "c.csv", "--proof", "p.pdf", "--debug", "c.csv").stderr
    )
