"""The business case in sentences and rows, for the page and for the brief alike."""

from datetime import date
from functools import cached_property

from labelcheck.costing import case
from labelcheck.costing.assumptions import ARTWORK_HOUSES, LEVERS, Assumptions
from labelcheck.costing.evidence import Evidence
from labelcheck.costing.pricing import Price, dollars
from labelcheck.evaluation.published import published_run
from labelcheck.report.html import render
from labelcheck.report.tables import Row

# Options this close are as good as each other.
_LEVEL = 1.01
_PARTS = {
    "sign_off": "Sign-off",
    "comparing": "Comparing by hand",
    "holds": "Settling holds",
    "misses": "Missed faults",
    "bill": "Model bill",
}


class BusinessCase:
    def __init__(self, evidence: Evidence, assumed: Assumptions) -> None:
        self.evidence, self.assumed = evidence, assumed
        self.options = case.options(evidence, assumed)
        self.best = self.options[0]
        self.by_hand = next(option for option in self.options if option.name == case.BY_HAND)

    @cached_property
    def flips(self) -> list[case.Flip]:
        return case.flips(self.evidence, self.assumed)

    @property
    def recommendation(self) -> str:
        total, volume = dollars(self.best.costs.total), f"{self.assumed.proofs:,.0f} proofs a month"
        if not self.best.measured:
            return f"Keep checking by hand: at {volume} it costs about {total}, and no reader costs less."
        kind = "paid" if self.best.measured.paid else "free"
        by_hand = dollars(self.by_hand.costs.total)
        return f"Use the {kind} {self.best.name} reader: about {total} all told at {volume}, against {by_hand} by hand."

    @property
    def confidence(self) -> str:
        if len(self.options) < 2:
            return "No reader could be costed from these runs."
        rival = self.options[1]
        overlap = (
            "overlaps that, so the runs do not settle it" if self.best.high > rival.low else "is clear of it"
        )
        ours = f"{_capital(self.best.name)}, at {_span(self.best)}, {overlap}."
        return f"The next best is {rival.name}, at {_span(rival)}. {ours}"

    @property
    def deciding(self) -> str:
        if not self.flips:
            return "No single assumption changes the answer, even at a hundred times or a hundredth of its value."
        flip = self.flips[0]
        return (
            f"The answer is closest to turning on “{LEVERS[flip.lever].label}”. You assume {_figure(flip.now)}; "
            f"{_direction(flip)} {_figure(flip.value)}, the answer becomes {flip.winner}."
        )

    def option_rows(self) -> list[Row]:
        return [
            {
                "Option": option.name,
                "A month": dollars(option.costs.total),
                "Range": _span(option) if option.measured else None,
            }
            | {label: dollars(getattr(option.costs, part)) for part, label in _PARTS.items()}
            for option in self.options
        ]

    def chart_rows(self) -> list[Row]:
        return [
            {
                "Name": option.name,
                "Part": label,
                "Order": order,
                "Dollars": getattr(option.costs, part),
                "Total": dollars(option.costs.total),
            }
            for option in self.options
            for order, (part, label) in enumerate(_PARTS.items())
        ]

    def rate_rows(self) -> list[Row]:
        return [
            {
                "Reader": x.name,
                "Stage": x.stage.value,
                "Changes caught": str(x.caught),
                "Harmless rewordings held": str(x.held),
            }
            for x in self.evidence.readers
        ]

    def flip_rows(self) -> list[Row]:
        return [
            {
                "Assumption": LEVERS[flip.lever].label,
                "You assume": _figure(flip.now),
                "The answer flips": f"{_direction(flip)} {_figure(flip.value)}",
                "To": flip.winner,
            }
            for flip in self.flips
        ]

    def house_rows(self) -> list[Row]:
        return [
            {
                "If the artwork house": house,
                "In 100 proofs": "{:g} harmless, {:g} changed".format(*ARTWORK_HOUSES[house]),
                "Use": " or ".join(
                    x.name for x in ranked[:2] if x.costs.total <= _LEVEL * ranked[0].costs.total
                ),
                "A month": dollars(ranked[0].costs.total),
                "Next best": f"{ranked[1].name}, {dollars(ranked[1].costs.total)}" if ranked[1:] else None,
            }
            for house, ranked in case.by_artwork_house(self.evidence, self.assumed).items()
        ]

    def break_even(self, prices: list[Price]) -> tuple[str, list[Row]]:
        found = case.break_even(self.evidence, self.assumed, prices)
        if not found:
            return "No free reader was run, so there is nothing for a paid model to beat.", []
        best, cards = found
        rows = [
            {
                "Card": each.card,
                "Bill a month": dollars(each.bill),
                "Must catch more changes by": _points(each.more_caught),
                "Or hold fewer harmless ones by": _points(each.fewer_held),
            }
            for each in cards
        ]
        return (
            f"To pay its bill, a model must beat {best.name} by one of these margins and lose nothing on the other. "
            "They are what it would need, not what it would get: a model that was not run has no score here."
        ), rows

    def assumption_rows(self) -> list[Row]:
        return [
            {"Assumption": lever.label, "Value": f"{getattr(self.assumed, name):,.10g}"}
            for name, lever in LEVERS.items()
        ]

    @property
    def limits(self) -> list[str]:
        evidence, published = self.evidence, published_run()
        paid, keyword = published.readers["paid call, rechecked by code"], published.readers["keyword floor"]
        said = [
            f"The rates come from {evidence.corpus}. {evidence.origin or ''} Your proofs may give other rates.",
            "The shipped corpora are invented and their keys are model-labelled, with no real designer's rewording.",
            *(
                f"In an earlier blind test ({corpus}), {x.name} as it then was caught {x.caught.hits} of {x.caught.total} "
                f"changes and held {x.held.hits} of {x.held.total} harmless rewordings."
                for corpus, x in evidence.earlier
                if x.name == self.best.name
            ),
            *(
                f"Blind rates are used. Run again after the fact, {x.name} caught {x.caught.hits} of {x.caught.total} "
                f"changes and held {x.held.hits} of {x.held.total} harmless rewordings."
                for x in evidence.later
            ),
            *(
                f"{x.name} has no rate card, so it is scored and not costed."
                for x in evidence.readers
                if x.bill is None
            ),
            "Times, wages, fault rates and the cost of a miss are assumptions. Set-up and training are not counted.",
            "Colour, type size, barcodes, logos and the law are not checked.",
            "Sign-off stays with a person, and is never counted as saved.",
            f"Other people's result, on {published.packets} other packets: a hosted model got {paid.proofs} whole proofs "
            f"right and keyword code got {keyword.proofs}.",
        ]
        return [" ".join(sentence.split()) for sentence in said]

    def brief(self, prices: list[Price]) -> str:
        """One printable page."""
        sentence, cards = self.break_even(prices)
        return render(
            "brief.html", case=self, margin=sentence, cards=cards[:1] + cards[1:][-1:], today=date.today()
        )


def _span(option: case.Option) -> str:
    return (
        f"{dollars(option.low)} to {dollars(option.high)}" if option.measured else dollars(option.costs.total)
    )


def _direction(flip: case.Flip) -> str:
    return "above" if flip.value > flip.now else "below"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _points(share: float | None) -> str:
    return (
        "cannot pay"
        if share is None
        else f"{share * 100:.2f} points"
        if share >= 5e-5
        else "under 0.01 points"
    )


def _capital(name: str) -> str:
    return "Checking by hand" if name == case.BY_HAND else f"The {name} reader"
