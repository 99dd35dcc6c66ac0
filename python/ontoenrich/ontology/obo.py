"""OBO text as the triples of its OWL translation. Lenient, since real files break the specification."""

import re
from collections.abc import Callable
from itertools import count

from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, Node
from ontoenrich.ontology.obo_ids import OboIds

STANZA = re.compile(r"\n[ \t]*\[(\w+)\][ \t]*(?:![^\r\n]*)?(?=\r?\n|\Z)")
CLAUSE = re.compile(r"^[ \t]*([\w-]+):[ \t]*([^\r\n]*)", re.MULTILINE)
QUOTED = r'"([^"\\]*(?:\\.[^"\\]*)*)"'
_QUOTED = re.compile(QUOTED)
_UNQUOTED = re.compile(r"(?:[^\\!{]+|\\.?|(?<=\S)!|\{(?![^\s={}]+\s*=))*")
_PROPERTY_VALUE = re.compile(rf"(\S+)\s+(?:{QUOTED}|([^\s!{{]+))\s*([^\s!{{]*)")
_STRAY_LINE = re.compile(r"\n[ \t]*+(?![\w-]++:|[!\r\n]|\[\w+\]|\Z)")
_ESCAPES = {"n": "\n", "t": "\t", "W": " ", "r": "\r"}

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
_LINK_TAGS = {
    "instance_of": v.RDF_TYPE,
    "subset": v.OBO_IN_OWL + "inSubset",
    "replaced_by": v.OBO + "IAO_0100001",
    "domain": v.RDFS + "domain",
    "range": v.RDFS + "range",
    "inverse_of": v.OWL + "inverseOf",
}
_CLASS_AND_PROPERTY_TAGS = {
    "is_a": (v.SUBCLASS_OF, v.SUBPROPERTY_OF),
    "equivalent_to": (v.OWL + "equivalentClass", v.OWL + "equivalentProperty"),
    "disjoint_from": (v.OWL + "disjointWith", v.OWL + "propertyDisjointWith"),
}
_CHARACTERISTICS = {
    f"is_{name}": f"{v.OWL}{name.title().replace('_', '')}Property"
    for name in ("transitive", "symmetric", "asymmetric", "reflexive", "functional", "inverse_functional")
}
_OLD_SYNONYM_TAGS = {f"{scope}_synonym": scope for scope in v.OBO_SYNONYMS}


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text) if "\\" in text else text


def unquoted(value: str) -> str:
    """A value without its trailing qualifiers and comment."""
    if "!" in value or "{" in value:
        value = value[: _UNQUOTED.match(value).end()]  # type: ignore[union-attr]
    return unescape(value.strip())


def identifiers(value: str) -> list[str]:
    return unescape(value.partition("!")[0].partition("{")[0]).split()


class OboFile:
    """A file cut into its header and stanzas, with the meaning of its identifiers."""

    def __init__(self, text: str) -> None:
        if stray := _STRAY_LINE.search("\n" + text):
            line = text.count("\n", 0, stray.start()) + 1
            raise SyntaxError(f"line {line} is not of the form 'tag: value'")
        head, *rest = STANZA.split("\n" + text)
        self.header: list[tuple[str, str]] = CLAUSE.findall(head)
        self.stanzas = list(zip(rest[::2], rest[1::2], strict=True))
        settings = {tag: unquoted(value) for tag, value in self.header}
        self.default_namespace = settings.get("default-namespace", "")
        name = settings.get("ontology", "TEMP")
        self.iri = name if "://" in name else f"{v.OBO}{name}.owl"
        spaces = (value.split() for tag, value in self.header if tag == "idspace")
        self.prefixes = {"": f"{name}#" if "://" in name else f"{v.OBO}{name}#"}
        self.prefixes |= {words[0]: words[1] for words in spaces if len(words) > 1}
        typedefs = [CLAUSE.findall(body) for kind, body in self.stanzas if kind == "Typedef"]
        self.ids = OboIds(self.prefixes, dict(filter(None, map(_alias, typedefs))))
        self.annotation_properties = {
            self.ids.iri(unquoted(dict(clauses).get("id", "")))
            for clauses in typedefs
            if dict(clauses).get("is_metadata_tag", "").startswith("true")
        }


