"""The rest of an OBO file's OWL translation: what suggestions do not need, and a saved copy must not lose."""

import re
from collections import Counter

from ontoenrich.ontology import obo
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Node, literal, reification
from ontoenrich.ontology.obo import QUOTED, identifiers, unescape, unquoted
from ontoenrich.ontology.obo_translation import Translation, qualifiers

_ANNOTATIONS = {
    "format-version": v.OBO_IN_OWL + "hasOBOFormatVersion",
    "remark": v.RDFS_COMMENT,
    "is_anti_symmetric": v.OBO + "IAO_0000427",
    "expand_expression_to": v.OBO + "IAO_0000424",
    "expand_assertion_to": v.OBO + "IAO_0000425",
}
_CARDINALITIES = {
    "cardinality": "qualifiedCardinality",
    "minCardinality": "minQualifiedCardinality",
    "maxCardinality": "maxQualifiedCardinality",
}
_LOGICAL_QUALIFIERS = {*_CARDINALITIES, "all_some", "all_only", "gci_relation", "gci_filler"}
_DESCRIBED = re.compile(rf'[^"{{]*{QUOTED.pattern}')
_READ_ELSEWHERE = {"id", "ontology", "import", "idspace", "owl-axioms"}
_READ_IN_HEADER = {*_READ_ELSEWHERE, "data-version", "subsetdef", "property_value"}


class WholeTranslation(Translation):
    """`left_out` counts, by tag, what has no translation even so."""

    def __init__(self, file: obo.OboFile, blank_prefix: str) -> None:
        self.left_out = Counter(f"[{kind}]" for kind, _ in file.stanzas if kind not in obo.STANZA_TYPES)
        super().__init__(file, blank_prefix, notes=True)

    def _header(self) -> None:
        super()._header()
        for tag, value in self._file.header:
            if tag == "synonymtypedef":
                words = identifiers(QUOTED.sub("", value))
                for scope in v.OBO_SYNONYMS.keys() & map(str.lower, words[1:]):
                    self._say(self._iri(words[0]), {v.OBO_IN_OWL + "hasScope": v.OBO_SYNONYMS[scope]})
            elif tag not in _READ_IN_HEADER:
                self._say(self._file.iri, dict([_annotation(tag, value)]))

    def _clause(self, subject: str, tag: str, value: str) -> None:
        said = dict(qualifiers(value))
        if tag in ("is_a", "relationship") and {"gci_relation", "gci_filler"} <= said.keys():
            condition = self._restriction(self._iri(said["gci_relation"]), self._iri(said["gci_filler"]))
            general = self._expression("intersection_of", [subject, condition])
            self._state(general, (v.SUBCLASS_OF, self._class_in(value)), tag, value)
        elif tag == "relationship" and self._type == v.OWL_CLASS and said.keys() & _LOGICAL_QUALIFIERS:
            self._state(subject, (v.SUBCLASS_OF, self._class_in(value)), tag, value)
        elif tag in ("holds_over_chain", "equivalent_to_chain", "transitive_over"):
            chain = [subject] * (tag == "transitive_over") + [self._iri(name) for name in identifiers(value)]
            self._state(subject, (v.OWL + "propertyChainAxiom", self._list(chain)), tag, value)
        elif tag in ("intersection_of", "union_of") and self._type != v.OWL_CLASS:
            self.left_out[f"{tag} of a relation"] += 1
        elif tag in self._readers:
            super()._clause(subject, tag, value)
        elif tag not in _READ_ELSEWHERE:
            self._state(subject, _annotation(tag, value), tag, value)
        elif tag == "id" and subject != self._file.prefixes[""] + unquoted(value) and ":" not in value:
            self._say(subject, {v.OBO_IN_OWL + "shorthand": literal(unquoted(value))})

    def _class_in(self, value: str) -> str:
        """As the OWL API reads the qualifiers."""
        iris, said = [self._iri(name) for name in identifiers(value)], dict(qualifiers(value))
        if len(iris) < 2:
            return iris[0]
        relation, target = iris[:2]
        if "0" in (said.get("cardinality"), said.get("maxCardinality")):
            other = self._node({v.RDF_TYPE: v.OWL_CLASS, v.OWL + "complementOf": target})
            return self._restricting(relation, {v.OWL + "allValuesFrom": other})
        parts = [
            self._restricting(
                relation,
                {v.OWL + name: (said[key], "", v.XSD + "nonNegativeInteger"), v.OWL + "onClass": target},
            )
            for key, name in _CARDINALITIES.items()
            if key in said
        ]
        if not parts and said.get("all_only") == "true":
            parts = [self._restriction(relation, target)] if said.get("all_some") == "true" else []
            parts.append(self._restricting(relation, {v.OWL + "allValuesFrom": target}))
        if len(parts) > 1:
            return self._expression("intersection_of", parts)
        return parts[0] if parts else self._restriction(relation, target)

    def _notes_on(self, tag: str, value: str) -> list[tuple[str, Node]]:
        logical = {v.OBO_IN_OWL + key for key in _LOGICAL_QUALIFIERS}
        notes = [note for note in super()._notes_on(tag, value) if note[0] not in logical]
        if tag == "xref" and (described := _DESCRIBED.match(value)):
            notes.append((v.RDFS_LABEL, literal(unescape(described[1]))))
        elif tag in ("def", "synonym") and '"' in QUOTED.sub("", value, count=1).partition("]")[0]:
            self.left_out[f"description of a {tag}'s source"] += 1
        return notes

    def _equivalence(self, subject: str, tag: str, values: list[str]) -> str:
        node = super()._equivalence(subject, tag, values)
        if notes := [note for value in values for note in self._notes_on(tag, value)]:
            self._triples += reification(
                next(self._blanks), (subject, v.OWL + "equivalentClass", node), notes
            )
        return node

    def _restricting(self, relation: str, said: dict[str, Node]) -> str:
        return self._node({v.RDF_TYPE: v.OWL + "Restriction", v.OWL + "onProperty": relation, **said})


def _annotation(tag: str, value: str) -> tuple[str, Node]:
    quoted = QUOTED.match(value) if tag.startswith("expand_") else None
    text = unescape(quoted[1]) if quoted else unquoted(value)
    datatype = v.XSD + "boolean" if text in ("true", "false") else ""
    return _ANNOTATIONS.get(tag, v.OBO_IN_OWL + tag), literal(text, "", datatype)
