"""One call to a model provider."""

from labelcheck.domain.base import Frozen


class Usage(Frozen):
    """Tokens as the provider counted them, each in exactly one field."""

    fresh: int = 0
    cached: int = 0
    written: int = 0
    output: int = 0

    @property
    def input(self) -> int:
        return self.fresh + self.cached + self.written


class Call(Frozen):
    seconds: float
    parts: dict[str, int]
    """The prompt's parts, with their sizes in characters."""
    usage: Usage | None = None
    reply: str | None = None
    failure: str | None = None
