"""Checking a large folder, beside a script that only diffs the same files."""

import tempfile
from pathlib import Path

from labelcheck import build_corpus
from labelcheck.evaluation.building.builder import STANDARD_MIX
from tests.benchmarks.timing import python

NDIFF = r"""
import difflib, pathlib, re, sys
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt")):
    lines = path.read_text(encoding="utf-8").splitlines()
    approved = [re.split(r"  +", x.strip(), maxsplit=4)[4] for x in lines if x.startswith("  S-")]
    list(difflib.ndiff(approved, [x.strip() for x in lines if x.startswith("    ")]))
"""


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        for folder, times in ((small, 10), (large, 100)):
            build_corpus(folder, mix={family: count * times for family, count in STANDARD_MIX.items()})
        check = ("-m", "labelcheck", "check", "--reader", "keyword")
        baseline = python("-c", NDIFF, large, repeats=3)
        few, many = (python(*check, "--json", folder, repeats=3) for folder in (small, large))
        report = python(*check, large, repeats=3)
    yield (
        f"6,200 packets as JSON, against ndiff ({baseline.seconds:.1f} s)",
        many.seconds / baseline.seconds,
        2,
    )
    yield "6,200 packets as a terminal report, against ndiff", report.seconds / baseline.seconds, 2
    yield "time for 6,200 packets, against 620", many.seconds / few.seconds, 11
    yield "memory for 6,200 packets, against 620", many.gigabytes / few.gigabytes, 1.2
