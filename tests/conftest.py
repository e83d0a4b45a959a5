import os
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the user's runs, settings or keys."""
    for name in list(os.environ):
        if name.startswith(("LABELCHECK_", "OPENAI_", "ANTHROPIC_")) and "TEST" not in name:
            monkeypatch.delenv(name)
    monkeypatch.setenv("LABELCHECK_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    # AppTest leaves the dashboard as __main__, which any process spawned later would then run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
