"""Reading artwork, beside one bare RapidOCR pass over the same pages at 300 dpi."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from pypdf import PdfWriter

from labelcheck import check, load_proof
from labelcheck.intake.artwork.pages import page_images
from labelcheck.intake.files import read_file
from tests.benchmarks.timing import python
from tests.samples import ROOT

EXAMPLES = ROOT / "data/examples"


def quickest(work, repeats=3):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def ours(sheet, artwork, repeats=3):
    return quickest(lambda: check(load_proof(EXAMPLES / sheet, artwork), "keyword"), repeats)


def measure():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "critical"})
    for sheet, name, form, limit in (
        ("pouch.csv", "pouch.pdf", "outlined", 2),
        ("carton.xlsx", "carton.pdf", "live-text", 1),
    ):
        pages = [np.asarray(page) for page in page_images(read_file(EXAMPLES / name, 10**8))]
        bare = quickest(lambda pages=pages: [engine(page) for page in pages])
        yield f"{form} proof, against bare OCR ({bare:.1f} s)", ours(sheet, EXAMPLES / name) / bare, limit
    with tempfile.TemporaryDirectory() as scratch:
        for count in (1, 10):
            writer = PdfWriter()
            for _ in range(count):
                writer.append(EXAMPLES / "pouch.pdf", [0])
            writer.write(Path(scratch, f"{count}.pdf"))
        one, ten = Path(scratch, "1.pdf"), Path(scratch, "10.pdf")
        yield "ten pages, against one", ours("pouch.csv", ten, 1) / ours("pouch.csv", one), 12
        usage = python(
            "-m",
            "labelcheck",
            "check",
            "--reader",
            "keyword",
            "--spec",
            EXAMPLES / "pouch.csv",
            "--proof",
            ten,
        )
        yield "peak memory for ten pages, in GB", usage.gigabytes, 2
