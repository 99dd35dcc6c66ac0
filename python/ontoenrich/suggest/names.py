"""Looking a term up among the names of ontologies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ontoenrich.corpus.matching import term_keys
from ontoenrich.ontology.snapshot import Entity

SAME_MEANING = ("label", "exact", "iri")


class NameIndex:
    def __init__(self, entities: Iterable[Entity], language: str) -> None:
        self._language = language
        named = [
            (name, entity)
            for entity in entities
            for name in entity.names_in(language)
            if name.kind in SAME_MEANING and not entity.deprecated
        ]
        self._entities: dict[tuple[str, bool], dict[str, Entity]] = defaultdict(dict)
        for key, (name, entity) in zip(
            term_keys([name.text for name, _ in named], language), named, strict=True
        ):
            self._entities[key, name.kind == "label"].setdefault(entity.iri, entity)

    def find(self, texts: Sequence[str]) -> list[Entity | None]:
        """For each text, the one entity of that label, or else of that synonym. A tie is no answer."""
        found = (
            self._entities.get((key, True)) or self._entities.get((key, False), {})
            for key in term_keys(texts, self._language)
        )
        return [next(iter(entities.values())) if len(entities) == 1 else None for entities in found]
