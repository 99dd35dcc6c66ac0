"""How much input is too much."""

import gzip
import io
import zipfile

MB = 1_000_000
LARGEST_FILE = 1000 * MB
ARCHIVE_DEPTH = 3
EXPANSION = 200  # Text shrinks to a tenth at best, and markup to a fiftieth.
FREE_EXPANSION = 50 * MB


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise ValueError(f"is larger than the limit of {LARGEST_FILE // MB} MB; split it")


class Allowance:
    """What one file may expand to, with all the archives inside it."""

    def __init__(self, size: int) -> None:
        self._limit = self._left = max(FREE_EXPANSION, min(EXPANSION * size, 4 * LARGEST_FILE))

    def open_zip(self, data: bytes) -> zipfile.ZipFile:
        archive = zipfile.ZipFile(io.BytesIO(data))
        self._spend(sum(member.file_size for member in archive.infolist()))  # Reading stops at these sizes.
        return archive

    def gunzip(self, data: bytes) -> bytes:
        expanded = io.BytesIO()
        with gzip.open(io.BytesIO(data)) as file:
            while block := file.read(MB):
                self._spend(expanded.write(block))
                check_size(expanded.tell())
        return expanded.getvalue()

    def _spend(self, size: int) -> None:
        if size > self._left:
            raise ValueError(
                f"expands past the limit of {self._limit // MB} MB for its size; unpack it first"
            )
        self._left -= size
