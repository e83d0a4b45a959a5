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


def open_packets(wrong: bool = False, **filters: str) -> NoReturn:
    """Go to Packets. The present page must not have a control that is bound to any of these names."""
    st.switch_page("views/packets.py", query_params=filters | ({"wrong": "true"} if wrong else {}))
