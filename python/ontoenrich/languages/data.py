"""The languages' data files. A folder here that holds a words.toml is a language, named by its code."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent
DEFAULT_LANGUAGE = "en"  # That of untagged labels, and of text that gives no sign of another.
# The default comes first, and so wins a tie.
WITH_FOLDER = sorted(
    (path.parent.name for path in ROOT.glob("*/words.toml")),
    key=lambda code: (code != DEFAULT_LANGUAGE, code),
)


@functools.cache
def table(path: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / path).read_text(encoding="utf-8"))


def entries(text: str) -> list[str]:
    """A list is written as one string, with commas between its words or phrases."""
    return [" ".join(entry.split()) for entry in text.split(",") if entry.strip()]


def pairs(text: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in entries(text))


@functools.cache
def word_list(code: str, name: str) -> frozenset[str]:
    """A list from a language's words.toml. It is empty if only other languages have it."""
    lists = {one: table(f"{one}/words.toml") for one in WITH_FOLDER}
    if not any(name in own for own in lists.values()):
        raise KeyError(f"no language has a word list named {name}")
    return frozenset(entries(lists.get(code, {}).get(name, "")))


def word_pairs(code: str, name: str) -> dict[str, str]:
    return pairs(table(f"{code}/words.toml")[name])


def listed_in_order(name: str) -> tuple[str, ...]:
    """As `in_any_language`, for a list whose earlier entries are preferred."""
    listed = [entry for code in WITH_FOLDER for entry in entries(table(f"{code}/words.toml").get(name, ""))]
    return tuple(sorted(in_any_language(name), key=listed.index))


def in_any_language(name: str) -> frozenset[str]:
    """All languages' lists of this name, for text whose language is not yet known."""
    return frozenset[str]().union(*(word_list(code, name) for code in WITH_FOLDER))


def any_word(name: str) -> str:
    """A regular expression for the words of `in_any_language`, the longest first."""
    words = sorted(in_any_language(name), key=lambda word: (-len(word), word))
    return "|".join(re.escape(word).replace("'", "['’]") for word in words)
