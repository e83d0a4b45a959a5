"""Tables that download, and rows that lead to packets."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import pandas as pd
import streamlit as st

from labelcheck.report.spreadsheet import as_csv

Rows = Sequence[Mapping[str, Any]]


def table(name: str, rows: Rows, *, pick: bool = False, **options: Any) -> int | None:
    """Show a table with its download. With `pick`, return the row that was clicked."""
    options = {
        "height": "content" if len(rows) <= 16 else 400,
        "on_select": "rerun" if pick else "ignore",
    } | options
    event: Any = st.dataframe(
        pd.DataFrame(rows),
        hide_index=True,
        key=f"table-{name}",
        selection_mode="single-cell",
        placeholder="–",
        **options,
    )
    st.download_button(
        "Download as CSV",
        lambda: as_csv(rows),
        f"{name}.csv",
        "text/csv",
        f"csv-{name}",
        on_click="ignore",
        type="tertiary",
    )
    cells = event["selection"]["cells"] if pick else []
    return int(cells[0][0]) if cells and cells[0][0] < len(rows) else None


def open_packets(**filters: str | bool | None) -> NoReturn:
    # Not as query parameters: Streamlit refuses one that a widget on the present page is bound to.
    st.session_state["packets asked for"] = filters
    st.switch_page("views/packets.py")


def take_packet_filters() -> None:
    """Set the Packets page's controls to what a chart or a table asked for."""
    if filters := st.session_state.pop("packets asked for", None):
        for key in ("reader", "packet"):
            st.session_state.pop(key, None)
        cleared = {"family": None, "outcome": None, "wrong": False}
        st.session_state.update(cleared | {key: value for key, value in filters.items() if value})
