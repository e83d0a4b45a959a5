"""The recorded runs, scored once and again only when a file changes."""

import os
from pathlib import Path

import streamlit as st

from labelcheck.evaluation.records import run_files, run_folders
from labelcheck.evaluation.scoring import Scorecard, rescore
from labelcheck.evaluation.shelf import Shelf, Trial, load_shelf


def shelf() -> Shelf:
    chosen = os.environ.get("LABELCHECK_RUNS")
    files = run_files(Path(chosen)) if chosen else run_files(*run_folders())
    return _shelf("\n".join(f"{_stamp(path)} {path}" for path in files), files)


def choose_trial(key: str, default: str | None = None) -> tuple[str, Trial]:
    """A corpus picker. With no runs at all, the page ends here."""
    trials = shelf().trials
    if not trials:
        st.info("There are no runs to show. Record one with `labelcheck run --corpus standard`.")
        st.stop()
    names = list(trials)
    index = names.index(default) if default in trials else 0
    name = st.selectbox("Corpus", names, index, key=key, bind="query-params", width=260)
    return name, trials[name]


def _stamp(path: Path) -> tuple[int, int]:
    status = path.lstat() if not path.exists() else path.stat()
    return status.st_mtime_ns, status.st_size


@st.cache_resource(max_entries=2, show_spinner="Scoring the recorded runs")
def _shelf(stamps: str, _files: list[Path]) -> Shelf:
    return load_shelf(_files, lambda path: _score(str(path), _stamp(path)))


@st.cache_resource(max_entries=200, show_spinner=False)
def _score(path: str, stamp: tuple[int, int]) -> Scorecard:
    return rescore(Path(path))
