"""Tables in a PDF that have short heads beside prose, as glossaries do.

Programs draw a table cell by cell, so the order of drawing shows the cells, however they are aligned.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ontoenrich.corpus.formats.layout import Line

Cell = list[Line]
LONGEST_HEAD, SHORTEST_PROSE = 80, 36  # Characters.
HEAD_SHARE = 0.6  # Of the prose's length. Two columns of prose have about the same.
FULL_LINE = 0.85  # Of its cell's width.
LARGER_TYPE = 1.15
LEAST_SPACING, MOST_SPACING = 0.5, 1.7  # Of a cell's lines, in type sizes.


@dataclass
class Row:
    cells: list[Cell]
    head: Cell
    prose: Cell

    def lines_up_with(self, other: "Row") -> bool:
        return max(map(_right, (self.head, other.head))) < min(map(_left, (self.prose, other.prose)))

    def lines(self) -> list[Line]:
        """As one paragraph that opens with the head. The other cells come after it."""
        left, width = _left(self.head), _right(self.prose) - _left(self.prose)
        lines = [
            replace(
                one,
                left=left,
                lead=0,
                style="",
                wraps=one.text[-1] != "." or one.right - one.left > FULL_LINE * width,
            )
            for one in self.prose
        ]
        head = _text(self.head).replace("- ", "-")
        lines[0] = replace(lines[0], text=f"{head} {lines[0].text}", lead=len(head), style="term")
        lines[-1].wraps = False
        lines[-1].aside = " ".join(_text(cell) for cell in self.cells if cell not in (self.head, self.prose))
        return lines


def with_side_heads(lines: list[Line]) -> list[Line]:
    """`lines` are in the order of drawing."""
    tables: list[list[Row]] = [[]]
    for cells in _rows(lines):
        row = _headed(cells)
        if not (row and tables[-1] and row.lines_up_with(tables[-1][-1])):
            tables.append([])
        if row:
            tables[-1].append(row)
    rows = [row for table in tables if _holds_prose(table) for row in table]
    moved = {id(line) for row in rows for cell in row.cells for line in cell}
    return [line for line in lines if id(line) not in moved] + [line for row in rows for line in row.lines()]


def _rows(lines: list[Line]) -> Iterator[list[Cell]]:
    """Any other text comes as a row of one cell."""
    row: list[Cell] = []
    for line in lines:
        cell = row[-1] if row else []
        if cell and _is_below(line, cell[-1]) and (len(row) < 2 or line.left > _right(row[-2])):
            cell.append(line)
            continue
        # The first cell may so far include the text above the table.
        beside = [one for one in cell if one.top > line.top - 2 * line.size or len(row) > 1]
        while (
            len(row) == 1
            and beside
            and (_right(beside) > line.left or beside[0].size > LARGER_TYPE * line.size)
        ):
            del beside[0]
        if beside and _right(beside) < line.left and line.top < beside[-1].top + 2 * line.size:
            if len(beside) < len(cell):
                yield [cell[: -len(beside)]]
            row[-1:] = [beside, [line]]
        else:
            if row:
                yield row
            row = [[line]]
    if row:
        yield row


def _is_below(line: Line, last: Line) -> bool:
    overlaps = line.left < last.right and last.left < line.right
    return overlaps and LEAST_SPACING * last.size < line.top - last.top < MOST_SPACING * last.size


def _headed(cells: list[Cell]) -> Row | None:
    worded = [cell for cell in cells if any(map(str.isalpha, _text(cell)))]
    if len(worded) < 2 or len(_text(worded[0])) > LONGEST_HEAD:
        return None
    return Row(cells, worded[0], max(worded[1:], key=lambda cell: len(_text(cell))))


def _holds_prose(table: list[Row]) -> bool:
    heads, prose = [len(_text(row.head)) for row in table], [len(_text(row.prose)) for row in table]
    return len(table) > 1 and sum(heads) < HEAD_SHARE * sum(prose) and max(prose) >= SHORTEST_PROSE


def _text(cell: Cell) -> str:
    return " ".join(line.text for line in cell)


def _left(cell: Cell) -> float:
    return min(line.left for line in cell)


def _right(cell: Cell) -> float:
    return max(line.right for line in cell)
