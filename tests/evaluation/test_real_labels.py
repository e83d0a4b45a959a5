import json

from labelcheck.evaluation.real_labels import measure, recorded
from labelcheck.evaluation.records import Stage
from tests.drawing import ALLERGENS, NAME, pdf, sheet


def test_findings_and_faults_are_counted(tmp_path):
    (label := tmp_path / "bar").mkdir()
    (tmp_path / "index.json").write_text(json.dumps([{"name": "bar", "kind": "live"}]))
    files = {
        "artwork.pdf": pdf([(20, 100, "Oat Bar"), (20, 60, "Contains: Milk."), (150, 20, "Now crunchier")]),
        "sheet.csv": sheet(NAME, ALLERGENS),
        "faulty.csv": sheet(("Product name", "Oat Bars"), (ALLERGENS[0], "Contains: Milk.")),
    }
    for name, file in files.items():
        (label / name).write_bytes(file.data)
    record = measure(tmp_path, "mine", Stage.BLIND)
    counts = [
        record.total(name)
        for name in ("lines", "accused", "unapproved", "faults", "faults_named", "faults_passed")
    ]
    assert (counts, record.false_findings) == ([2, 1, 1, 2, 1, 1], 2)


def test_every_shipped_count_has_its_source():
    sources = [label.source for record in recorded() for label in record.labels]
    assert sources
    assert all(source["repository"] and source["path"] for source in sources)
