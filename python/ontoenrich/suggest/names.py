"""Looking a term up among an ontology's names. `enrich`, `place` and `apply` all do it here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from ontoenrich.model.suggestions import Nearby, NewConcept, plain
from ontoenrich.ontology.retirement import former_name
from ontoenrich.ontology.snapshot import Entity, Name, Ontology
from ontoenrich.shards.memos import recalled
from ontoenrich.suggest.same_name import difference, spelling

SAME_MEANING = ("label", "iri", "exact", "hidden")  # The most telling first.
Table = dict[str, list[tuple[Entity, Name]]]


@dataclass(frozen=True)
class Match:
    """`entity` has the term as its `name`. Unless that is certain, `doubt` says how the two are related."""

    entity: Entity
    name: Name
    doubt: str
    rank: tuple[int, ...]


class Names:
    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._entities = list(entities)
        self._tables: dict[str, Table] = {}

    @classmethod
    def of(cls, ontology: Ontology) -> "Names":
        """Those of its concepts and individuals: imported and retired ones too, in every language."""
        return cls(chain(ontology.concepts.values(), ontology.individuals.values()))

    def add(self, entity: Entity) -> None:
        self._entities.append(entity)
        for language, table in self._tables.items():
            _enter(table, [entity], language)

    def prepare(self, language: str) -> None:
        if language not in self._tables:
            self._tables[language] = _enter({}, self._entities, language)

    def match(self, term: str, language: str) -> Match | None:
        return next(iter(self.matches(term, language)), None)

    def the_one(self, term: str, language: str) -> Entity | None:
        """The current entity with this name. A doubtful match is no answer, and nor is a tie."""
        certain = [match for match in self.matches(term, language) if not match.doubt]
        best = {match.entity.iri for match in certain if match.rank == certain[0].rank}
        return certain[0].entity if len(best) == 1 else None

    def matches(self, term: str, language: str) -> list[Match]:
        """The best first: certain before doubtful, and a label before a synonym."""
        self.prepare(language)
        keys = spelling(term, language).keys
        alike = {(e.iri, name): e for key in keys for e, name in self._tables[language].get(key, ())}
        found = (_compared(term, language, entity, name) for (_, name), entity in alike.items())
        return sorted(filter(None, found), key=lambda match: (match.rank, match.entity.iri, match.name.text))


def _enter(table: Table, entities: list[Entity], language: str) -> Table:
    named = [(entity, name) for entity in entities for name in _names(entity, language)]
    spoken = [(name.text, "" if _is_foreign(name, language) else language) for _, name in named]
    kind = dict[tuple[str, str], tuple[str, ...]]
    keys = recalled(_keys, spoken, kind, lambda: language + entities[0].iri)  # One memory for each ontology.
    for pair, own in zip(named, keys, strict=True):
        for key in own:
            table.setdefault(key, []).append(pair)
    return table


def _keys(name: tuple[str, str]) -> tuple[str, ...]:
    return tuple(spelling.__wrapped__(*name).keys)  # Few of them are spelled again.


def _names(entity: Entity, language: str) -> Iterator[Name]:
    has_label = any(name.kind == "label" and not _is_foreign(name, language) for name in entity.names)
    for name in entity.names:
        if name.kind in SAME_MEANING and not (name.kind == "iri" and (has_label or name.is_code)):
            yield (
                Name(former_name(name.text, entity.iri), name.language, name.kind)
                if entity.deprecated
                else name
            )


def _is_foreign(name: Name, language: str) -> bool:
    return bool(language) and name.language not in (language, "")


def _compared(term: str, language: str, entity: Entity, name: Name) -> Match | None:
    is_foreign = _is_foreign(name, language)
    differs = difference(term, name.text, "" if is_foreign else language)
    if differs is None or (differs and entity.deprecated):
        return None
    other = "" if name.text == entity.label(language) else f' from "{name.text}"'
    doubt = differs and f"it differs{other} only in {differs}"
    if entity.deprecated:
        doubt = "the ontology has retired this name"
    elif is_foreign and term.isalpha() and _is_word(term, language):  # Bread is "pain" in French.
        if differs:
            return None
        doubt = f'that is its name in "{name.language}"'
    rank = (
        bool(doubt),
        bool(differs),
        is_foreign,
        SAME_MEANING.index(name.kind),
        plain(name.text) != plain(term),
    )
    return Match(entity, name, doubt, rank)


def _is_word(term: str, language: str) -> bool:
    from ontoenrich.languages import get_language  # Slow to load.

    return any(map(get_language(language).is_word, (term, term.lower())))


def meant_by(match: Match, ontology: Ontology) -> Entity | None:
    """The entity of a match or, if that is retired, the current one that replaces it."""
    entities = [match.entity]
    for entity in entities:
        if not entity.deprecated:
            return entity
        later = (ontology.concepts.get(iri) or ontology.individuals.get(iri) for iri in entity.replaced_by)
        entities += [other for other in later if other and other not in entities]
    return None


def explained(match: Match, ontology: Ontology, language: str) -> str:
    """What a curator should know of a term with this match."""
    meant, label = meant_by(match, ontology), match.entity.label(language)
    if match.entity.deprecated:
        successor = f'replaced by "{meant.label(language)}"' if meant else "with no replacement"
        return f"{match.doubt}, {successor}"
    if match.doubt:
        return f'probably the same as "{label}": {match.doubt}'
    return f'the ontology already has it, as "{label}"'


def mark(term: NewConcept, match: Match, ontology: Ontology) -> None:
    """Make a placed term say that the ontology has it, or probably has it."""
    is_said = match.doubt and not match.entity.deprecated  # The term's statement names the concept.
    term.flags.append(match.doubt if is_said else explained(match, ontology, term.language))
    if meant := meant_by(match, ontology):
        term.same_as, term.existing, term.under, term.new_branch = meant.iri, not match.doubt, None, False
        term.confidence *= not term.existing
        others = [near for near in term.nearest if near.iri != meant.iri]
        term.nearest = [Nearby(meant.iri, meant.label(term.language), 1.0), *others]


def merge_spellings(lists: list[list[NewConcept]]) -> None:
    """Of new terms with the same name, the first stays, and takes what the others have."""
    first: dict[str, NewConcept] = {}

    def is_first(term: NewConcept) -> bool:
        keys = sorted(spelling(term.label, term.language).joined)
        kept = next((first[key] for key in keys if key in first), term)
        if kept is term or difference(kept.label, term.label, term.language) != "":
            first.update({key: term for key in keys if key not in first})
            return True
        kept.variants = list(dict.fromkeys([*kept.variants, term.label, *term.variants]))
        kept.synonyms = list(dict.fromkeys(kept.synonyms + term.synonyms))
        kept.abbreviations = list(dict.fromkeys(kept.abbreviations + term.abbreviations))
        if term.definition and not kept.definition:
            kept.definition, kept.reason = term.definition, term.reason
        return False

    for terms in lists:
        terms[:] = filter(is_first, terms)
