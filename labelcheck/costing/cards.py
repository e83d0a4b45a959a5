"""Rate cards: a model that genai-prices knows, or a user's own rates."""

from datetime import UTC, date, datetime, time
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from labelcheck.errors import LabelcheckError
from labelcheck.resources import data_file


class Card(NamedTuple):
    id: str
    own_rates: tuple[Decimal, ...] | None = None
    """Dollars for a million tokens: input, cached input, output."""

    def charge(self, tokens: dict[str, float], on: date, batch: bool) -> tuple[Decimal, Decimal]:
        """The input and output price of one call, whose tokens are named as genai-prices names them."""
        from genai_prices import Usage, calc_price
        from genai_prices.types import ModelPrice

        if self.own_rates:
            rates = dict(zip(("input_mtok", "cache_read_mtok", "output_mtok"), self.own_rates, strict=True))
            own = ModelPrice(**rates).calc_price(Usage(**tokens))
            return own["input_price"], own["output_price"]
        provider, _, model = self.id.rpartition(":")
        try:
            price = calc_price(
                Usage(**tokens),
                model,
                provider_id=provider or None,
                genai_request_timestamp=datetime.combine(on, time(12), UTC),
                price_context={"processing": "batch"} if batch else None,
            )
        except LookupError:
            raise LabelcheckError(
                f"No price is known for {self.id}. Give its rates as NAME=INPUT,CACHED,OUTPUT, "
                "in dollars for a million tokens."
            ) from None
        return price.input_price, price.output_price


def standard_cards() -> list[Card]:
    return [Card(name) for name in data_file("rate-cards")["cards"]]


def volumes() -> dict[str, int]:
    return dict(data_file("rate-cards")["volumes"])


def parse_card(text: str) -> Card:
    """`MODEL`, `PROVIDER:MODEL` or `NAME=INPUT,CACHED,OUTPUT`."""
    name, has_rates, listed = (part.strip() for part in text.partition("="))
    if not has_rates:
        return Card(name)
    try:
        rates = tuple(Decimal(rate.strip().removeprefix("$")) for rate in listed.split(","))
        if name and len(rates) == 3 and all(0 <= rate <= 1_000_000 for rate in rates):
            return Card(name, rates)
    except InvalidOperation:
        pass
    raise LabelcheckError(f"{text} should be a name and three rates in dollars, such as ours=0.5,0.05,2.")
