"""A hash of everything that decides a reading, so that a run can say which readers it ran."""

import hashlib
from functools import cache
from pathlib import Path

from labelcheck.resources import bundled


@cache
def fingerprint() -> str:
    package = Path(__file__).parent.parent
    sources = [(package / "reading", "*.py"), (package / "wording", "*.py")]
    sources += [(bundled("data", "words"), "*.toml"), (bundled("data", "prompts"), "*.toml")]
    total = hashlib.sha256()
    for folder, pattern in sources:
        for path in sorted(folder.rglob(pattern), key=Path.as_posix):
            total.update(path.read_bytes())
    return total.hexdigest()
