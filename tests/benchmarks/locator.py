"""How often the locator gets a whole proof wrong, with up to three faults and half the instructions reworded."""

from random import Random

from labelcheck import check, load_rulebook
from labelcheck.evaluation.building.catalogue import load_catalogue
from labelcheck.evaluation.building.draft import Draft
from labelcheck.evaluation.building.families import SETTLED_BY_CODE, Site
from labelcheck.evaluation.statistics import Rate
from tests.samples import ROOT


def stress(catalogue, count):
    """Whole proofs right when every rewording is passed, and how many of these faulty proofs `keyword` passed."""
    source, rulebook, random = load_catalogue(catalogue), load_rulebook(), Random(1)
    right = passed = total = 0
    while total < count:
        product = random.choice(source.products)
        draft = Draft(product.lines, random)
        plants = random.choices(list(SETTLED_BY_CODE.values()), k=random.randint(1, 3))
        if not sum(plant(Site(draft, product, source)) for plant in plants):
            continue
        for piece in draft.untouched():
            if piece.entry.harmless and random.random() < 0.5:
                draft.reword(piece)
        draft.add_noise(0.3)
        packet, truth = draft.packet("P", {}), draft.truth("stress", rulebook)
        result = check(packet, "lenient", rulebook)
        answers = [([line.finding for line in x.lines], x.unapproved_lines) for x in (result, truth)]
        right += answers[0] == answers[1]
        passed += check(packet, "keyword", rulebook).recommendation != "HOLD"
        total += 1
    return Rate(right, total), passed


def measure():
    for path in sorted((ROOT / "tests/data").glob("brands*.json")):
        right, passed = stress(str(path), 3000)
        yield f"per cent of whole proofs wrong, {path.name}", 100 * (1 - right.value), 1
        yield f"faulty proofs passed, {path.name}", passed, 0
