"""An OBO file as those triples of its OWL translation that suggestions need. `obo_axioms` has the rest."""

import re
from collections.abc import Callable, Container, Mapping
from itertools import count

from ontoenrich.ontology import obo
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, Node, Triple, literal, reification, restriction
from ontoenrich.ontology.obo import QUOTED, identifiers, unescape, unquoted

_PROPERTY_VALUE = re.compile(rf"(\S+)\s+(?:{QUOTED.pattern}|([^\s!{{]+))\s*([^\s!{{]*)")
_SOURCES = re.compile(rf'([^\[{{!]*)(?:\[((?:[^\]"\\]|\\.|{QUOTED.pattern})*+)\])?')
_SOURCE = re.compile(rf'((?:[^,"\\]|\\.)+)(?:{QUOTED.pattern})?')
_QUALIFIER = re.compile(
    rf"\\.|{QUOTED.pattern}|[{{,]\s*([^\s=\"{{,]+)\s*=\s*(?:{QUOTED.pattern}|([\w:]+)(?=\s*[,}}]))"
)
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

# Whose axioms keep their annotations: everyone's, no one's, or these subjects'.
Notes = bool | Container[str]
Statement = tuple[str, Node] | None


class Translation:
    """With `notes`, the sources and qualifiers of clauses become annotations on their axioms."""

    def __init__(self, file: obo.OboFile, blank_prefix: str, notes: Notes) -> None:
        self._triples: list[Triple] = []
        self._file = file
        self._iri = file.ids.iri
        self._notes = notes
        self._blanks = (f"{blank_prefix}{number}" for number in count())
        self._type, self._in_full = "", False
        self._operands: dict[str, list[str]] = {}
        self._readers: dict[str, Callable[[str, str], Statement]] = {
            "def": self._definition,
            "xref": self._xref,
            "relationship": self._relationship,
            "property_value": self._property_value,
            "is_obsolete": self._obsolete,
            **dict.fromkeys(("synonym", *_OLD_SYNONYM_TAGS), self._synonym),
            **dict.fromkeys(("intersection_of", "union_of"), self._operand),
            **dict.fromkeys(obo.TEXT_TAGS, self._text),
            **dict.fromkeys((*_LINK_TAGS, *_CLASS_AND_PROPERTY_TAGS), self._link),
            **dict.fromkeys(_CHARACTERISTICS, self._characteristic),
        }
        self._header()
        for kind, body in file.stanzas:
            if kind in obo.STANZA_TYPES:
                self._stanza(kind, obo.CLAUSE.findall(body))
        self.graph = Graph(self._triples)
        self._readers.clear()  # Bound methods would keep the graph alive in a cycle.

    def _header(self) -> None:
        iri = self._file.iri
        self._say(iri, {v.RDF_TYPE: v.OWL_ONTOLOGY})
        for tag, value in self._file.header:
            if tag == "import":
                self._say(iri, {v.OWL_IMPORTS: unquoted(value)})
            elif tag == "data-version":
                name = iri.removeprefix(v.OBO).removesuffix(".owl")
                version = f"{v.OBO}{name}/{unquoted(value).replace(' ', '%20')}/{name}.owl"
                self._say(iri, {v.OWL + "versionIRI": version})
            elif tag == "property_value" and (statement := self._property_value(tag, value)):
                self._triples.append((iri, *statement))
            elif tag == "subsetdef" and (comment := QUOTED.search(value)):
                subset = self._iri(value.split()[0])
                self._say(
                    subset, {v.RDF_TYPE: v.ANNOTATION_PROPERTY, v.RDFS_COMMENT: literal(unescape(comment[1]))}
                )
                self._say(subset, {v.SUBPROPERTY_OF: v.OBO_IN_OWL + "SubsetProperty"})
            elif tag == "synonymtypedef" and (label := QUOTED.search(value)):
                said: dict[str, Node] = {
                    v.RDF_TYPE: v.ANNOTATION_PROPERTY,
                    v.SUBPROPERTY_OF: obo.SYNONYM_TYPE_PROPERTY,
                    v.RDFS_LABEL: literal(unescape(label[1])),
                }
                self._say(self._iri(value.split()[0]), said)

    def _stanza(self, kind: str, clauses: list[tuple[str, str]]) -> None:
        tags = dict(clauses)
        if not (identifier := unquoted(tags.get("id", ""))):
            raise SyntaxError(f"the [{kind}] stanza named {tags.get('name', '')!r} has no id")
        subject = self._iri(identifier)
        is_annotation = subject in self._file.annotation_properties
        self._type = v.ANNOTATION_PROPERTY if is_annotation else obo.STANZA_TYPES[kind]
        self._in_full = self._notes if isinstance(self._notes, bool) else subject in self._notes
        self._triples.append((subject, v.RDF_TYPE, self._type))
        if "namespace" not in tags and self._file.default_namespace:
            clauses.append(("namespace", self._file.default_namespace))
        try:
            for tag, value in clauses:
                if value:
                    self._clause(subject, tag, value)
            while self._operands:
                tag, values = self._operands.popitem()
                self._equivalence(subject, tag, values)
        except (IndexError, ValueError) as error:
            raise SyntaxError(f"{identifier} has a malformed '{tag}' line") from error

    def _clause(self, subject: str, tag: str, value: str) -> None:
        if (reader := self._readers.get(tag)) and (statement := reader(tag, value)):
            self._state(subject, statement, tag, value)

    def _state(self, subject: str, statement: tuple[str, Node], tag: str, value: str) -> None:
        self._triples.append((subject, *statement))
        if self._in_full and (notes := self._notes_on(tag, value)):
            self._triples += reification(next(self._blanks), (subject, *statement), notes)

    def _say(self, subject: str, said: Mapping[str, Node]) -> None:
        self._triples += [(subject, *pair) for pair in said.items()]

    def _node(self, said: Mapping[str, Node]) -> str:
        node = next(self._blanks)
        self._say(node, said)
        return node

    def _text(self, tag: str, value: str) -> Statement:
        return obo.TEXT_TAGS[tag], (unquoted(value), "", "")

    def _xref(self, tag: str, value: str) -> Statement:
        return (v.OBO_XREF, literal(unquoted(QUOTED.sub("", value)))) if self._in_full else None

    def _definition(self, tag: str, value: str) -> Statement:
        return v.OBO_DEFINITION, (_leading_text(value)[0], "", "")

    def _synonym(self, tag: str, value: str) -> Statement:
        text, rest = _leading_text(value)
        scope = _OLD_SYNONYM_TAGS.get(tag) or "".join(rest.partition("[")[0].split()[:1]).lower()
        return v.OBO_SYNONYMS.get(scope) or v.OBO_SYNONYMS["related"], (text, "", "")

    def _link(self, tag: str, value: str) -> Statement:
        if "gci_relation" in value:
            return None
        predicate = _LINK_TAGS.get(tag) or _CLASS_AND_PROPERTY_TAGS[tag][self._type != v.OWL_CLASS]
        return predicate, self._iri(identifiers(value)[0])

    def _obsolete(self, tag: str, value: str) -> Statement:
        return (v.OWL + "deprecated", ("true", "", v.XSD + "boolean")) if value.startswith("true") else None

    def _characteristic(self, tag: str, value: str) -> Statement:
        holds = value.startswith("true") and self._type == v.OBJECT_PROPERTY
        return (v.RDF_TYPE, _CHARACTERISTICS[tag]) if holds else None

    def _relationship(self, tag: str, value: str) -> Statement:
        relation, target = map(self._iri, identifiers(value)[:2])
        if self._type != v.OWL_CLASS or relation in self._file.annotation_properties:
            return relation, target
        if "{" in value and re.search(r'gci_relation|\b(max|min)?[cC]ardinality="?0|all_only="?true', value):
            return None
        return v.SUBCLASS_OF, self._restriction(relation, target)

    def _property_value(self, tag: str, value: str) -> Statement:
        if not (match := _PROPERTY_VALUE.match(value)):
            return None
        predicate, quoted, bare, datatype = match.groups()
        if quoted is None and not datatype:
            return self._iri(predicate), self._iri(unescape(bare))
        return self._iri(predicate), literal(unescape(bare or quoted), "", datatype and self._iri(datatype))

    def _operand(self, tag: str, value: str) -> None:
        if self._type == v.OWL_CLASS:
            self._operands.setdefault(tag, []).append(value)

    def _class_in(self, value: str) -> str:
        iris = [self._iri(name) for name in identifiers(value)]
        return self._restriction(*iris[:2]) if len(iris) > 1 else iris[0]

    def _restriction(self, relation: str, target: str) -> str:
        node = next(self._blanks)
        self._triples.extend(restriction(node, relation, target))
        return node

    def _equivalence(self, subject: str, tag: str, values: list[str]) -> str:
        node = self._expression(tag, [self._class_in(value) for value in values])
        self._say(subject, {v.OWL + "equivalentClass": node})
        return node

    def _expression(self, tag: str, operands: list[str]) -> str:
        return self._node({v.RDF_TYPE: v.OWL_CLASS, v.OWL + tag.replace("_of", "Of"): self._list(operands)})

    def _list(self, members: list[str]) -> str:
        rest = v.RDF + "nil"
        for member in reversed(members):
            rest = self._node({v.RDF + "first": member, v.RDF + "rest": rest})
        return rest

    def _notes_on(self, tag: str, value: str) -> list[tuple[str, Node]]:
        notes: list[tuple[str, Node]] = []
        if tag == "def" or tag.endswith("synonym"):
            words, sources, _ = _SOURCES.match(_leading_text(value)[1]).groups("")  # type: ignore[union-attr]
            notes += [(v.OBO_SYNONYM_TYPE, self._iri(name)) for name in words.split()[1:]]
            names = (unescape(name.strip(" ")) for name, _ in _SOURCE.findall(sources))
            notes += [(v.OBO_XREF, literal(name)) for name in names if name]
        for key, text in qualifiers(value):
            predicate = self._iri(key) if ":" in key else obo.QUALIFIERS.get(key, v.OBO_IN_OWL + key)
            notes.append((predicate, literal(text)))
        return notes


def qualifiers(value: str) -> list[tuple[str, str]]:
    found = _QUALIFIER.findall(value) if "{" in value else []
    return [(key, unescape(quoted or bare)) for _, key, quoted, bare in found if key]


def _leading_text(value: str) -> tuple[str, str]:
    """The quoted text that starts a value, and what follows it."""
    if not (match := QUOTED.match(value)):
        raise ValueError(value)
    return unescape(match[1]), value[match.end() :]
