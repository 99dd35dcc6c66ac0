"""The form that edits a suggestion, and the edit that its answers stand for."""

from typing import Any

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Suggestion, Synonym
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich_bridge.messages import Answers, Choice, Field, Form, Pick
from ontoenrich_bridge.tables import kind_of, phrase

SCOPES = [Choice(scope, scope) for scope in ("exact", "broad", "narrow", "related")]
IMPORTED = "imported"


def form_for(suggestion: Suggestion, pick: Pick, ontology: Ontology) -> Form:
    fields = _fields(suggestion, pick, ontology)
    ends = [phrase(suggestion)[0], *([phrase(suggestion)[2]] if isinstance(suggestion, Synonym) else [])]
    if any(end.iri in ontology.concepts and ontology.concepts[end.iri].imported for end in ends if end.iri):
        fields.append(Field(IMPORTED, "State it here, though the concept is imported", "toggle", False))
    return Form(suggestion.id, f"Edit {kind_of(suggestion).lower()}", fields)


def edit_from(answers: Answers, suggestion: Suggestion) -> dict[str, Any]:
    """The keywords for `Review.acceptance`."""
    edit: dict[str, Any] = {name: answer for name, answer in answers.items() if name != IMPORTED}
    match suggestion:
        case NewConcept() if edit["synonym_of"]:
            return {name: edit[name] for name in ("label", "synonym_of", "scope")}
        case NewConcept():
            del edit["synonym_of"], edit["scope"]
            edit["synonyms"] = edit["synonyms"].split(";")
            edit["translations"] = dict.fromkeys(suggestion.translations, "") | _pairs(edit["translations"])
        case IsA():
            edit["parents"] = [edit["parents"]]
        case Relation() if edit["property"] == (suggestion.property or ""):
            del edit["property"]  # Left alone, it gives way to a new label.
    return edit


def _pairs(text: str) -> dict[str, str]:
    pairs = [part.partition(":") for part in text.split(";") if part.strip()]
    if not all(colon for _, colon, _ in pairs):
        raise OntoenrichError('write each translation after its language, as in "fr: crue; de: Hochwasser"')
    return {language.strip(): label.strip() for language, _, label in pairs}


def _fields(suggestion: Suggestion, pick: Pick, ontology: Ontology) -> list[Field]:
    label = Field("label", "Label", "text", suggestion.label)
    match suggestion:
        case NewConcept():
            return [label, *_concept_fields(suggestion, pick, ontology)]
        case Synonym():
            concept = Choice(suggestion.iri, suggestion.concept)
            return [
                label,
                Field("synonym_of", "Synonym of", "concept", concept.value, choices=[concept]),
                Field("scope", "Scope", "choice", suggestion.scope, choices=SCOPES),
            ]
        case Relation():
            return [label, *_relation_fields(suggestion, ontology)]
        case IsA():
            parent = Choice(suggestion.parent.iri or "", suggestion.parent.label)
            return [Field("parents", "Parent", "concept", parent.value, choices=[parent])]
        case NewDefinition():
            return [
                Field("definition", "Definition", "paragraph", " ".join(suggestion.definition.text.split()))
            ]
    return []


def _concept_fields(concept: NewConcept, pick: Pick, ontology: Ontology) -> list[Field]:
    parents = [Choice(p.iri or p.label, f"{p.label or p.iri}  ({p.confidence:.0%})") for p in concept.parents]
    ticked = [pick.parent] if pick.parent else [parent.value for parent in parents[:1]]
    others = {other.iri: other.label for other in concept.nearest} | {p.iri: p.label for p in concept.parents}
    twins = [Choice("", "(none: it is new)"), *(Choice(iri, label) for iri, label in others.items() if iri)]
    definition = " ".join(concept.definition.text.split()) if concept.definition else ""
    translations = "; ".join(f"{language}: {label}" for language, label in concept.translations.items())
    fields = [
        Field("parents", "Parents", "concepts", ticked, choices=parents),
        Field("definition", "Definition", "paragraph", definition, "Leave it empty to drop it"),
        Field(
            "synonyms",
            "Other names",
            "text",
            "; ".join(concept.synonyms + concept.abbreviations),
            "one; another",
        ),
        Field("translations", "Translations", "text", translations, "fr: crue; de: Hochwasser"),
    ]
    if concept.reuse:
        fields.append(Field("reuse", "Reuse the IRI", "text", concept.reuse, "Leave it empty for a new one"))
    if ontology.idiom != "skos":
        fields.append(Field("individual", "It is an individual, not a class", "toggle", concept.individual))
    return [
        *fields,
        Field("synonym_of", "Or a synonym of", "concept", "", choices=twins),
        Field("scope", "Synonym scope", "choice", "exact", choices=SCOPES),
    ]


def _relation_fields(relation: Relation, ontology: Ontology) -> list[Field]:
    usable = [p for p in ontology.properties.values() if p.kind != "data" and not p.deprecated]
    properties = sorted((Choice(p.iri, p.label(relation.language)) for p in usable), key=lambda c: c.label)
    choices = [Choice("", "(by the label)"), *properties]
    fields = [
        Field("property", "Property", "choice", relation.property or "", choices=choices),
        Field("reverse", "Swap subject and object", "toggle", False),
    ]
    if ontology.idiom != "skos":
        words = "Write it as a restriction: every … some …"
        fields.append(Field("restriction", words, "toggle", relation.restriction))
    return fields
