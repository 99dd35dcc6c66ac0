"""What decisions on new terms mean for the place and rank of the open ones. It needs only the run."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from ontoenrich.model.suggestions import NewConcept, plain

SHIFT = 3  # A kind of an accepted term rises to a third of its rank; one of a rejected term sinks as far.
UNLIKELY = 0.1  # Below this, the ranker outweighs a shared head: a sea lion is no lion.
SHORTEST_COMPOUND_HEAD = 4


@functools.lru_cache(maxsize=1 << 15)
def heads(label: str, language: str) -> tuple[str, ...]:
    """The names that a term would be a kind of by its wording, longest first: "heat pump", "pump"."""
    return tuple(_heads(label, language))


def _heads(label: str, language: str) -> Iterator[str]:
    from ontoenrich.languages import get_language  # Slow to load, and needless until a term is decided.

    rules, words = get_language(language), plain(label).split()
    joint = next((at for at, word in enumerate(words) if at and word in rules.function_words), len(words))
    if rules.grammar.head_first:
        ends = range(len(words) - 1, 0, -1)
        yield from (" ".join(words[:end]) for end in ends if words[end - 1] not in rules.function_words)
        return
    yield from (" ".join(words[start:]) for start in range(1, joint) if joint < len(words))
    yield from (" ".join(words[start:joint]) for start in range(joint == len(words), joint))
    if rules.capitalises_nouns:  # Such a language writes a compound as one word.
        head = words[joint - 1]
        yield from (head[start:] for start in range(3, len(head) - SHORTEST_COMPOUND_HEAD + 1))


class Reranking:
    """`accepted` and `rejected` give the id of a decided term by each of its plain names."""

    def __init__(self, accepted: Mapping[str, str], rejected: Mapping[str, str]) -> None:
        self._accepted, self._rejected = accepted, rejected

    def is_under_accepted(self, concept: NewConcept) -> bool:
        return plain(concept.under or "") in self._accepted

    def may_move(self, concept: NewConcept) -> bool:
        """Whether an accepted term is its head or one of its candidate parents."""
        if concept.same_as or not self._accepted:
            return False
        names = *heads(concept.label, concept.language), *(plain(new.label) for new in concept.new_parents)
        return not self._accepted.keys().isdisjoint(names)

    def better_parent(
        self, concept: NewConcept, is_allowed: Callable[[str], bool]
    ) -> tuple[str, float] | None:
        """The id of the accepted term that a concept now fits best under, and the run's confidence in it."""
        chances = {plain(parent.label): parent.confidence for parent in concept.new_parents}
        stated = concept.placed().parents
        place = plain(stated[0].label) if stated else ""
        for head in heads(concept.label, concept.language):
            if head == place or (head in self._accepted and head in heads(place, concept.language)):
                return None  # Its place is that term, or a kind of it.
            id_ = self._accepted.get(head)
            if id_ and chances.get(head, 1) >= UNLIKELY and is_allowed(id_):
                return id_, chances.get(head, 0.0)
        chance = chances.get(place, 0.0) if concept.under else stated[0].confidence if stated else 0.0
        chance = max(chance, concept.measures.get("place", 0.0))
        for name, better in chances.items():
            if better > chance and (id_ := self._accepted.get(name)) and name != place and is_allowed(id_):
                return id_, better
        return None

    def ranked(self, concepts: Sequence[NewConcept]) -> list[NewConcept]:
        """Open concepts, given in the run's order and in their present places."""

        def rank(numbered: tuple[int, NewConcept]) -> float:
            number, concept = numbered
            if self.is_under_accepted(concept):
                return (number - 1) / SHIFT
            is_doubted = self._rejected and self._rejected.keys() & heads(concept.label, concept.language)
            return number * SHIFT if is_doubted else number

        ranked = [concept for _, concept in sorted(enumerate(concepts, 1), key=rank)]
        return sorted(ranked, key=NewConcept.is_dropped)


def moved(concept: NewConcept, under: str, chance: float) -> NewConcept:
    """Under a new term. `chance` is that of the place, or 0 if the run gives none."""
    confidence = concept.measures.get("termhood", 1.0) * chance
    return replace(concept, under=under, new_branch=False, confidence=confidence or concept.confidence)
