"""Reading SPMF's text format for sequences: -1 ends an itemset, and -2 a sequence."""

import re
from pathlib import Path

import numpy as np

from ontoenrich.mining.sequences import Database, Sequences
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes

COMMENT = re.compile(r"^[#%@].*", re.MULTILINE)
ITEM_NAME = re.compile(r"^@ITEM=([0-9]{1,18})=(.*)", re.MULTILINE)
BAD_LINE = re.compile(r"^(?![ \t]*+(?:(?:(?:[0-9]{1,18}+|-1)[ \t]++)*+-2[ \t]*+)?$)", re.MULTILINE)
OPENING = re.compile(rb"@CONVERTED_FROM_TEXT|(?:[#%@].*\n)*+(?:[0-9]+ +)+-1 ")


def is_spmf(path: PathLike) -> bool:
    """SPMF's own data sets are called .txt, so such a file is known by its first line."""
    file = Path(path)
    if file.suffix.lower() == ".txt" and file.is_file():
        return bool(OPENING.match(read_bytes(file)))
    return file.suffix.lower() == ".spmf"


def read_spmf(path: PathLike) -> Database:
    text = _text(path)
    body = COMMENT.sub("", text)
    if bad := BAD_LINE.search(body):
        line = body.count("\n", 0, bad.start()) + 1
        raise OntoenrichError(f'{path}: line {line} is not a sequence such as "1 2 -1 3 -1 -2"')
    if not body.strip():
        raise OntoenrichError(f"{path}: holds no sequences")
    values = np.fromstring(body, np.int64, sep=" ")
    is_item = values >= 0
    time, unit = np.cumsum(~is_item, dtype=np.int32), np.cumsum(values == -2, dtype=np.int32)
    numbers, item = np.unique(values[is_item], return_inverse=True)
    glossary = {int(number): name.strip() for number, name in ITEM_NAME.findall(text)}
    names = [glossary.get(number, number) for number in numbers.tolist()]
    return Database(Sequences.of(item, time[is_item], unit[is_item]), int(unit[-1]), names, numbers.tolist())


def _text(path: PathLike) -> str:
    data = read_bytes(path)
    if not data.translate(None, b"0123456789- \n"):  # Bare numbers, as programs write them.
        return data.decode()
    from ontoenrich.corpus.decoding import decode  # It takes as long to start as many files take to mine.

    try:
        return decode(data)
    except ValueError as error:
        raise OntoenrichError(f"{path}: {error}") from error
