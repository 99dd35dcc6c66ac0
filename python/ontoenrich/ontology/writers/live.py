"""Adding to a live owlready2 ontology."""

import functools
from collections.abc import Sequence

import owlready2

from ontoenrich.model.changes import Change
from ontoenrich.ontology.live import graphs_of, register_properties, stored_form
from ontoenrich.ontology.vocabulary import XSD
from ontoenrich.ontology.writers.triples import cleaned, comparable, not_yet_stated, triples_of


def add(ontology: owlready2.Ontology, changes: Sequence[Change]) -> None:
    """Add what the ontology lacks. Objects that a script already holds show the additions too."""
    world = ontology.world
    stated = comparable(graphs_of(ontology)[0])
    triples = triples_of(not_yet_stated([cleaned(change) for change in changes], stated))

    @functools.cache
    def number(name: str) -> int:
        return int(world.new_blank_node() if name.startswith("_:") else world._abbreviate(name))

    def stored(value: tuple[str, str, str]) -> tuple[object, str | int]:
        content, kind = stored_form(value)
        return content, kind if kind.startswith("@") else number(kind or XSD + "string")

    quads = [
        (None, number(s), number(p), *((number(o), None) if isinstance(o, str) else stored(o)))
        for s, p, o in triples
        if (s, p, o) not in stated
    ]
    with ontology:
        # Updating a loaded entity loads those that it mentions, so these must be whole by then.
        loaded = [quad for quad in quads if quad[1] in world._entities]
        world._add_quads_with_update(ontology, [quad for quad in quads if quad[1] not in world._entities])
        world._add_quads_with_update(ontology, loaded)
    register_properties(ontology)
