"""Anthropic's Messages."""

from functools import cached_property

import anthropic
from anthropic.types import TextBlockParam

from labelcheck.domain.call import Usage
from labelcheck.reading.models.prompts import Prompt
from labelcheck.reading.models.provider import CUT_SHORT, REFUSED, Provider, Response

_FAILURES = {
    "max_tokens": CUT_SHORT,
    "model_context_window_exceeded": CUT_SHORT,
    "refusal": REFUSED,
    "schema_enforcement_failed": "the reply was malformed (it broke the schema)",
}


class AnthropicProvider(Provider):
    @cached_property
    def _client(self) -> anthropic.Anthropic:
        return anthropic.Anthropic(**self._client_options)

    def _send(self, prompt: Prompt) -> Response:
        prefix: TextBlockParam = {"type": "text", "text": prompt.prefix}
        if self.settings.cache_marks:
            prefix["cache_control"] = {"type": "ephemeral"}
        message = self._client.messages.create(
            model=self.settings.model or "",
            system=[prefix],
            messages=[{"role": "user", "content": prompt.message}],
            output_config={
                "format": {"type": "json_schema", "schema": anthropic.transform_schema(prompt.reply)}
            },
            max_tokens=self.settings.max_output_tokens,
            thinking={"type": "disabled"} if self.settings.reasoning == "off" else anthropic.omit,
        )
        usage = Usage(
            fresh=message.usage.input_tokens,
            cached=message.usage.cache_read_input_tokens or 0,
            written=message.usage.cache_creation_input_tokens or 0,
            output=message.usage.output_tokens,
        )
        text = "".join(block.text for block in message.content if block.type == "text")
        return Response(text, usage, _FAILURES.get(message.stop_reason or ""))
