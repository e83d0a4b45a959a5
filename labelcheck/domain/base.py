"""What all domain types have in common."""

import hashlib

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def digest(self) -> str:
        """A SHA-256 of the content. Defaults are left out, so that adding a field changes no hash."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()
