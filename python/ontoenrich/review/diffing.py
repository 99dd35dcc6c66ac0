"""The unified diff between a file and the same file with insertions."""

import difflib
from collections.abc import Iterator
from itertools import groupby

CONTEXT = 3


def unified_diff(old_text: str, new_text: str, name: str) -> str:
    old, new = (text.removesuffix("\n").split("\n") for text in (old_text, new_text))
    if old == new:
        return ""
    # difflib finds false deletions among an ontology's repeated lines. It is for lines that were added to.
    marked = _with_insertions_marked(old, new)
    lines = (
        difflib.unified_diff(old, new, name, name, lineterm="") if marked is None else _hunks(marked, name)
    )
    return "".join(f"{line}\n" for line in lines)


def _with_insertions_marked(old: list[str], new: list[str]) -> list[str] | None:
    marked, kept = [], 0
    for line in new:
        is_old = kept < len(old) and line == old[kept]
        marked.append(f" {line}" if is_old else f"+{line}")
        kept += is_old
    return marked if kept == len(old) else None


def _hunks(marked: list[str], name: str) -> Iterator[str]:
    added = [at for at, line in enumerate(marked) if line[0] == "+"]
    shown = {near for at in added for near in range(at - CONTEXT, at + CONTEXT + 1)}
    yield from (f"--- {name}", f"+++ {name}")
    old_line = new_line = 1
    for is_shown, numbered in groupby(enumerate(marked), key=lambda pair: pair[0] in shown):
        lines = [line for _, line in numbered]
        kept = sum(line[0] == " " for line in lines)
        if is_shown:
            yield f"@@ -{old_line},{kept} +{new_line},{len(lines)} @@"
            yield from lines
        old_line, new_line = old_line + kept, new_line + len(lines)
