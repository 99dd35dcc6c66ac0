"""The words of Turtle, functional syntax and Manchester syntax, which spell most things alike."""

import re
from collections.abc import Mapping

STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
IRI = r'<[^<>"\s]*+>'
COMMENT = r"#[^\r\n]*+"
TURTLE_STRING = "|".join(
    [
        r'"""[^"\\]*+(?:(?:\\.|"(?!""))[^"\\]*+)*+"""',
        r"'''[^'\\]*+(?:(?:\\.|'(?!''))[^'\\]*+)*+'''",
        STRING,
        r"'[^'\\]*+(?:\\.[^'\\]*+)*+'",
    ]
)
OWL_TOKEN = re.compile(rf'{STRING}|{IRI}|{COMMENT}|[()\[\]{{}},=]|[^\s()\[\]{{}},="<#]+|<', re.DOTALL)


def owl_tokens(text: str) -> list[re.Match[str]]:
    """The tokens of functional or Manchester syntax, without comments."""
    return [token for token in OWL_TOKEN.finditer(text, text.startswith("\ufeff")) if token[0][0] != "#"]


def expand(token: str, prefixes: Mapping[str, str]) -> str:
    """The IRI that `<iri>`, `prefix:name` or a bare name stands for."""
    if token.startswith("<"):
        return token[1:-1]
    prefix, name = token.split(":", 1) if ":" in token else ("", token)
    return prefixes[prefix] + name.replace("\\", "") if prefix in prefixes else token
