"""Measure a folder of real labels, and keep its counts: record_real_labels.py FOLDER NAME STAGE"""

import sys
from pathlib import Path

from labelcheck.evaluation.real_labels import measure
from labelcheck.evaluation.records import Stage
from labelcheck.report.real_labels import real_label_rows
from labelcheck.resources import bundled

if len(sys.argv) != 4 or sys.argv[3] not in list(Stage):
    sys.exit(f"{__doc__}\nThe stage is one of: {', '.join(Stage)}.")
record = measure(Path(sys.argv[1]), sys.argv[2], Stage(sys.argv[3]))
path = bundled("data", "real-labels", f"{record.name}-{record.stage}.json")
path.parent.mkdir(exist_ok=True)
path.write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8", newline="\n")
print(*(f"{name}: {value}" for name, value in real_label_rows([record])[0].items()), sep="\n")
