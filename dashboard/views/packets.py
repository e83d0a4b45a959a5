"""What happened on this packet?"""

import streamlit as st
from parts.result import show_lines, show_verdict
from parts.runs import choose_trial
from parts.tables import table
from parts.text import plain

from labelcheck.domain.result import Recommendation
from labelcheck.evaluation.shelf import matching
from labelcheck.report.tables import answer_rows, packet_rows

MOST_ROWS = 250

if clicked := st.session_state.pop("packet clicked", None):
    st.session_state["packet"] = clicked
st.title("Packets", anchor=False)
with st.container(horizontal=True, vertical_alignment="bottom"):
    corpus, trial = choose_trial("corpus", "standard")
    readers = list(trial.cards)
    reader = st.selectbox(
        "Reader", readers, readers.index(trial.best), key="reader", bind="query-params", width=190
    )
    card = trial.cards[reader]
    family = st.selectbox(
        "Family", list(card.by_family), None, key="family", placeholder="Any", bind="query-params", width=240
    )
    outcomes = [outcome.value for outcome in Recommendation]
    outcome = st.selectbox(
        "Recommendation", outcomes, None, key="outcome", placeholder="Any", bind="query-params", width=180
    )
    wrong = st.toggle("This reader got it wrong", key="wrong", bind="query-params")

matches = matching(card, family, outcome, wrong)
if not matches:
    st.info("No packet matches these filters.")
    st.stop()
listed = matches[:MOST_ROWS]
if (
    linked := st.session_state.get("packet") or st.query_params.get("packet")
) in matches and linked not in listed:
    listed.append(linked)
name = st.selectbox(f"Packet ({len(matches):,} match)", listed, key="packet", bind="query-params", width=260)
if st.query_params.get("packet") != name:
    # The first in a list is the widget's default, which Streamlit would leave out of the address.
    st.page_link(
        "views/packets.py",
        label="Link to this packet",
        query_params={"corpus": corpus, "reader": reader, "packet": name},
    )

entries = {run: c.run.entry(c.packets[name].position) for run, c in trial.cards.items() if name in c.packets}
entry = entries[reader]
st.header(plain(f"{name} {card.packets[name].product}"), anchor=False)
if entry.answer and entry.packet:
    show_verdict(entry.answer.result)
    if card.packets[name].right is False:
        st.warning("This answer differs from the answer key. The table below shows where.")
    show_lines(entry.answer.result, entry.packet)
    st.subheader("Every reader's answer", anchor=False)
    table(
        "answers", answer_rows({run: e.answer.result for run, e in entries.items() if e.answer}, entry.truth)
    )
else:
    st.error(plain(entry.error))

st.header("Matching packets", anchor=False)
st.caption(f"{len(listed):,} of {len(matches):,} are listed. Click one to open it.")
row = table(f"packets-{name}", packet_rows(listed, {reader: card}), pick=True)
if row is not None and listed[row] != name:
    st.session_state["packet clicked"] = listed[row]
    st.rerun()
