from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from genai_prices.data import providers

from labelcheck import LabelcheckError, cost
from labelcheck.costing.pricing import dollars
from labelcheck.costing.workload import SHORT_CALL, Workload
from labelcheck.domain.call import Usage

DAY = date(2026, 12, 25)


def on_card(card, run="published", **options):
    return next(price for price in cost(run, **{"on": DAY} | options) if price.card == card)


def test_the_published_run_on_luna():
    assert round(on_card("gpt-5.6-luna").per_proof, 7) == Decimal("0.0013530")
    assert round(on_card("gpt-5.6-luna", cache=False).per_proof, 7) == Decimal("0.0018826")


def test_batch_and_date():
    assert round(on_card("gpt-5.6-luna", batch=True).per_proof, 7) == Decimal("0.0006765")
    assert [price.card for price in cost("published", on=DAY, batch=True) if price.note] == [
        "muse-spark-1.1",
        "grok-4.5",
    ]
    assert on_card("gpt-5.6-sol", on=date(2026, 11, 1)).per_proof < on_card("gpt-5.6-sol").per_proof


def test_free_readers_cost_nothing_and_uncounted_tokens_are_not_free():
    assert [price.per_proof for price in cost("standard-keyword")] == [0] * 12
    with pytest.raises(LabelcheckError, match="not known"):
        cost(Workload.of([None], 1))


def test_own_rates_and_where_the_money_goes():
    workload = Workload.of([Usage(fresh=1000, cached=2000, output=100)], proofs=2)
    price = on_card("ours", workload, cards=["ours=2,0.5,10"])
    assert (price.fresh, price.cached, price.output) == (
        Decimal("0.001"),
        Decimal("0.0005"),
        Decimal("0.0005"),
    )


@pytest.mark.parametrize("card", ["no-such-model", "ours=1,2", "ours=a,b,c", "ours=-1,0,0", "ours=nan,1,1"])
def test_a_bad_card_is_refused(card):
    with pytest.raises(LabelcheckError):
        cost("published", cards=[card])


def test_calls_cost_together_what_they_cost_apart():
    calls = [
        Usage(fresh=500, written=1500, output=9),
        Usage(fresh=9, cached=1500),
        Usage(fresh=400_000, output=70),
    ]
    apart = sum(on_card("gpt-5.6-luna", Workload.of([call], 1)).per_proof for call in calls)
    assert on_card("gpt-5.6-luna", Workload.of(calls, 1)).per_proof == pytest.approx(apart)


def test_no_card_changes_tier_within_a_short_call():
    rates = [rate for p in providers for m in p.models for rate in vars(m.get_prices(_noon())).values()]
    assert min(tier.start for rate in rates for tier in getattr(rate, "tiers", ())) >= SHORT_CALL


def _noon():
    return datetime(2026, 12, 25, 12, tzinfo=UTC)


def test_lean_costs_a_tenth_of_the_published_run():
    assert on_card("gpt-5.6-luna", "standard-model-lean", cache=False).per_proof <= Decimal("0.00018826")


def test_money_has_sensible_digits():
    assert [dollars(x) for x in (0, 0.001353, 0.27, 1234.5)] == ["$0", "$0.0014", "$0.27", "$1,234"]
