"""What documents and ontologies share when their bytes are not valid UTF-8."""


def refuse_mixture(data: bytes) -> None:
    """No one encoding reads such a file, and a code page would garble all its valid accents."""
    text = data.decode("utf-8", "replace")
    strays = text.count("\ufffd")
    if 0 < strays <= 3 * (len(text) - len(text.encode("ascii", "ignore")) - strays):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise ValueError(
            f"line {line}: mixes UTF-8 with another encoding; retype the character that is not UTF-8"
        )
