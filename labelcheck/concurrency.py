"""Make a few calls at a time without losing one that was already paid for."""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def for_each(
    items: Iterable[Item], work: Callable[[Item], Outcome], keep: Callable[[Outcome], None], at_once: int
) -> None:
    """Hand each outcome to `keep` as it comes. After an error or Ctrl-C, work under way is finished and kept."""
    if at_once == 1:
        for item in items:
            keep(work(item))
        return
    running: set[Future[Outcome]] = set()

    def collect(until: int) -> None:
        while len(running) > until:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                running.remove(future)
                keep(future.result())

    with ThreadPoolExecutor(at_once) as pool:
        try:
            for item in items:
                running.add(pool.submit(work, item))
                collect(at_once - 1)
            collect(0)
        finally:
            for future in running:
                if future.exception() is None:
                    keep(future.result())
