"""Chat Completions: OpenAI, and any compatible server."""

from functools import cached_property
from typing import Any

import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletionContentPartTextParam

from labelcheck.domain.call import Usage
from labelcheck.reading.models.prompts import Prompt
from labelcheck.reading.models.provider import CUT_SHORT, REFUSED, Provider, Response


class OpenAIProvider(Provider):
    @cached_property
    def _client(self) -> openai.OpenAI:
        return openai.OpenAI(**self._client_options)

    def _send(self, prompt: Prompt) -> Response:
        prefix: ChatCompletionContentPartTextParam = {"type": "text", "text": prompt.prefix}
        if self.settings.cache_marks:
            prefix["prompt_cache_breakpoint"] = {"mode": "explicit"}
        schema: dict[str, Any] = prompt.reply.model_json_schema()
        completion = self._client.chat.completions.create(
            model=self.settings.model or "",
            messages=[{"role": "system", "content": [prefix]}, {"role": "user", "content": prompt.message}],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            },
            max_completion_tokens=self.settings.max_output_tokens,
            reasoning_effort="none" if self.settings.reasoning == "off" else openai.omit,
            # Otherwise the packet, which never recurs, would be written to the cache at a premium too.
            prompt_cache_options={"mode": "explicit"} if self.settings.cache_marks else openai.omit,
        )
        usage = _usage(completion.usage) if completion.usage else None
        if not completion.choices:
            return Response(None, usage, "the reply was empty")
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Response(choice.message.refusal or choice.message.content, usage, REFUSED)
        return Response(
            choice.message.content, usage, CUT_SHORT if choice.finish_reason == "length" else None
        )


def _usage(counted: CompletionUsage) -> Usage:
    details = counted.prompt_tokens_details
    cached, written = (details.cached_tokens or 0, details.cache_write_tokens or 0) if details else (0, 0)
    fresh = max(0, counted.prompt_tokens - cached - written)
    return Usage(fresh=fresh, cached=cached, written=written, output=counted.completion_tokens)
