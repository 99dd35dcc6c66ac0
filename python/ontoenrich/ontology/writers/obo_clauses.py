"""Changes as OBO clauses, spelled as the OWL API spells them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import obo
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.obo_ids import OboIds

_SCOPES = {iri: scope.upper() for scope, iri in v.OBO_SYNONYMS.items()}
_TEXT_TAGS = {iri: tag for tag, iri in obo.TEXT_TAGS.items()}
_QUALIFIER_KEYS = {iri: key for key, iri in obo.QUALIFIERS.items()}
# OBO has tags for these, so a file never declares them.
BUILT_IN = {*_TEXT_TAGS, v.OBO_DEFINITION}


@dataclass(frozen=True, slots=True)
class Clause:
    tag: str
    value: str

    def __str__(self) -> str:
        return f"{self.tag}: {self.value}"


def as_obo(change: Change) -> Change:
    """OBO has no language tags and no xsd:date, its qualifiers are plain text, and it drops outer spaces."""
    value = replace(change.value, language="")
    if value.datatype == v.XSD + "date":
        value = Value(f"{value.text[:10]}T00:00:00Z", datatype=v.XSD + "dateTime")
    if change.predicate in BUILT_IN or change.predicate in _SCOPES:
        value = Value(value.text.strip())
    notes = tuple(
        (
            predicate,
            note
            if predicate == v.OBO_SYNONYM_TYPE and change.predicate in _SCOPES
            else Value(note.text.strip()),
        )
        for predicate, note in change.notes
    )
    return replace(change, value=value, notes=() if change.axiom == "declare" else notes)


def escape(text: str, special: str = '"') -> str:
    return re.sub(f"[\\\\{re.escape(special)}]", r"\\\g<0>", text).replace("\n", r"\n").replace("\t", r"\t")


def _source(text: str) -> str:
    prefix, colon, rest = escape(text, '",[]{!').partition(":")
    return prefix + colon + rest.replace(":", r"\:")


class Clauses:
    """`labels` give the comments that follow identifiers."""

    def __init__(self, ids: OboIds, labels: Mapping[str, str]) -> None:
        self._id, self._labels = ids.id, labels

    def of(self, change: Change) -> Clause:
        notes, target = list(change.notes), change.value.text
        comment: list[str] = []
        if change.axiom == "restriction":
            tag, value = "relationship", f"{self._id(change.predicate)} {self._id(target)}"
            comment = [change.predicate, target] if ":" in self._id(change.predicate) else [target]
        elif change.axiom == "assertion" and change.value.is_iri:
            tag, value, comment = "relationship", f"{self._id(change.predicate)} {self._id(target)}", [target]
        elif change.axiom not in ("annotation", "assertion"):
            tag, value, comment = (
                "instance_of" if change.axiom == "type" else "is_a",
                self._id(target),
                [target],
            )
        elif change.predicate == v.OBO_DEFINITION or change.predicate in _SCOPES:
            tag, value = self._sourced(change)
            notes = [note for note in notes if note[0] not in (v.OBO_XREF, v.OBO_SYNONYM_TYPE)]
        else:
            tag, value = self._annotation(change.predicate, change.value)
        if notes:
            value += " {" + ", ".join(f'{self._key(key)}="{escape(note.text)}"' for key, note in notes) + "}"
        if comment and target in self._labels:
            value += " ! " + " ".join(" ".join(self._labels.get(iri, "") for iri in comment).split())
        return Clause(tag, value)

    def _sourced(self, change: Change) -> tuple[str, str]:
        sources = sorted((note.text for key, note in change.notes if key == v.OBO_XREF), key=str.lower)
        words = [f'"{escape(change.value.text)}"']
        if change.predicate in _SCOPES:
            words.append(_SCOPES[change.predicate])
            words += [self._id(note.text) for key, note in change.notes if key == v.OBO_SYNONYM_TYPE]
        words.append(f"[{', '.join(map(_source, sources))}]")
        return "synonym" if change.predicate in _SCOPES else "def", " ".join(words)

    def _annotation(self, predicate: str, value: Value) -> tuple[str, str]:
        if predicate in _TEXT_TAGS:
            return _TEXT_TAGS[predicate], escape(value.text, '"{}!')
        if predicate == v.OBO_XREF and not value.is_iri:
            return "xref", _source(value.text)
        if value.is_iri:
            return "property_value", f"{self._id(predicate)} {self._id(value.text)}"
        datatype = self._id(value.datatype or v.XSD + "string")
        return "property_value", f'{self._id(predicate)} "{escape(value.text)}" {datatype}'

    def _key(self, predicate: str) -> str:
        if predicate in _QUALIFIER_KEYS:
            return _QUALIFIER_KEYS[predicate]
        if predicate.startswith(v.OBO_IN_OWL):
            return predicate.removeprefix(v.OBO_IN_OWL)
        return self._id(predicate) if ":" in self._id(predicate) else predicate
