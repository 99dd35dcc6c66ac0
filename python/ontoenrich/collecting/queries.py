"""What to ask for: the labels of an ontology, general concepts first."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.ontology.snapshot import Entity, Ontology

BRANCH_PHRASES = 8
BRANCH_CHARACTERS = 200  # With its operators, a query then stays within Wikipedia's 300.


@dataclass(frozen=True)
class Query:
    """Documents with any of the phrases, and with the phrase `context` if there is one."""

    phrases: tuple[str, ...]
    context: str = ""

    def written(self, field: Callable[[str], str], group: str = "({})") -> str:
        """In a service's syntax. `field` turns a quoted phrase into a condition."""
        either = group.format(" OR ".join(field(f'"{phrase}"') for phrase in self.phrases))
        return either + " AND " + group.format(field(f'"{self.context}"')) if self.context else either

    def __str__(self) -> str:
        return self.written(str, "({})" if self.context and len(self.phrases) > 1 else "{}")


def phrase_of(text: str) -> str:
    """Words alone, so that no label acts as an operator or a wildcard."""
    return " ".join(re.findall(r"[^\x00-/:-@\[-`{-\x9f\s“”„«»＂]+(?:[-'.][^\W_]+)*", text))


def label_language(ontology: Ontology) -> str:
    """English if most concepts have an English label, and otherwise the commonest language."""
    counts = Counter(
        name.language or DEFAULT_LANGUAGE
        for concept in ontology.current
        for name in concept.names
        if name.kind == "label"
    )
    return max(
        counts,
        key=lambda code: counts[code] * (2 if code == DEFAULT_LANGUAGE else 1),
        default=DEFAULT_LANGUAGE,
    )


def queries_for(
    ontology: Ontology, iris: Collection[str], language: str, by_branch: bool, context: str
) -> list[Query]:
    """A branch is a concept with its first few children."""
    phrases = {c.iri: phrase for c in ontology.current if c.iri in iris and (phrase := _phrase(c, language))}
    queries: dict[str, Query] = {}
    for iri in sorted(phrases, key=lambda iri: (len(ontology.ancestors([iri])), phrases[iri])):
        children = (
            [phrases[child] for child in ontology.children[iri] if child in phrases] if by_branch else []
        )
        if by_branch and not children and phrases.keys() & ontology.concepts[iri].parents:
            continue
        query = Query((phrases[iri], *_first_few(sorted(children), len(phrases[iri] + context))), context)
        queries.setdefault(str(query).casefold(), query)
    return list(queries.values())


def _phrase(concept: Entity, language: str) -> str:
    names = concept.names_in(language)
    # A name read off the IRI is no use if it is a number, or if the real labels are in other languages.
    if not names or (
        names[0].kind == "iri" and (len(concept.names) > 1 or re.search(r"\d{3}", names[0].text))
    ):
        return ""
    return phrase_of(re.sub(r"(?<=\S) \([^()]*\)$", "", names[0].text))


def _first_few(phrases: list[str], used: int) -> Iterator[str]:
    for phrase in phrases[: BRANCH_PHRASES - 1]:
        used += len(phrase)
        if used <= BRANCH_CHARACTERS:
            yield phrase
