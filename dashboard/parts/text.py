"""Put users' words on a page without Streamlit reading them as Markdown."""

import re

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")


def plain(text: object) -> str:
    """Escape a name or a message. Label copy goes through `st.text`, a table or an HTML template instead."""
    return _PUNCTUATION.sub(r"\\\1", " ".join(str(text).split()))
