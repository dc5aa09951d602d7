"""The entities that every client writes and reads; ../README.md describes the file."""

import json
from pathlib import Path

_FIXTURE = json.loads((Path(__file__).parent.parent / "fixture.json").read_text(encoding="utf-8"))

WRITERS = _FIXTURE["clients"]
AWKWARD_KEYS = [entity for entity in _FIXTURE["entities"] if entity["partitionKey"] != "types"]


def fixture_table(writer):
    return f"Fixture{writer}"


def written_by(writer):
    return [entity for entity in _FIXTURE["entities"] if writer not in entity.get("notWrittenBy", {})]
