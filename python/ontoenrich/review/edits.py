"""A curator's edits as plain data, and the one function that makes them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import (
    Definition,
    IsA,
    NewConcept,
    NewDefinition,
    Parent,
    Relation,
    Scope,
    Suggestion,
    Synonym,
    Term,
    one_line,
)
from ontoenrich.review.fields import FIELDS

Finder = Callable[[str], Term]
IRI = re.compile(r"[A-Za-z][\w+.-]*:[^\s<>\"{}|\\^`]+")
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")


class Edit(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """None leaves a field alone. An empty text drops a definition, translation, reuse or property."""

    label: str | None = None
    parents: list[str] | str | None = None  # An is-a link has one.
    synonym_of: str | None = None
    scope: Scope | None = None
    definition: str | None = None
    translations: dict[str, str] | None = None
    synonyms: list[str] | None = None
    individual: bool | None = None
    distinct: bool | None = None
    reuse: str | None = None
    property: str | None = None
    reverse: bool | None = None
    restriction: bool | None = None


def restriction_words(relation: Relation) -> str:
    """What a relation claims when it is written as a restriction."""
    return f"Every {relation.subject.label} {relation.label} some {relation.object.label}"


def by_iri(iri: str) -> Term:
    return Term("", iri)


def chosen(offered: Suggestion, edit: Mapping[str, Any] = {}, find: Finder = by_iri) -> Suggestion:
    """What an acceptance means: a copy with the same id, edited, and in just the place that it states.

    `find` gives the concept that an IRI or a label stands for.
    """
    copy = offered.in_house_style() if isinstance(offered, NewConcept) else replace(offered)
    try:
        return _edited(copy, _typed(edit, offered), find)
    except msgspec.ValidationError as error:
        raise OntoenrichError(f'"{offered.label}": {error}') from error
    except OntoenrichError as error:
        error.args = (f'"{offered.label}": {error}',)
        raise


def _typed(edit: Mapping[str, Any], offered: Suggestion) -> Edit:
    """Any value may be given as its line of text."""
    fields = {field.name: field for field in FIELDS[offered.kind]}
    given = {name: value for name, value in edit.items() if value is not None}
    parsed = {n: fields[n].parsed(v) for n, v in given.items() if n in fields and isinstance(v, str)}
    if "translations" in parsed and isinstance(offered, NewConcept):  # A line lists them all.
        parsed["translations"] = dict.fromkeys(offered.translations, "") | parsed["translations"]
    if unfit := sorted(given.keys() - fields.keys()):
        raise OntoenrichError(f"{', '.join(unfit)} cannot be set on a suggestion of kind {offered.kind}")
    return msgspec.convert(given | parsed, Edit)


def _edited(suggestion: Suggestion, edit: Edit, find: Finder) -> Suggestion:
    if isinstance(suggestion, NewConcept | Synonym) and edit.synonym_of:
        suggestion = _as_synonym(suggestion, _existing(edit.synonym_of, find))
    elif isinstance(suggestion, Synonym) and edit.synonym_of == "":
        raise OntoenrichError("a synonym needs its concept")
    elif (
        isinstance(suggestion, NewConcept) and suggestion.same_as and edit.synonym_of is edit.parents is None
    ):
        suggestion = _as_its_twins_synonym(suggestion, edit)
    if edit.label is not None and one_line(edit.label) != one_line(suggestion.label):
        if not one_line(edit.label):
            raise OntoenrichError("a label cannot be empty")
        suggestion.label = one_line(edit.label)
        if isinstance(suggestion, Relation):
            suggestion.property = None
    match suggestion:
        case NewConcept():
            return _edited_concept(suggestion, edit, find)
        case Relation():
            _edit_relation(suggestion, edit)
        case Synonym():
            suggestion.scope = edit.scope or suggestion.scope
        case IsA() if edit.parents is not None:
            names = [edit.parents] if isinstance(edit.parents, str) else edit.parents
            if len(names) != 1:
                raise OntoenrichError("an is-a link has one parent")
            suggestion.parent = _existing(names[0], find)
        case NewDefinition() if edit.definition is not None:
            if not edit.definition.strip():
                raise OntoenrichError("to drop a suggested definition, reject it")
            suggestion.definition = _reworded(suggestion.definition, edit.definition)
    return suggestion


def _existing(name: str, find: Finder) -> Term:
    term = find(name)
    if not term.iri:
        raise OntoenrichError(f'"{name}" is not in the ontology yet')
    return term


def _as_synonym(suggestion: NewConcept | Synonym, concept: Term) -> Synonym:
    if isinstance(suggestion, NewConcept):
        shared = "id", "label", "confidence", "language", "documents", "evidence", "drafted"
        suggestion = Synonym(iri="", **{name: getattr(suggestion, name) for name in shared})
    suggestion.iri, suggestion.concept = concept.iri or "", concept.label
    return suggestion


def _as_its_twins_synonym(concept: NewConcept, edit: Edit) -> Synonym:
    if edit.definition or edit.synonyms or edit.translations or edit.individual or edit.reuse:
        raise OntoenrichError("it is offered as a synonym; give it parents to make it a new concept")
    return _as_synonym(concept, concept.twin())


def _reworded(definition: Definition | None, text: str) -> Definition:
    """Words that the curator changed are no longer a quotation."""
    return (
        definition if definition and one_line(definition.text) == one_line(text) else Definition(text.strip())
    )


def _edited_concept(offered: NewConcept, edit: Edit, find: Finder) -> NewConcept:
    concept = offered.placed(
        _parents(offered, edit.parents, find) if isinstance(edit.parents, list) else None
    )
    if edit.definition is not None:
        concept.definition = (
            _reworded(concept.definition, edit.definition) if edit.definition.strip() else None
        )
    if edit.synonyms is not None:
        names = [one_line(name) for name in edit.synonyms if name.strip()]
        concept.abbreviations = [name for name in names if name in concept.abbreviations]
        concept.synonyms = [name for name in names if name not in concept.abbreviations]
    if edit.individual is not None:
        concept.individual = edit.individual
    concept.distinct = bool(offered.same_as or (offered.distinct if edit.distinct is None else edit.distinct))
    if edit.reuse is not None:
        concept.reuse = _iri_or_none(edit.reuse)
    for language, text in (edit.translations or {}).items():
        if not LANGUAGE_TAG.fullmatch(language):
            raise OntoenrichError(f'"{language}" is not a language tag, such as fr or pt-BR')
        if language.lower().partition("-")[0] == concept.language:
            raise OntoenrichError(f"the label is in {language} already; rename it or add a synonym")
        others = {tag: old for tag, old in concept.translations.items() if tag.lower() != language.lower()}
        concept.translations = others | ({language: one_line(text)} if text.strip() else {})
    return concept


def _parents(concept: NewConcept, names: list[str], find: Finder) -> list[Parent]:
    """A parent that is itself a new concept has a label and no IRI."""
    offered = {name: parent for parent in concept.parents for name in (parent.label, parent.iri) if name}
    for label, count in Counter(parent.label for parent in concept.parents).items():
        if count > 1:  # Namesakes: only `find` can tell which is meant.
            offered.pop(label, None)
    parents: dict[str, Parent] = {}
    for name in names:
        parent = offered.get(name)
        if parent is None:
            term = find(name)
            parent = offered.get(term.iri or "") or Parent(term.iri or "", 0.0, term.label)
        parents.setdefault(parent.iri or parent.label, parent)
    return list(parents.values())


def _edit_relation(relation: Relation, edit: Edit) -> None:
    if edit.property is not None:
        relation.property = _iri_or_none(edit.property)
    if edit.reverse:
        relation.subject, relation.object = relation.object, relation.subject
    if edit.restriction is not None:
        relation.restriction = edit.restriction


def _iri_or_none(text: str) -> str | None:
    if text and not IRI.fullmatch(text):
        raise OntoenrichError(f'"{text}" is not an IRI')
    return text or None
