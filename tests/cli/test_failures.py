"""When the machine misbehaves."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from labelcheck import LabelcheckError, build_corpus, check_all
from labelcheck.cli import app
from labelcheck.evaluation.key import Key
from labelcheck.intake.workers import in_order
from labelcheck.reading import reader
from labelcheck.resources import write_file
from tests.samples import ROOT

PACKETS = ROOT / "data/corpora/standard"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full and /proc.")


def disk_is_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    (report := tmp_path / "report.html").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(LabelcheckError, match="No space left"):
        write_file(report, b"new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"report.html": "old"}


@on_linux
def test_a_rewritten_file_keeps_its_permissions_and_its_link(tmp_path):
    (real := tmp_path / "real").touch(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_file(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o640, True)


@pytest.mark.parametrize("is_there", [False, True])
def test_a_corpus_appears_whole_or_not_at_all(tmp_path, monkeypatch, is_there):
    folder = tmp_path / "corpus"
    if is_there:
        folder.mkdir()
    with monkeypatch.context() as patch, pytest.raises(LabelcheckError, match="No space left"):
        patch.setattr(Key, "save", disk_is_full)
        build_corpus(folder)
    assert list(tmp_path.rglob("*")) == [folder] * is_there
    assert len(build_corpus(folder).packets) + 1 == len(list(folder.iterdir()))


def run_into(stdout):
    line = [sys.executable, "-m", "labelcheck", "check", PACKETS / "P-001.txt", "--reader", "keyword"]
    done = subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


@on_linux
def test_a_full_disk_and_a_closed_pipe_exit_2():
    with Path("/dev/full").open("w") as full:
        assert run_into(full) == (2, "The output cannot be written: No space left on device.\n")
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as closed:
        assert run_into(closed) == (2, "")


def test_a_bug_in_a_command_exits_2_as_ours(monkeypatch):
    monkeypatch.setattr("labelcheck.cli.check.terminal_report", lambda result: 1 / 0)
    arguments = ["check", str(PACKETS / "P-001.txt"), "--reader", "keyword"]
    done = CliRunner().invoke(app, arguments)
    assert (done.exit_code, "a fault in labelcheck" in done.stderr, "Traceback" in done.stderr) == (
        2,
        True,
        False,
    )
    done = CliRunner().invoke(app, arguments, env={"LABELCHECK_TRACEBACK": "1"})
    assert (done.exit_code, "Traceback" in done.stderr) == (2, True)


def test_a_bug_in_checking_one_proof_does_not_stop_the_next(monkeypatch):
    locate = reader.locate
    monkeypatch.setattr(reader, "locate", lambda packet: 1 / 0 if packet.id.endswith("1") else locate(packet))
    first, second = check_all([PACKETS / "P-001.txt", PACKETS / "P-002.txt"], "keyword")
    assert ("P-001.txt was not checked, because of a fault in labelcheck" in first.error, first.result) == (
        True,
        None,
    )
    assert second.result and not second.error


def double_or_die(number):
    return os._exit(9) if number == 2 else 2 * number


def test_a_worker_that_dies_costs_only_its_own_item():
    assert list(in_order(range(6), double_or_die, lambda number: f"lost {number}", 2)) == [
        0,
        2,
        "lost 2",
        6,
        8,
        10,
    ]


def announce_and_hang(_):
    print(os.getpid(), flush=True)
    time.sleep(600)


@on_linux
@pytest.mark.parametrize("sent", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(sent):
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from labelcheck.intake.workers import in_order; from tests.cli.test_failures import announce_and_hang; "
        "list(in_order([1, 2], announce_and_hang, str, 2))"
    )
    parent = subprocess.Popen(
        [sys.executable, "-c", program], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    assert all(int(parent.stdout.readline()) for _ in range(2))
    parent.send_signal(getattr(signal, sent))
    # The workers share the parent's pipes, which close only when the last of them has gone.
    assert parent.communicate(timeout=60)[0] == b""