def _alias(clauses: list[tuple[str, str]]) -> tuple[str, str] | None:
    """A relation with a short name takes its IRI from an xref, from BFO or RO if it can."""
    name = unquoted(dict(clauses).get("id", ""))
    xrefs = [xref for tag, value in clauses if tag == "xref" for xref in identifiers(value)[:1]]
    if ":" in name or not xrefs:
        return None
    return name, min(xrefs, key=lambda xref: not xref.startswith(("BFO:", "RO:")))


class Translation:
    """Leaves out the qualifiers and source lists of clauses, and property chains."""

    def __init__(self, file: OboFile, blank_prefix: str) -> None:
        self.graph = Graph()
        self._pairs = self.graph.pairs
        self._file = file
        self._iri = file.ids.iri
        self._blanks = (f"{blank_prefix}{number}" for number in count())
        self._kind = ""
        self._operands: dict[str, list[str]] = {}
        self._readers: dict[str, Callable[[str, str, str], None]] = {
            "def": self._definition,
            "xref": self._xref,
            "relationship": self._relationship,
            "property_value": self._property_value,
            "is_obsolete": self._obsolete,
            **dict.fromkeys(("synonym", *_OLD_SYNONYM_TAGS), self._synonym),
            **dict.fromkeys(("intersection_of", "union_of"), self._operand),
            **dict.fromkeys(TEXT_TAGS, self._text),
            **dict.fromkeys((*_LINK_TAGS, *_CLASS_AND_PROPERTY_TAGS), self._link),
            **dict.fromkeys(_CHARACTERISTICS, self._characteristic),
        }
        self._header()
        for kind, body in file.stanzas:
            if kind in STANZA_TYPES:
                self._stanza(kind, CLAUSE.findall(body))

    def _add(self, subject: str, predicate: str, value: Node) -> None:
        self._pairs[predicate].append((subject, value))

    def _header(self) -> None:
        ontology = self._file.iri
        self._add(ontology, v.RDF_TYPE, v.OWL_ONTOLOGY)
        for tag, value in self._file.header:
            if tag == "import":
                self._add(ontology, v.OWL_IMPORTS, unquoted(value))
            elif tag == "synonymtypedef" and (label := _QUOTED.search(value)):
                synonym_type = self._iri(value.split()[0])
                self._add(synonym_type, v.RDF_TYPE, v.ANNOTATION_PROPERTY)
                self._add(synonym_type, v.SUBPROPERTY_OF, v.OBO_IN_OWL + "SynonymTypeProperty")
                self._add(synonym_type, v.RDFS_LABEL, (unescape(label[1]), "", ""))

    def _stanza(self, kind: str, clauses: list[tuple[str, str]]) -> None:
        tags = dict(clauses)
        if not (identifier := unquoted(tags.get("id", ""))):
            raise SyntaxError(f"the [{kind}] stanza {tags.get('name', '')!r} has no id")
        subject = self._iri(identifier)
        self._kind = kind
        is_annotation = subject in self._file.annotation_properties
        self._add(subject, v.RDF_TYPE, v.ANNOTATION_PROPERTY if is_annotation else STANZA_TYPES[kind])
        if "namespace" not in tags and self._file.default_namespace:
            self._text(subject, "namespace", self._file.default_namespace)
        readers = self._readers
        for tag, value in clauses:
            if tag in readers and value:
                try:
                    readers[tag](subject, tag, value)
                except (IndexError, ValueError) as error:
                    raise SyntaxError(f"{identifier} has a malformed '{tag}' line") from error
        while self._operands:
            self._equivalence(subject, *self._operands.popitem())

    def _text(self, subject: str, tag: str, value: str) -> None:
        self._pairs[TEXT_TAGS[tag]].append((subject, (unquoted(value), "", "")))

    def _xref(self, subject: str, tag: str, value: str) -> None:
        self._pairs[v.OBO_XREF].append((subject, (unescape(value.split(None, 1)[0]), "", "")))

    def _definition(self, subject: str, tag: str, value: str) -> None:
        self._add(subject, v.OBO_DEFINITION, (_leading_text(value)[0], "", ""))

    def _synonym(self, subject: str, tag: str, value: str) -> None:
        text, rest = _leading_text(value)
        scope = _OLD_SYNONYM_TAGS.get(tag) or rest.lstrip().partition(" ")[0].lower()
        self._add(subject, v.OBO_SYNONYMS.get(scope) or v.OBO_SYNONYMS["related"], (text, "", ""))

    def _link(self, subject: str, tag: str, value: str) -> None:
        predicate = _LINK_TAGS.get(tag) or _CLASS_AND_PROPERTY_TAGS[tag][self._kind == "Typedef"]
        self._add(subject, predicate, self._iri(identifiers(value)[0]))

    def _obsolete(self, subject: str, tag: str, value: str) -> None:
        if value.startswith("true"):
            self._add(subject, v.OWL + "deprecated", ("true", "", v.XSD + "boolean"))

    def _characteristic(self, subject: str, tag: str, value: str) -> None:
        if value.startswith("true") and subject not in self._file.annotation_properties:
            self._add(subject, v.RDF_TYPE, _CHARACTERISTICS[tag])

    def _relationship(self, subject: str, tag: str, value: str) -> None:
        relation, target = map(self._iri, identifiers(value)[:2])
        if self._kind != "Term" or relation in self._file.annotation_properties:
            self._add(subject, relation, target)
        elif "gci_relation" not in value and 'cardinality="0"' not in value.lower():
            self._add(subject, v.SUBCLASS_OF, self._restriction(relation, target))

    def _property_value(self, subject: str, tag: str, value: str) -> None:
        if not (match := _PROPERTY_VALUE.match(value)):
            return
        predicate, quoted, bare, datatype = match.groups()
        if quoted is None and not datatype:
            self._add(subject, self._iri(predicate), self._iri(unescape(bare)))
        else:
            datatype = "" if datatype in ("", "xsd:string") else self._iri(datatype)
            self._add(subject, self._iri(predicate), (unescape(bare or quoted), "", datatype))

    def _operand(self, subject: str, tag: str, value: str) -> None:
        if self._kind == "Term":
            iris = [self._iri(name) for name in identifiers(value)]
            operand = self._restriction(*iris[:2]) if len(iris) > 1 else iris[0]
            self._operands.setdefault(tag, []).append(operand)

    def _restriction(self, relation: str, target: str) -> str:
        node = next(self._blanks)
        self._add(node, v.RDF_TYPE, v.OWL + "Restriction")
        self._add(node, v.ON_PROPERTY, relation)
        self._add(node, v.SOME_VALUES_FROM, target)
        return node

    def _equivalence(self, subject: str, tag: str, operands: list[str]) -> None:
        node = next(self._blanks)
        self._add(subject, v.OWL + "equivalentClass", node)
        self._add(node, v.RDF_TYPE, v.OWL_CLASS)
        predicate = v.OWL + tag.replace("_of", "Of")
        for operand in operands:
            cell = next(self._blanks)
            self._add(node, predicate, cell)
            self._add(cell, v.RDF + "first", operand)
            node, predicate = cell, v.RDF + "rest"
        self._add(node, predicate, v.RDF + "nil")


def _leading_text(value: str) -> tuple[str, str]:
    """The quoted text that starts a value, and what follows it."""
    if not (match := _QUOTED.match(value)):
        raise ValueError(value)
    return unescape(match[1]), value[match.end() :]
