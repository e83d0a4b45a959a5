"""The published reference run, of which only totals are known."""

from labelcheck.domain.base import Frozen
from labelcheck.domain.call import Usage
from labelcheck.resources import data_file

PUBLISHED = "published"


class PublishedScores(Frozen):
    lines: int
    proofs: int
    caught: int | None = None
    held: int | None = None


class PublishedRun(Frozen):
    name: str
    source: str
    packets: int
    lines: int
    changes: int
    harmless: int
    tokens: Usage
    readers: dict[str, PublishedScores]


def published_run() -> PublishedRun:
    return PublishedRun.model_validate(data_file("published-run"))
