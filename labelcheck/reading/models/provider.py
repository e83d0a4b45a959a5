"""Make one call through a provider's SDK, and record what came of it."""

import re
import time
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import httpx2

from labelcheck.domain.call import Call, Usage
from labelcheck.errors import Halt
from labelcheck.reading.models.allowance import take_one_call
from labelcheck.reading.models.prompts import Prompt
from labelcheck.reading.models.settings import Settings

REFUSED = "the model refused"
CUT_SHORT = "the reply was cut short"
_LONGEST_WAIT = 30


class Response(NamedTuple):
    text: str | None
    usage: Usage | None
    failure: str | None


class Provider(ABC):
    def __init__(self, settings: Settings, transport: httpx2.BaseTransport | None) -> None:
        self.settings = settings
        self._client_options: dict[str, Any] = {
            # Both are explicit, or the SDKs would look for their own in the environment and on disk.
            "api_key": settings.key or "none",
            "base_url": settings.address,
            "timeout": settings.timeout,
            "max_retries": settings.retries,
            "http_client": httpx2.Client(transport=transport, event_hooks={"response": [_bound_the_wait]}),
        }

    @abstractmethod
    def _send(self, prompt: Prompt) -> Response: ...

    def call(self, prompt: Prompt) -> Call:
        """A failure is returned in the record. Only what would fail every later call too is raised."""
        if self.settings.max_calls_per_day is not None:
            take_one_call(self.settings.max_calls_per_day)
        started = time.perf_counter()
        try:
            response = self._send(prompt)
        except (
            Exception
        ) as error:  # A compatible server can answer with anything, and the SDKs do not validate.
            if getattr(error, "status_code", None) in (401, 403):
                raise Halt(f"{self.settings.host} refused the API key. Check LABELCHECK_API_KEY.") from None
            cause = self._without_key(f"{type(error).__name__}: {error}")
            response = Response(None, None, f"the call failed ({cause[:300]})")
        return Call(
            seconds=round(time.perf_counter() - started, 3),
            parts={name: len(text) for name, text in prompt.parts.items()},
            usage=response.usage,
            reply=response.text and self._without_key(response.text),
            failure=response.failure,
        )

    def _without_key(self, text: str) -> str:
        key = self.settings.key
        # A stand-in such as "x", for a local server, is no secret, and replacing it would wreck the text.
        return text.replace(key, "[API key]") if key and len(key) >= 8 else text


def _bound_the_wait(response: httpx2.Response) -> None:
    """Anthropic's SDK sleeps for as long as Retry-After says. Without the header, it backs off briefly."""
    for header, most in (("retry-after", _LONGEST_WAIT), ("retry-after-ms", _LONGEST_WAIT * 1000)):
        wait = response.headers.get(header, "0")
        if not re.fullmatch(r"\d+(\.\d+)?", wait) or float(wait) > most:
            del response.headers[header]
