"""Reading artwork, beside one bare RapidOCR pass over the same pages at 300 dpi."""

import os
import tempfile
import textwrap
import time
from pathlib import Path
from random import Random

import numpy as np
from pypdf import PdfWriter

from labelcheck import check, load_proof
from labelcheck.intake.artwork.cache import DiskCache, MemoryCache
from labelcheck.intake.artwork.pages import page_images
from labelcheck.intake.files import read_file
from tests.benchmarks.timing import python
from tests.drawing import pdf, sheet
from tests.samples import ROOT

EXAMPLES = ROOT / "data/examples"
WORDS = "oat rye fig nut pea soy egg oil tea yam ham cod jam bun pie gum ale gin rum sage lime salt"


def quickest(work, repeats=3):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def ours(copy, artwork, repeats=3, cache=None):
    cache = cache or MemoryCache(0)
    return quickest(lambda: check(load_proof(copy, artwork, cache=cache), "keyword"), repeats)


def one_paragraph(count):
    """A paragraph of this many words, approved in lines of 1,000, with one word wrong in each."""
    words = Random(count).choices(WORDS.split(), k=count)
    rows = [("Story", " ".join(words[at : at + 1000])) for at in range(0, count, 1000)]
    words[500::1000] = ["pepper"] * len(words[500::1000])
    lines = textwrap.wrap(" ".join(words), 160)

    def page(canvas):
        canvas.setPageSize((560, 8 * len(lines) + 20))
        canvas.setFont("Helvetica", 7)
        for row, line in enumerate(reversed(lines)):
            canvas.drawString(10, 10 + 8 * row, line)

    return ours(sheet(*rows), pdf(page), 1)


def measure():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "critical"})
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LABELCHECK_HOME"] = scratch
        for copy, name, form, limit in (
            ("pouch.csv", "pouch.pdf", "outlined", 1.5),
            ("carton.xlsx", "carton.pdf", "live-text", 0.5),
        ):
            files = EXAMPLES / copy, EXAMPLES / name
            pages = [np.asarray(page) for page in page_images(read_file(files[1], 10**8))]
            bare = quickest(lambda pages=pages: [engine(page) for page in pages])
            yield f"{form} proof, against bare OCR ({bare:.1f} s)", ours(*files) / bare, limit
            yield "the same, checked a second time", ours(*files, cache=DiskCache()) / bare, 0.15
        yield (
            "a paragraph of 8,000 words, against one of 1,000",
            one_paragraph(8000) / one_paragraph(1000),
            10,
        )
        for count in (1, 10):
            writer = PdfWriter()
            for _ in range(count):
                writer.append(EXAMPLES / "pouch.pdf", [0])
            writer.write(Path(scratch, f"{count}.pdf"))
        copy, one, ten = EXAMPLES / "pouch.csv", Path(scratch, "1.pdf"), Path(scratch, "10.pdf")
        yield "ten pages, against one", ours(copy, ten, 1) / ours(copy, one), 12
        usage = python("-m", "labelcheck", "check", "--reader", "keyword", "--spec", copy, "--proof", ten)
        yield "peak memory for ten pages, in GB", usage.gigabytes, 2
