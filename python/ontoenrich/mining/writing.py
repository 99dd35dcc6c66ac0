"""Writing millions of patterns: each line is pasted together from a table of pieces."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling.kernels import kernel
from ontoenrich.mining.layout import offsets
from ontoenrich.mining.sequences import Database, Ints
from ontoenrich.mining.threads import THREADS, in_order
from ontoenrich.model.files import PathLike, replacing
from ontoenrich.model.progress import progress

Block = Callable[[], tuple[Ints, Ints]]  # Gives rows of steps with their supports.


def write_patterns(path: PathLike, database: Database, blocks: Iterable[Block], total: int) -> None:
    names = [" ".join(str(name).split()) for name in database.names]
    supports = range(database.sequences.item_supports().max(initial=0) + 1)
    if Path(path).suffix.lower() == ".tsv":
        header = "pattern\tsupport\tfrequency\n"
        pieces = [joint + name for name in names for joint in (", ", ") (")] + [f"({name}" for name in names]
        pieces += [f")\t{support}\t{support / database.size:.6g}\n" for support in supports]
    else:
        header, numbers = "", database.numbers
        if numbers is None:
            numbers = range(1, len(names) + 1)
            header = "@CONVERTED_FROM_TEXT\n" + "".join(f"@ITEM={n}={names[n - 1]}\n" for n in numbers)
        pieces = [f"{joint}{n}" for n in numbers for joint in (" ", " -1 ")] + [str(n) for n in numbers]
        pieces += [f" -1 #SUP: {support}\n" for support in supports]
    encoded = [piece.encode() for piece in pieces]
    table, sizes = np.frombuffer(b"".join(encoded), np.uint8), np.array(list(map(len, encoded)))
    starts, done = offsets(sizes), 0

    def lines_of(block: Block) -> tuple[int, NDArray[np.uint8]]:
        steps, support = block()
        lines = np.column_stack([steps, support + 3 * len(names)])
        lines[:, 0] = (steps[:, 0] >> 1) + 2 * len(names)
        text = np.empty(lines.size * sizes.max(), np.uint8)
        return len(lines), text[: _paste(lines.ravel(), table, starts, text)]

    with replacing(path) as draft, draft.open("wb") as file, ThreadPoolExecutor(THREADS) as pool:
        file.write(header.encode())
        for count, text in in_order(pool, lines_of, blocks):
            progress("Writing patterns", done, total)
            file.write(text.data)
            done += count


@kernel
def _paste(pieces: Ints, table: NDArray[np.uint8], starts: Ints, text: NDArray[np.uint8]) -> int:
    size = 0
    for index in range(len(pieces)):
        for byte in range(starts[pieces[index]], starts[pieces[index] + 1]):
            text[np.uintp(size)] = table[np.uintp(byte)]
            size += 1
    return size
