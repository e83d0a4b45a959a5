"""Should we automate proof checking, and is a paid model worth it?"""

import streamlit as st
from parts import charts
from parts.controls import assumption, monthly_volume
from parts.runs import shelf
from parts.tables import open_packets, table
from parts.text import plain

from labelcheck import cost
from labelcheck.costing.assumptions import LEVERS, Assumptions
from labelcheck.costing.case import BY_HAND
from labelcheck.costing.evidence import gather
from labelcheck.costing.pricing import dollars
from labelcheck.costing.workload import measured_workloads
from labelcheck.report.business import BusinessCase
from labelcheck.report.html import render
from labelcheck.resources import data_file

st.title("Should software check our label proofs?", anchor=False)
if not (evidence := gather(shelf())):
    st.info(
        "The case needs a scored run with rewordings in it. Record one with `labelcheck run --corpus standard`."
    )
    st.stop()
corpus, first_screen = evidence.corpus, st.container()


def open_reader(name: str) -> None:
    if name != BY_HAND:
        open_packets(corpus=corpus, reader=name, wrong=True)


st.header("Your assumptions", anchor=False)
st.caption(
    "These are not measurements: no source gives them. Change them, and the page's address keeps them."
)
with st.container(horizontal=True, vertical_alignment="bottom"):
    proofs = monthly_volume()
with st.container(horizontal=True, vertical_alignment="bottom"):
    case = BusinessCase(
        evidence, Assumptions(proofs, **{name: assumption(name) for name in LEVERS if name != "proofs"})
    )

with first_screen:
    st.markdown(f"#### {plain(case.recommendation)}")
    problem, picture = st.columns([2, 3], gap="large")
    with problem:
        st.markdown(
            "Designers reword approved copy. A *reader* compares each line of a proof with it, "
            "and holds the doubtful ones for a person. It has to tell these apart:"
        )
        if evidence.example:
            st.html(render("example.html", example=evidence.example))
    with picture:
        if mark := charts.draw(
            charts.stacked, case.chart_rows(), "options", "What each way of checking costs a month"
        ):
            open_reader(mark["Name"])
    if reader := case.best.measured:
        with st.container(horizontal=True):
            for label, rate in (("Changes caught", reader.caught), ("Harmless rewordings held", reader.held)):
                st.metric(
                    label,
                    f"{rate.value:.1%}",
                    f"{rate.hits} of {rate.total}, {rate.span}, {reader.stage}",
                    "off",
                    delta_arrow="off",
                    border=True,
                )
            st.metric(
                "Model bill a month",
                plain(dollars(case.best.costs.bill)),
                "paid to a provider" if reader.paid else "no copy leaves the machine",
                "off",
                delta_arrow="off",
                border=True,
            )
    st.markdown(f"{plain(case.confidence)} The dollars rest on the assumptions below.")
    download = st.container()

st.header("The whole cost of each option", anchor=False)
st.caption(
    "Ranges carry the 95% intervals of the two rates through. Click a reader for the packets that it got wrong."
)
for name, rows, column in (("options", case.option_rows(), "Option"), ("rates", case.rate_rows(), "Reader")):
    if (row := table(name, rows, pick=True)) is not None:
        open_reader(rows[row][column])

deciding, houses = st.columns(2, gap="large")
with deciding:
    st.header("What decides it", anchor=False)
    st.markdown(plain(case.deciding))
    if case.flips:
        table("flips", case.flip_rows())
with houses:
    st.header("Which reader when", anchor=False)
    st.markdown("The same sums for three kinds of artwork house, with your other assumptions.")
    table("houses", case.house_rows())

st.header("Would a paid model pay for itself?", anchor=False)
workloads = measured_workloads(shelf())
source = st.selectbox(
    "With the tokens measured in", list(workloads), key="tokens", bind="query-params", width=470
)
prices = cost(workloads[source], cache=False)
sentence, margins = case.break_even(prices)
st.markdown(f"{plain(sentence)} No cache discount is assumed.")
if margins:
    table("break-even", margins)
download.download_button(
    "Download the one-page brief",
    lambda: case.brief(prices),
    "business-case.html",
    on_click="ignore",
    type="primary",
)

st.header("What this does not show", anchor=False)
st.markdown("\n".join(f"- {plain(limit)}" for limit in case.limits))
with st.expander("Why labels matter: figures from elsewhere"):
    figures = data_file("outside-figures")["figures"]
    st.markdown(
        "\n".join(f"- {x['says']} *{x['caution']}* ([{x['source']}]({x['address']}))" for x in figures)
    )
