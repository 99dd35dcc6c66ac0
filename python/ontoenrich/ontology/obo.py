"""The grammar of OBO text. Lenient, since real files break the specification."""

import re

from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.obo_ids import OboIds

STANZA = re.compile(r"\n[ \t]*\[(\w+)\][ \t]*(?:![^\r\n]*)?(?=\r?\n|\Z)")
CLAUSE = re.compile(r"\n[ \t]*([\w-]+):[ \t]*([^\r\n]*)")
QUOTED = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)"')
_BEFORE_TRAILER = re.compile(r"(?:[^\\!{]++|\\.?|(?<=\S)!|\{(?![^\s={}]+\s*=))*+")
_STRAY_LINE = re.compile(r"\n[ \t]*+(?![\w-]++:|[!\r\n]|\[\w+\]|\Z)")
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}

STANZA_TYPES = {"Term": v.OWL_CLASS, "Typedef": v.OBJECT_PROPERTY, "Instance": v.NAMED_INDIVIDUAL}
TEXT_TAGS = {
    "name": v.RDFS_LABEL,
    "namespace": v.OBO_NAMESPACE,
    "alt_id": v.OBO_IN_OWL + "hasAlternativeId",
    "comment": v.RDFS_COMMENT,
    "consider": v.OBO_IN_OWL + "consider",
    "created_by": v.OBO_IN_OWL + "created_by",
    "creation_date": v.OBO_IN_OWL + "creation_date",
}
QUALIFIERS = {"xref": v.OBO_XREF, "comment": v.RDFS_COMMENT, "name": v.RDFS_LABEL}
SYNONYM_TYPE_PROPERTY = v.OBO_IN_OWL + "SynonymTypeProperty"


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text) if "\\" in text else text


def unquoted(value: str) -> str:
    """A value without its trailing qualifiers and comment."""
    if "!" in value or "{" in value:
        value = value[: _BEFORE_TRAILER.match(value).end()]  # type: ignore[union-attr]
    return unescape(value.strip(" \t"))


def identifiers(value: str) -> list[str]:
    return unescape(value.partition("!")[0].partition("{")[0]).split()


class OboFile:
    """A file cut into its header and stanzas, with the meaning of its identifiers."""

    def __init__(self, text: str) -> None:
        if "\r" in text and "\n" not in text:
            raise SyntaxError(
                "its lines end in a carriage return alone; save it with Unix or Windows line ends"
            )
        text = "\n" + text.removeprefix("\ufeff")
        if stray := _STRAY_LINE.search(text):
            line = text.count("\n", 0, stray.end())
            raise SyntaxError(f"line {line} is not of the form 'tag: value'")
        head, *rest = STANZA.split(text)
        self.header: list[tuple[str, str]] = CLAUSE.findall(head)
        self.stanzas = list(zip(rest[::2], rest[1::2], strict=True))
        settings = {tag: unquoted(value) for tag, value in self.header}
        if not self.stanzas and "format-version" not in settings:
            raise SyntaxError("it has no [Term] stanza")
        self.default_namespace = settings.get("default-namespace", "")
        name = settings.get("ontology", "TEMP")
        self.iri = name if "://" in name else f"{v.OBO}{name}.owl"
        spaces = (value.split() for tag, value in self.header if tag == "idspace")
        self.prefixes = {"": f"{name}#" if "://" in name else f"{v.OBO}{name}#"}
        self.prefixes |= {words[0]: words[1] for words in spaces if len(words) > 1}
        typedefs = [CLAUSE.findall(body) for kind, body in self.stanzas if kind == "Typedef"]
        self.ids = OboIds(self.prefixes, dict(filter(None, map(_alias, typedefs))))
        self.annotation_properties = {
            self.ids.iri(unquoted(tags.get("id", "")))
            for tags in map(dict, typedefs)
            if tags.get("is_metadata_tag", "").startswith("true")
        }


def _alias(clauses: list[tuple[str, str]]) -> tuple[str, str] | None:
    """A relation with a short name takes its IRI from an xref, from BFO or RO if it can."""
    name = unquoted(dict(clauses).get("id", ""))
    xrefs = [xref for tag, value in clauses if tag == "xref" for xref in identifiers(value)[:1]]
    if ":" in name or not xrefs:
        return None
    return name, min(xrefs, key=lambda xref: not xref.startswith(("BFO:", "RO:")))
