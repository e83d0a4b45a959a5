"""Controls that several pages share."""

import streamlit as st

from labelcheck.costing.cards import volumes

DEFAULT_VOLUME = 200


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
        DEFAULT_VOLUME,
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
