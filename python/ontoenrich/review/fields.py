"""What a curator can change in each kind of suggestion. Every front end builds its form from this."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ontoenrich.languages import in_any_language
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Suggestion, Synonym

Kind = Literal["text", "paragraph", "names", "translations", "toggle", "choice", "concept", "concepts", "iri"]
YES = in_any_language("yes") | {"x", "1"}
NO = in_any_language("no") | {"0"}


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    confidence: float | None = None


@dataclass(frozen=True)
class Field:
    """`key` edits it in the terminal. One that is `only` for a new concept, or for a synonym, applies while
    `synonym_of` is empty, or set. A concept's value is its IRI, or the id or label of a new term.
    """

    name: str
    title: str
    kind: Kind
    key: str
    hint: str = ""
    only: Literal["", "new", "synonym"] = ""
    choices: list[Choice] = field(default_factory=list)
    value: Any = None

    @property
    def text(self) -> str:
        """The value as one line, which `parsed` reads back."""
        match self.kind:
            case "toggle":
                return "yes" if self.value else ""
            case "translations":
                return joined(f"{tag}: {text}" for tag, text in self.value.items() if text)
            case "names" | "concepts":
                return joined(self.value)
        return str(self.value)

    def parsed(self, text: str) -> Any:
        match self.kind:
            case "toggle":
                if text.strip().casefold() not in ("", *YES, *NO):
                    raise OntoenrichError(f'{self.name} takes yes or no, not "{text}"')
                return text.strip().casefold() in YES
            case "translations":
                pairs = [part.partition(":") for part in split(text)]
                if not all(colon for _, colon, _ in pairs):
                    raise OntoenrichError(f'write translations as "{self.hint}", not "{text}"')
                return {tag.strip(): label.strip() for tag, _, label in pairs}
            case "names" | "concepts":
                return split(text)
            case "choice":
                allowed = [choice.value for choice in self.choices]
                if text.strip().casefold() not in ("", *allowed):
                    raise OntoenrichError(f'{self.name} takes one of {", ".join(allowed)}, not "{text}"')
                return text.strip().casefold() or allowed[0]
        return text


def joined(parts: Iterable[str]) -> str:
    return " | ".join(part.replace("|", "\\|") for part in parts)


def split(text: str) -> list[str]:
    return [part.replace("\\|", "|").strip() for part in re.split(r"(?<!\\)\|", text) if part.strip()]


SCOPES = [
    Choice("exact", "means the same"),
    Choice("broad", "means more"),
    Choice("narrow", "means less"),
    Choice("related", "is only related"),
]
_LABEL = Field("label", "Name", "text", "n")
FIELDS: dict[str, list[Field]] = {
    "concept": [
        _LABEL,
        Field("parents", "Parents", "concepts", "p", "With none, it starts a new branch", "new"),
        Field("synonym_of", "Synonym of", "concept", "y", "Empty if it is a new concept"),
        Field("scope", "Scope", "choice", "c", only="synonym", choices=SCOPES),
        Field("definition", "Definition", "paragraph", "d", "Empty to drop it", "new"),
        Field("synonyms", "Other names", "names", "o", "one | another", "new"),
        Field("translations", "Translations", "translations", "t", "fr: crue | de: Hochwasser", "new"),
        Field("reuse", "Reused IRI", "iri", "e", "Empty for a new one", "new"),
        Field("individual", "Individual", "toggle", "i", "It is an individual, not a class", "new"),
        Field("distinct", "Distinct", "toggle", "w", "It is new, though a concept has a like name", "new"),
    ],
    "synonym": [
        _LABEL,
        Field("synonym_of", "Synonym of", "concept", "y"),
        Field("scope", "Scope", "choice", "c", choices=SCOPES),
    ],
    "relation": [
        Field("label", "Verb", "text", "n"),
        Field("property", "Property", "iri", "e", "Empty to go by the verb"),
        Field("reverse", "Reverse", "toggle", "v", "It goes the other way"),
        Field("restriction", "Restriction", "toggle", "l", "Write it as a restriction: every … some …"),
    ],
    "is_a": [Field("parents", "Parent", "concept", "p")],
    "definition": [Field("definition", "Definition", "paragraph", "d")],
}
NOT_IN_SKOS = ("individual", "restriction")


def values(offered: Suggestion, result: Suggestion) -> dict[str, Any]:
    """Each field's value: the edit that makes `result` of `offered`."""
    match result:
        case NewConcept():
            dropped = dict.fromkeys(offered.translations if isinstance(offered, NewConcept) else (), "")
            return {
                "label": result.label,
                "parents": [parent.iri or parent.label for parent in result.parents],
                "synonym_of": "",
                "scope": "exact",
                "definition": result.definition.text if result.definition else "",
                "synonyms": result.synonyms + result.abbreviations,
                "translations": dropped | result.translations,
                "reuse": result.reuse or "",
                "individual": result.individual,
                "distinct": result.distinct,
            }
        case Synonym():
            as_new: Mapping[str, Any] = {}
            if isinstance(offered, NewConcept):
                as_new = values(offered, offered.placed())
            return {**as_new, "label": result.label, "synonym_of": result.iri, "scope": result.scope}
        case Relation():
            return {
                "label": result.label,
                "property": result.property or "",
                "reverse": isinstance(offered, Relation)
                and result.subject == offered.object != result.object,
                "restriction": result.restriction,
            }
        case IsA():
            return {"parents": result.parent.iri or ""}
        case NewDefinition():
            return {"definition": result.definition.text}
    raise TypeError(result.kind)
