import json
import os

from tests.mock_provider import MockProvider
from tests.samples import STANDARD, command

RUN = ("run", "--corpus", "standard", "--reader", "model", "--limit", "2", "--json")


def test_a_run_states_its_cost_and_asks_first():
    mock = MockProvider()
    with mock.serving() as settings:
        declined = command(*RUN, env=os.environ | settings)
        assert (declined.returncode, mock.requests) == (2, [])
        assert "2 calls to gpt-5.6-luna" in declined.stderr
        assert "about $0.00" in declined.stderr
        agreed = command(*RUN, env=os.environ | settings | {"LABELCHECK_MODEL": "unpriced"}, input="y\n")
    assert json.loads(agreed.stdout)["calls"] == 2


def test_check_never_asks_and_reports_a_failed_call():
    with MockProvider(stop="cut").serving() as settings:
        done = command(
            "check", STANDARD / "P-001.txt", "--reader", "model", "--json", env=os.environ | settings
        )
    assert (done.returncode, json.loads(done.stdout)["recommendation"]) == (2, "HOLD")
    assert "P-001.txt is held unchecked: the reply was cut short" in done.stderr


def test_a_paid_reader_without_settings_says_what_to_set():
    assert "Set LABELCHECK_MODEL" in command("check", STANDARD, "--reader", "model").stderr


def test_cost_as_json():
    printed = command("cost", "--run", "published", "--proofs", "1000", "--on", "2026-12-25", "--json").stdout
    cards = [json.loads(line) for line in printed.splitlines()]
    assert (len(cards), cards[0]["card"], round(cards[0]["total_usd"], 4)) == (12, "gpt-5.6-luna", 1.3530)
