"""The readers by name."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from labelcheck.errors import LabelcheckError
from labelcheck.reading.floors import Diff, Keyword, Lenient, Modal
from labelcheck.reading.reader import Reader


class Offer(NamedTuple):
    make: Callable[[], Reader]
    summary: str
    yardstick: bool = False
    paid: bool = False


def _deferred(module: str, name: str) -> Callable[[], Reader]:
    """A reader whose heavy imports wait until it is asked for."""

    def make() -> Reader:
        reader: Reader = getattr(import_module(f"labelcheck.reading.{module}"), name)()
        return reader

    return make


READERS = {
    "modal": Offer(Modal, "Answers that all is well without reading the proof.", yardstick=True),
    "lenient": Offer(Lenient, "Passes every rewording.", yardstick=True),
    "diff": Offer(Diff, "Holds every rewording."),
    "keyword": Offer(Keyword, "Passes a rewording when its key words match, synonyms allowed."),
    "model-lean": Offer(
        _deferred("models.readers", "Lean"), "Asks a language model about reworded lines only.", paid=True
    ),
    "model": Offer(
        _deferred("models.readers", "Whole"), "Sends a language model the whole packet.", paid=True
    ),
}
FLOORS = ("modal", "diff", "lenient", "keyword")


def get_reader(reader: str | Reader | None = None) -> Reader:
    """The reader of that name, or the default one."""
    if isinstance(reader, Reader):
        return reader
    name = (reader or "keyword").lower()
    if name not in READERS:
        raise LabelcheckError(f"There is no reader called {reader!r}. Choose from: {', '.join(READERS)}.")
    return READERS[name].make()
