"""The whole monthly cost of each way of checking, and what would change the choice (docs/business-case.md)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from labelcheck.costing.assumptions import ARTWORK_HOUSES, LEVERS, Assumptions
from labelcheck.costing.evidence import Evidence, Measured
from labelcheck.costing.pricing import Price

BY_HAND = "by hand"
_WIDEST_SEARCH = 100


class Costs(NamedTuple):
    """Dollars a month."""

    sign_off: float
    comparing: float
    holds: float
    misses: float
    bill: float

    @property
    def total(self) -> float:
        return sum(self)


class Option(NamedTuple):
    """`low` and `high` carry the 95% intervals of the two rates through."""

    name: str
    measured: Measured | None
    costs: Costs
    low: float
    high: float


class Flip(NamedTuple):
    """With all else as assumed, the answer becomes `winner` once the lever passes `value`."""

    lever: str
    now: float
    value: float
    winner: str

    @property
    def distance(self) -> float:
        return abs(math.log(self.value / self.now)) if self.now else math.inf


class BreakEven(NamedTuple):
    """What a paid model must gain over the best free reader, as shares. None where even perfection would not pay."""

    card: str
    bill: float
    more_caught: float | None
    fewer_held: float | None


def options(evidence: Evidence, assumed: Assumptions) -> list[Option]:
    """Cheapest first. A model whose bill is not known cannot be costed, and is left out."""
    by_hand = _costs(assumed, caught=1, held=0, faults_caught=1, comparing=assumed.manual_minutes)
    found = [Option(BY_HAND, None, by_hand, by_hand.total, by_hand.total)]
    for reader in evidence.readers:
        (least_caught, most_caught), (least_held, most_held) = (
            reader.caught.interval or (0, 1),
            reader.held.interval or (0, 1),
        )
        if reader.bill is not None:
            ends = [
                _reader_costs(evidence, reader, assumed, c, h).total
                for c in (least_caught, most_caught)
                for h in (least_held, most_held)
            ]
            found.append(
                Option(reader.name, reader, _reader_costs(evidence, reader, assumed), min(ends), max(ends))
            )
    return sorted(found, key=lambda option: option.costs.total)


def flips(evidence: Evidence, assumed: Assumptions) -> list[Flip]:
    """For each lever and direction, the nearest value that changes the answer. The nearest of all comes first."""
    current, found = _winner(evidence, assumed), []
    for name, lever in LEVERS.items():
        now = getattr(assumed, name)
        for far in (min(lever.most, now * _WIDEST_SEARCH) or lever.most, now / _WIDEST_SEARCH):
            # Each option's cost is linear in any one lever, so the answer changes at most once on the way.
            if _winner(evidence, assumed._replace(**{name: far})) != current:
                near = now
                for _ in range(24):
                    middle = (near + far) / 2
                    near, far = (
                        (middle, far)
                        if _winner(evidence, assumed._replace(**{name: middle})) == current
                        else (near, middle)
                    )
                found.append(Flip(name, now, far, _winner(evidence, assumed._replace(**{name: far}))))
    return sorted(found, key=lambda flip: flip.distance)


def break_even(
    evidence: Evidence, assumed: Assumptions, prices: Sequence[Price]
) -> tuple[Measured, list[BreakEven]] | None:
    free = [reader for reader in evidence.readers if not reader.paid]
    if not free:
        return None
    best = min(free, key=lambda reader: _reader_costs(evidence, reader, assumed).total)
    caught, held = best.caught.value or 0, best.held.value or 0

    def worth(**rates: float) -> float:
        return (
            _reader_costs(evidence, best, assumed).total
            - _reader_costs(evidence, best, assumed, **rates).total
        )

    def needed(bill: float, all_of_it: float, room: float) -> float | None:
        return bill / all_of_it * room if all_of_it > 0 and bill <= all_of_it else None

    bills = sorted((float(price.per_proof) * assumed.proofs, price.card) for price in prices)
    return best, [
        BreakEven(card, bill, needed(bill, worth(caught=1), 1 - caught), needed(bill, worth(held=0), held))
        for bill, card in bills
    ]


def by_artwork_house(evidence: Evidence, assumed: Assumptions) -> dict[str, list[Option]]:
    return {
        house: options(evidence, assumed._replace(reworded=reworded, changed=changed))
        for house, (reworded, changed) in ARTWORK_HOUSES.items()
    }


def _winner(evidence: Evidence, assumed: Assumptions) -> str:
    totals = {
        BY_HAND: _costs(assumed, caught=1, held=0, faults_caught=1, comparing=assumed.manual_minutes).total
    }
    totals |= {
        x.name: _reader_costs(evidence, x, assumed).total for x in evidence.readers if x.bill is not None
    }
    return min(totals, key=totals.__getitem__)


def _reader_costs(
    evidence: Evidence,
    reader: Measured,
    assumed: Assumptions,
    caught: float | None = None,
    held: float | None = None,
) -> Costs:
    return _costs(
        assumed,
        caught=(reader.caught.value or 0) if caught is None else caught,
        held=(reader.held.value or 0) if held is None else held,
        faults_caught=1 if reader.faults_caught.value is None else reader.faults_caught.value,
        misread=evidence.misread.value or 0,
        bill=reader.bill or 0,
    )


def _costs(
    a: Assumptions,
    *,
    caught: float,
    held: float,
    faults_caught: float,
    comparing: float = 0,
    misread: float = 0,
    bill: float = 0,
) -> Costs:
    a_minute = a.proofs * a.hourly_cost / 60
    faults = (a.changed + a.faulty) / 100
    put_to_a_person = (a.changed * caught + a.faulty * faults_caught) / 100
    # A person misses their usual share even of what a reader shows them, so no reader is credited with fewer misses.
    stopped = put_to_a_person * (1 - a.people_miss / 100)
    return Costs(
        sign_off=a.sign_off_minutes * a_minute,
        comparing=comparing * a_minute,
        holds=(put_to_a_person + a.reworded / 100 * held + misread) * a.hold_minutes * a_minute,
        misses=(faults - stopped) * a.miss_cost * a.proofs,
        bill=bill * a.proofs,
    )
