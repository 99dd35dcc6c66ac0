"""A curator's edits as plain data, and the one function that makes them."""

import copy
import re
from collections.abc import Callable, Mapping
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
)

Finder = Callable[[str], Term]
IRI = re.compile(r"[A-Za-z][\w+.-]*:[^\s<>\"{}|\\^`]+")
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
EDITABLE = {
    "concept": {"label", "parents", "definition", "translations", "synonyms", "individual", "reuse"},
    "synonym": {"label", "synonym_of", "scope"},
    "relation": {"label", "property", "reverse", "restriction"},
    "is_a": {"parents"},
    "definition": {"definition"},
}


class Edit(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """None leaves a field alone. An empty text drops a definition, translation, reuse or property."""

    label: str | None = None
    parents: list[str] | None = None
    synonym_of: str | None = None
    scope: Scope | None = None
    definition: str | None = None
    translations: dict[str, str] | None = None
    synonyms: list[str] | None = None
    individual: bool | None = None
    reuse: str | None = None
    property: str | None = None
    reverse: bool | None = None
    restriction: bool | None = None


def restriction_words(relation: Relation) -> str:
    """What a relation claims when it is written as a restriction."""
    return f"Every {relation.subject.label} {relation.label} some {relation.object.label}"


def one_line(text: str) -> str:
    """With single spaces, and no control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def _by_iri(iri: str) -> Term:
    return Term("", iri)


def chosen(suggestion: Suggestion, edit: Mapping[str, Any] = {}, find: Finder = _by_iri) -> Suggestion:
    """What an acceptance means: the edited suggestion, with its first parent unless the edit names some."""
    result = edited(suggestion, edit, find)
    if isinstance(result, NewConcept) and edit.get("parents") is None:
        del result.parents[1:]
    return result


def edited(suggestion: Suggestion, edit: Mapping[str, Any], find: Finder = _by_iri) -> Suggestion:
    """An edited copy with the same id. `find` gives the concept that an IRI or a label stands for."""
    try:
        return _edited(copy.deepcopy(suggestion), msgspec.convert(edit, Edit), find)
    except (msgspec.ValidationError, OntoenrichError) as error:
        raise OntoenrichError(f'"{suggestion.label}": {error}') from error


def _edited(suggestion: Suggestion, edit: Edit, find: Finder) -> Suggestion:
    if edit.synonym_of is not None and isinstance(suggestion, NewConcept | Synonym):
        suggestion = _as_synonym(suggestion, _existing(edit.synonym_of, find))
    if unfit := sorted(msgspec.to_builtins(edit).keys() - EDITABLE[suggestion.kind]):
        raise OntoenrichError(f"{', '.join(unfit)} cannot be set on a suggestion of kind {suggestion.kind}")
    if edit.label is not None and one_line(edit.label) != one_line(suggestion.label):
        if not one_line(edit.label):
            raise OntoenrichError("a label cannot be empty")
        suggestion.label = one_line(edit.label)
        if isinstance(suggestion, Relation):
            suggestion.property = None
    match suggestion:
        case NewConcept():
            _edit_concept(suggestion, edit, find)
        case Relation():
            _edit_relation(suggestion, edit)
        case Synonym():
            suggestion.scope = edit.scope or suggestion.scope
        case IsA() if edit.parents is not None:
            if len(edit.parents) != 1:
                raise OntoenrichError("an is-a link has one parent")
            suggestion.parent = _existing(edit.parents[0], find)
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
        shared = "id", "label", "confidence", "language", "documents", "evidence"
        suggestion = Synonym(iri="", **{name: getattr(suggestion, name) for name in shared})
    suggestion.iri, suggestion.concept = concept.iri or "", concept.label
    return suggestion


def _reworded(definition: Definition | None, text: str) -> Definition:
    """Words that the curator changed are no longer a quotation."""
    return (
        definition if definition and one_line(definition.text) == one_line(text) else Definition(text.strip())
    )


def _edit_concept(concept: NewConcept, edit: Edit, find: Finder) -> None:
    if edit.parents is not None:
        concept.parents = _parents(concept, edit.parents, find)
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
    if edit.reuse is not None:
        concept.reuse = _iri_or_none(edit.reuse)
    for language, text in (edit.translations or {}).items():
        if not LANGUAGE_TAG.fullmatch(language):
            raise OntoenrichError(f'"{language}" is not a language tag, such as fr or pt-BR')
        if language.lower().partition("-")[0] == concept.language:
            raise OntoenrichError(f"the label is in {language} already; rename it or add a synonym")
        others = {tag: old for tag, old in concept.translations.items() if tag.lower() != language.lower()}
        concept.translations = others | ({language: one_line(text)} if text.strip() else {})


def _parents(concept: NewConcept, names: list[str], find: Finder) -> list[Parent]:
    """A parent that is itself a new concept has a label and no IRI."""
    offered = {
        name: parent for parent in reversed(concept.parents) for name in (parent.label, parent.iri) if name
    }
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
