"""Write the pairs of an artwork corpus, and their key."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import cycle, islice
from pathlib import Path
from random import Random

from labelcheck.domain.rulebook import load_rulebook
from labelcheck.errors import LabelcheckError
from labelcheck.evaluation.building.artwork.faults import IN_THE_FILE, IN_THE_INK, Fault
from labelcheck.evaluation.building.artwork.job import Job, start_job
from labelcheck.evaluation.building.artwork.layout import draw_proof
from labelcheck.evaluation.building.artwork.raster import Export, as_image
from labelcheck.evaluation.building.artwork.sheets import HEADER, as_csv, as_xlsx
from labelcheck.evaluation.building.builder import new_folder
from labelcheck.evaluation.building.catalogue import Product, load_catalogue
from labelcheck.evaluation.key import Key

_ORIGIN = "Proofs drawn by code for invented products, with faults planted by code. None is a real pack."
_CATALOGUES = ("standard", "hard-dev-a", "hard-dev-b")
_HEADERS = (
    HEADER,
    ("Location", "Field", "Copy"),
    ("Package panel", "Copy element", "Exact wording"),
    ("Panel", "Element", "Text"),
)
_PANEL_NAMES = (("Front", "Back"), ("PDP", "Information panel"), ("Front of pack", "Back of pack"))


class Form(StrEnum):
    LIVE = "live"
    OUTLINES = "outlines"
    IMAGE = "image"


def build_artwork_corpus(folder: str | Path, seed: int = 2026, per_form: int = 34) -> Key:
    """Write `per_form` good and as many faulty pairs of each form into an empty folder."""
    if per_form < 1:
        raise LabelcheckError("The corpus needs at least one proof of each form.")
    with new_folder(Path(folder)):
        return _write(Path(folder), Random(seed), per_form)


def _write(folder: Path, random: Random, per_form: int) -> Key:
    products = [product for name in _CATALOGUES for product in load_catalogue(name).products]
    plan = [
        (form, fault)
        for form in Form
        for fault in (*[None] * per_form, *islice(_faults(form, random), per_form))
    ]
    random.shuffle(plan)
    rulebook, exports, truths = load_rulebook(), cycle(Export), {}
    for number, (form, fault) in enumerate(plan, 1):
        name, job = f"A-{number:0{max(3, len(str(len(plan))))}}", _job(products, fault, random)
        rows, header = job.rows(random.choice(_PANEL_NAMES)), random.choice(_HEADERS)
        suffix, write = (".xlsx", as_xlsx) if job.workbook else (".csv", as_csv)
        (folder / f"{name}{suffix}").write_bytes(write(rows, header))
        # Images are rendered from outlines, so that no installed font can change them.
        suffix, proof = ".pdf", draw_proof(job, outlined=form is not Form.LIVE, flat=form is Form.IMAGE)
        if form is Form.IMAGE:
            export = next(exports)
            suffix, proof = export.suffix, as_image(proof, export)
        (folder / f"{name}{suffix}").write_bytes(proof)
        truths[name] = job.draft.truth(f"{form}, {'faulty' if fault else 'good'}", rulebook)
    key = Key(version=1, origin=_ORIGIN, in_sample=True, packets=truths)
    key.save(folder)
    return key


def _faults(form: Form, random: Random) -> Iterator[Fault]:
    """Dealt from a deck, so that every fault comes up about as often as it should."""
    deck = IN_THE_INK if form is Form.IMAGE else IN_THE_INK * 3 + IN_THE_FILE
    while True:
        yield from random.sample(deck, len(deck))


def _job(products: Sequence[Product], fault: Fault | None, random: Random) -> Job:
    while True:
        job = start_job(random.choice(products), random)
        if fault is None or fault(job):
            break
    # Faulty proofs repeat a correct line too, or a repeat would give the answer away.
    net = job.piece("net-quantity")
    if net and net.untouched and random.random() < 0.2:
        job.print_again(net)
    return job
