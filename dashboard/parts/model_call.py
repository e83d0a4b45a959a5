"""The model button, and the recorded answer that stands in for it."""

import streamlit as st

from labelcheck.costing.pricing import forecast
from labelcheck.costing.workload import Workload
from labelcheck.domain.packet import Packet
from labelcheck.domain.result import Answer
from labelcheck.domain.rulebook import Rulebook
from labelcheck.errors import LabelcheckError
from labelcheck.reading.models.readers import Lean, Whole
from labelcheck.reading.models.settings import Settings, load_settings
from labelcheck.report.costs import call_in_words
from labelcheck.report.summary import remarks
from labelcheck.report.tables import recheck_rows
from parts.result import show_verdict
from parts.runs import shelf
from parts.tables import table
from parts.text import plain

READERS = {"model": Whole, "model-lean": Lean}
SENDS = {
    "model": "the rulebook and this whole packet, routing notes included",
    "model-lean": "only the approved and printed wording of the reworded lines that code could not settle",
}
BUTTON = "Ask the model"


def model_section(packet: Packet, rulebook: Rulebook) -> None:
    st.header("Would a paid model say otherwise?", anchor=False)
    name = st.radio("Model reader", list(READERS), horizontal=True, key="model", bind="query-params")
    try:
        settings = load_settings()
        if settings.live and not settings.lacking:
            _live(name, settings, packet, rulebook)
            return
    except LabelcheckError as error:
        st.error(plain(error))
        return
    st.button(BUTTON, disabled=True)
    st.caption(
        plain(settings.lacking)
        if settings.live
        else "Live calls are off, so nothing leaves this machine. To turn them on, set `LABELCHECK_LIVE=1`, "
        "`LABELCHECK_PROVIDER`, `LABELCHECK_MODEL` and `LABELCHECK_API_KEY`, and start the dashboard again."
    )
    if recorded := shelf().recorded_answer(name, packet):
        header, answer = recorded
        model = header.settings.get("model", name)
        st.info(f"**Recorded**, not live: {plain(model)} gave this answer on {header.started:%d %B %Y}.")
        _show(answer, model)
    else:
        st.info(f"There is no recorded {name} answer for this packet.")


def _live(name: str, settings: Settings, packet: Packet, rulebook: Rulebook) -> None:
    # No retries: one press is one call.
    reader, model = READERS[name](settings.model_copy(update={"retries": 0})), settings.model or ""
    if usage := reader.likely_usage(packet, rulebook):
        st.markdown(
            f"This sends {SENDS[name]}. {plain(forecast(Workload.of([usage], 1), model, settings.host))}"
        )
    else:
        st.markdown("Code settles every line of this packet, so nothing would be sent.")
    question = (name, packet.digest())
    if st.button(BUTTON, type="primary"):
        with st.spinner("Waiting for the model", show_time=True):
            st.session_state["live answer"] = (question, reader.answer(packet, rulebook))
    asked, answer = st.session_state.get("live answer", (None, None))
    if asked == question:
        st.info(f"**Live** answer from {plain(model)}.")
        _show(answer, model)


def _show(answer: Answer, model: str) -> None:
    show_verdict(answer.result)
    st.caption(plain(call_in_words(answer.call, model)))
    for remark in remarks(answer.result.model_copy(update={"flagged_notes": ()})):
        st.text(remark)
    table("model-answer", recheck_rows(answer))
