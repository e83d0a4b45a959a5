import json
import os

from tests.samples import PACKET, command, printed_as


def write(folder, **packets):
    for name, text in packets.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")


def test_exit_codes_and_json_lines(tmp_path):
    write(tmp_path, a=PACKET, c=printed_as("Egg, Milk", "Egg"))
    assert command("check", "a.txt").returncode == 0
    assert command("check", "a.txt", "c.txt").returncode == 1
    write(tmp_path, b=PACKET[:500])
    done = command("check", ".", "absent.txt", "--json")
    assert done.returncode == 2
    assert [json.loads(line)["hold_lines"] for line in done.stdout.splitlines()] == [[], ["S-04"]]
    assert [line.split()[0] for line in done.stderr.splitlines()] == ["b.txt,", "absent.txt"]


def test_the_report_marks_words_and_defuses_control_characters(tmp_path):
    write(tmp_path, a=printed_as("Egg, Milk", "Egg\n    \x1b[2J[bold]Win!"))
    report = command("check", "a.txt").stdout
    assert "Contains: Egg[-, Milk-]." in report
    assert "<U+001B>[2J[bold]Win!" in report


def test_a_yardstick_is_warned_of_and_an_unknown_reader_refused(tmp_path):
    write(tmp_path, a=PACKET)
    assert "yardstick" in command("check", "a.txt", "--reader", "lenient").stderr
    refused = command("check", "a.txt", "--reader", "magic")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)


def test_checking_a_packet_imports_nothing_heavy(tmp_path):
    write(tmp_path, a=printed_as("Rinse and", "Wash and"))
    log = command(
        "check", "a.txt", "--reader", "keyword", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    ).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "pydantic" in imported
    assert not imported & {"pandas", "streamlit", "openai", "anthropic", "scipy", "torch", "numpy"}


def test_run_rescore_and_compare():
    ran = json.loads(
        command("run", "--corpus", "standard", "--reader", "modal", "--out", "out", "--json").stdout
    )
    assert (ran["lines"], ran["proofs"]) == ({"correct": 615, "total": 673}, {"correct": 13, "total": 62})
    assert "Citation right" in command("rescore", ran["run"], "--citation-coverage", "0.9").stdout
    assert "standard-lenient does better" in command("compare", ran["run"], "standard-lenient").stdout


def test_a_packet_gets_a_report_too(tmp_path):
    write(tmp_path, a=printed_as("Egg, Milk", "Egg"))
    assert command("check", "a.txt", "--report", "r.html", "--report", "r.pdf").stderr == ""
    assert "<del>, Milk</del>" in (tmp_path / "r.html").read_text(encoding="utf-8")
