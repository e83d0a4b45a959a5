"""What would a paid model cost at our volume?"""

from datetime import date
from functools import partial

import streamlit as st
from parts import charts
from parts.controls import monthly_volume
from parts.runs import shelf
from parts.tables import table
from parts.text import plain

from labelcheck import LabelcheckError, cost
from labelcheck.costing.workload import measured_workloads, typical_workloads
from labelcheck.report.costs import (
    bill_rows,
    bill_sentence,
    price_source,
    share_rows,
    side_by_side_rows,
    tokens_in_words,
)

st.title("What would a paid model cost?", anchor=False)
answer = st.container()
workloads = measured_workloads(shelf())
with st.container(horizontal=True, vertical_alignment="bottom"):
    monthly = monthly_volume()
with st.container(horizontal=True, vertical_alignment="bottom"):
    source = st.selectbox("Tokens measured in", list(workloads), key="tokens", bind="query-params", width=470)
    on = st.date_input("Prices on", "today", date(2024, 1, 1), key="on", bind="query-params", width=150)
    no_cache = st.toggle("No cache", key="no_cache", bind="query-params")
    batch = st.toggle("Batch rates", key="batch", bind="query-params")
    added = st.text_input(
        "Add a card",
        placeholder="gpt-4o, or ours=0.5,0.05,2",
        help="A model that genai-prices knows, or a name and your rates for input, cached input and output, "
        "in dollars for a million tokens. Put a semicolon between cards.",
        key="cards",
        bind="query-params",
        width=250,
    )

cards = [card for card in added.split(";") if card.strip()]
try:
    cost(workloads[source], on=on, cards=cards)
except LabelcheckError as error:
    st.error(plain(error))
    cards = []
price = partial(cost, on=on, cache=not no_cache, batch=batch, cards=cards)
prices = price(workloads[source])

answer.markdown(f"#### {plain(bill_sentence(prices, monthly))} Free readers have no bill.")
charts.draw(
    charts.stacked, share_rows(prices, monthly), "bill", "The monthly bill on each card, and where it goes"
)
st.caption(plain(f"{tokens_in_words(workloads[source])} {price_source(on)}"))

money = st.column_config.NumberColumn(format="dollar")
small = st.column_config.NumberColumn(format="$%.6f")
table("bill", bill_rows(prices, monthly), column_config={"A proof": small, "A month": money, "A year": money})

st.header("Whole packets beside reworded lines only", anchor=False)
st.caption(
    "The monthly bill. `model` sends the whole packet; `model-lean` sends only what code could not settle."
)
priced = {name: price(workload) for name, workload in typical_workloads(shelf()).items()}
columns = dict.fromkeys([*priced, "Free readers"], money)
table("side-by-side", side_by_side_rows(priced, monthly), column_config=columns)

st.header("What this projection ignores", anchor=False)
st.markdown(
    """
- **Accuracy.** These are recorded token counts times a price. None of the models on these cards was run.
- **Tokenizers.** Another vendor would count the same text differently, by tens of percent.
- **Cache rules.** A cache entry lasts 5 to 30 minutes, writing one costs extra, and a prefix as short as
  `model-lean`'s is not cached at all. For proofs that trickle in, switch on *No cache*.
- **Reasoning, retries, tax and negotiated rates.** Batch rates also mean waiting for the answer.
- **People.** Time spent on held proofs is not in this bill. *Business case* adds it.
"""
)
