"""What a name says that its thing is a kind of."""

from ontoenrich.languages.grammar import Grammar


def broader_names(grammar: Grammar, key: str) -> list[str]:
    """The keys of the shorter names with the same head, longest first: "flood" for "flash flood"."""
    words = key.split()
    head = grammar.head(words)
    spans = [(first, stop) for first in range(head + 1) for stop in range(head + 1, len(words) + 1)]
    return [" ".join(words[a:b]) for a, b in sorted(spans, key=lambda span: span[0] - span[1])][1:]
