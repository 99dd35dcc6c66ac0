"""The order in which a page's lines are read."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from ontoenrich.corpus.formats.furniture import PAGE_NUMBER, PROOF_HEAD, without_digits
from ontoenrich.corpus.paragraphs import Style

SHORTEST_COLUMN_LINE = 18  # Characters. Cells of a table are mostly shorter.
CLAUSE_NUMBER = re.compile(r"\d+(\.\d+)+")
OVERHANG = 1.5  # Points by which a letter may start left of its column.
HEAD_LINES = 4  # How many rows a running head may have.
STAMPED_PAGES = 0.4  # A line at one height on this share of the pages is a stamp.
WIDE_GAP = 1.5  # In type sizes: below a running head, or between cells.
RAGGED_EDGE = 0.2  # The share of its column that a full line may leave empty.


@dataclass(slots=True)
class Line:
    """In points from the left and the top. `is_full` says that it reaches the right edge of its column.

    Its first `lead` characters are set in `style`.
    """

    text: str
    left: float
    right: float
    top: float
    size: float
    is_full: bool = False
    lead: int = 0
    style: Style = ""
    wraps: bool = False  # Its cell is known to go on in the next line.
    aside: str = ""  # The other cells of its row.

    @property
    def middle(self) -> float:
        return self.top + self.size / 2

    @property
    def is_all_lead(self) -> bool:
        """Whether it is all in its opening style, or has no letters yet, as a bullet."""
        return not any(map(str.isalpha, self.text[self.lead :]))

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.middle - other.middle) < max(self.size, other.size) / 2

    def extend(self, other: "Line", space: str = " ") -> None:
        if len(other.text) > len(self.text):  # A bullet or a symbol does not set the size.
            self.top, self.size = other.top, other.size
        if (
            other.lead
            and self.is_all_lead
            and (other.style == self.style or not any(map(str.isalpha, self.text)))
        ):
            self.lead, self.style = len(self.text + space) + other.lead, other.style
        elif not any(map(str.isalpha, self.text)) and any(map(str.isalpha, other.text)):
            self.lead, self.style = 0, ""
        self.text += space + other.text
        self.right = max(self.right, other.right)


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and lines that other pages have at the same height.

    A few pages are enough for a line at the top or the bottom. A stamp or a side tab must be on most.
    """
    outer = [{id(line): _signature(line) for line in _outer_lines(lines)} for lines in pages]
    on_pages = defaultdict(set)
    for page, signatures in enumerate(outer):
        for shape, height in signatures.values():
            for near in (-1, 0, 1):
                on_pages[shape, height + near].add(page)
    anywhere = Counter(signature for lines in pages for signature in set(map(_signature, lines)))
    enough = 2 if len(pages) <= 6 else 3

    def is_running(line: Line, page: int) -> bool:
        shape, height = _signature(line)
        if id(line) in outer[page] and not CLAUSE_NUMBER.fullmatch(line.text):
            others = on_pages[shape, height]
            is_repeated = len(others) >= enough and any(page + step in others for step in (-2, -1, 1, 2))
            if is_repeated or (PAGE_NUMBER.fullmatch(shape) and not (line.lead and line.text.isupper())):
                return True
        is_stamp = anywhere[shape, height] > max(3, STAMPED_PAGES * len(pages)) and any(
            map(str.isalpha, shape)
        )
        return is_stamp or bool(PROOF_HEAD.search(shape))

    return [[line for line in lines if not is_running(line, page)] for page, lines in enumerate(pages)]


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Column by column, between the lines that span the columns."""
    gutter = _gutter(lines)
    if gutter is None:
        return _rows(lines)
    spanning = _rows([line for line in lines if line.left < gutter < line.right])
    heights = [line.middle for line in spanning]
    bands: list[tuple[list[Line], list[Line]]] = [([], []) for _ in range(len(spanning) + 1)]
    for line in lines:
        if not line.left < gutter < line.right:
            bands[bisect_left(heights, line.middle)][line.left >= gutter].append(line)
    ordered = []
    for number, (left, right) in enumerate(bands):
        ordered += [*in_reading_order(left), *in_reading_order(right), *spanning[number : number + 1]]
    return ordered


def _signature(line: Line) -> tuple[str, int]:
    return without_digits(line.text), round(line.top / 5)


def _outer_lines(lines: list[Line]) -> list[Line]:
    """The first and last rows, where a gap sets them off from the body."""
    found = []
    for sign in (1, -1):
        ordered = sorted(lines, key=lambda line: sign * line.middle)
        rows = 0
        for at, (line, following) in enumerate(pairwise(ordered), 1):
            rows += not line.is_level_with(following)
            if rows > HEAD_LINES:
                break
            if abs(following.middle - line.middle) > WIDE_GAP * following.size:
                found += ordered[:at]
    return found


def _gutter(lines: list[Line]) -> float | None:
    """The vertical that has the most prose on both sides and crosses the least."""
    prose = [line for line in lines if len(line.text) >= SHORTEST_COLUMN_LINE]
    lefts, rights = sorted(line.left for line in prose), sorted(line.right for line in prose)

    def merit(x: float) -> float:
        before, after = bisect_right(rights, x), len(prose) - bisect_left(lefts, x)
        return min(before, after) - (len(prose) - before - after) / 4 if min(before, after) > 1 else 0

    best = max(lefts, key=merit, default=0)
    return best - OVERHANG if merit(best - OVERHANG) > 0 else None


def _rows(lines: list[Line]) -> list[Line]:
    levels: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.middle):
        if levels and levels[-1][-1].is_level_with(line):
            levels[-1].append(line)
        else:
            levels.append([line])
    rows, tabular = [], []
    for level in levels:
        level.sort(key=lambda line: line.left)
        tabular.append(sum(b.left - a.right > WIDE_GAP * a.size for a, b in pairwise(level)) > 1)
        row, *rest = level
        for line in rest:
            row.extend(line)
        rows.append(row)
    edge = median(sorted(row.right for row in rows)[len(rows) // 2 :] or [0])
    for row, has_cells in zip(rows, tabular, strict=True):
        reaches_edge = edge - row.right < RAGGED_EDGE * (edge - row.left)
        row.is_full = reaches_edge and len(row.text) >= SHORTEST_COLUMN_LINE and not has_cells
    return rows
