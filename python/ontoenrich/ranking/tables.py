"""The weights that ship, one JSON file for each table. Each names the command that fits it, or is BY_HAND."""

import functools
import json
from pathlib import Path
from typing import Any

from ontoenrich import cache

BY_HAND = "set by hand"
SHIPPED = Path(__file__).with_name("weights")
folder = SHIPPED  # Benchmarks point this at weights that were fitted without the task at hand.


def load(name: str) -> Any:
    return _read(folder / f"{name}.json")


def stamp() -> str:
    return cache.digest(path.read_bytes() for path in sorted(folder.glob("*.json")))


def save(name: str, table: dict[str, Any], made_by: str) -> None:
    """One line for each entry of the table and of its mappings, so that a diff shows what moved."""

    def lines(entries: dict[str, Any], margin: str) -> str:
        def value(one: Any) -> str:
            nested = isinstance(one, dict) and not margin
            return lines(one, " ") if nested else json.dumps(one, separators=(",", ":"))

        body = ",\n".join(f"{margin} {json.dumps(key)}: {value(one)}" for key, one in entries.items())
        return f"{{\n{body}\n{margin}}}"

    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(lines({"made by": made_by} | table, "") + "\n", encoding="utf-8")
    _read.cache_clear()


@functools.cache
def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())
