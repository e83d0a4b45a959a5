"""Processes that read artwork. Each ends with its parent, and one that dies costs only the proof that it had."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
_AHEAD = 4


def in_order(
    items: Sequence[Item], work: Callable[[Item], Outcome], lost: Callable[[Item], Outcome], processes: int
) -> Iterator[Outcome]:
    """`lost` gives the outcome of an item whose process died."""
    waiting, done = deque(enumerate(items)), dict[int, Outcome]()
    idle, busy = list[_Worker](), dict[Any, tuple[_Worker, int]]()
    try:
        for wanted in range(len(items)):
            while wanted not in done:
                while waiting and len(busy) < processes and waiting[0][0] < wanted + _AHEAD * processes:
                    worker, (place, item) = idle.pop() if idle else _Worker(work), waiting.popleft()
                    busy[worker.pipe] = worker, place
                    with suppress(OSError):  # That it is dead shows when its answer is read.
                        worker.pipe.send(item)
                for pipe in wait(list(busy)):
                    worker, place = busy[pipe]
                    try:
                        done[place] = worker.pipe.recv()
                        idle.append(worker)
                    except (EOFError, OSError):
                        done[place] = lost(items[place])
                        worker.end()
                    del busy[pipe]
            yield done.pop(wanted)
    finally:
        for worker in (*idle, *(worker for worker, _ in busy.values())):
            worker.end()


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        context = get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, work), daemon=True)
        self._process.start()
        theirs.close()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: Connection, work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends its workers.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from labelcheck.intake.artwork import recognition

    recognition.threads = 1
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(work(pipe.recv()))


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
