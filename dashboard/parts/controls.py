"""Controls that several pages share."""

import streamlit as st

from labelcheck.costing.assumptions import LEVERS, Assumptions
from labelcheck.costing.cards import volumes


def assumption(name: str) -> float:
    lever, default = LEVERS[name], float(getattr(Assumptions(), name))
    limits = (0.0, float(lever.most), default, float(lever.step))
    return st.number_input(
        lever.label, *limits, format="%g", key=name, bind="query-params", persist_state="session", width=240
    )


def monthly_volume() -> int:
    """Proofs a month, typed or taken from a preset. It stays in the address, and from page to page."""
    presets = volumes()

    def take_preset() -> None:
        st.session_state["proofs"] = presets.get(st.session_state["preset"], st.session_state["proofs"])
        st.session_state["preset"] = None

    monthly = st.number_input(
        "Proofs a month",
        1,
        10**9,
        int(Assumptions().proofs),
        50,
        key="proofs",
        bind="query-params",
        persist_state="session",
        width=170,
    )
    st.pills(
        "Or pick a size",
        list(presets),
        format_func=lambda name: f"{name}: {presets[name]:,}",
        key="preset",
        on_change=take_preset,
    )
    return monthly
