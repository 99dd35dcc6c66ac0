"""From bytes to text."""

import chardet

# Left to choose among all it knows, a detector reads a short list with one accent as Icelandic.
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1251",
    "mac-roman",
]


def decode(data: bytes) -> str:
    """The text, with "\\n" ending its lines."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError("is not text")
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")
