"""Join the markup, the style, the scripts and the data into one file."""

import base64
import hashlib
import html
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec

from ontoenrich.model.outputs import REPORT, own_output
from ontoenrich.review.report.content import Reviewed, content

STATE = "dom", "run", "records", "standing", "deciding", "wording"
DETAILS = "hierarchy", "graph", "picker", "forms", "detail"
SCRIPTS = *STATE, *DETAILS, "filters", "outline", "list", "dialogs", "main"
SEAL_START = b"<!-- sha256 "


def page(reviewed: Reviewed) -> bytes:
    data = content(reviewed)
    ontology = data["download"]["ontology"]
    style = _asset("style.css")
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in SCRIPTS)
    filled = Template(_asset("page.html")).substitute(
        title=html.escape(f"Suggestions for {(ontology and ontology['name']) or 'a new ontology'}"),
        # The browser runs our script alone and fetches nothing, whatever the data holds.
        policy=f"default-src 'none'; base-uri 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
        style=style,
        script=script,
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )
    return filled.encode() + _seal(filled.encode())


def is_untouched_report(path: Path) -> bool:
    """A page ends in a checksum of itself. One of format 1 has none."""
    data = path.read_bytes()
    body, start, rest = data.rpartition(SEAL_START)
    return own_output(data) == REPORT and (not start or start + rest == _seal(body))


def _seal(body: bytes) -> bytes:
    return SEAL_START + hashlib.sha256(body).hexdigest().encode() + b" -->\n"


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
