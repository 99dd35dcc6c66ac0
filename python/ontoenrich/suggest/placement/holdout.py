"""The ontology as its own training data: concepts whose parents the ranker must find again."""

import zlib

import numpy as np

from ontoenrich.model.suggestions import Definition
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.placement.query import Query, Usage
from ontoenrich.suggest.placement.taxonomy import Taxonomy

MOST_HELD_OUT = 1800
LARGEST_BRANCH = 30
UNDEFINED_EVERY = 5  # So many new terms have no definition that some examples must lack theirs.


def held_out_queries(
    ontology: Ontology,
    taxonomy: Taxonomy,
    language: str,
    used: list[Usage],
    quoted: dict[int, Definition],
    own_definitions: bool,
) -> list[Query]:
    """Those most like new terms first: leaves that the corpus mentions, small branches, then other leaves.

    With `own_definitions`, most keep the ontology's definition, as terms from a list with definitions do.
    """
    ranked = []
    for number in np.flatnonzero(taxonomy.parent_count).tolist():
        concept = ontology.current[number]
        attested, is_leaf = not used or len(used[number].first) > 0, taxonomy.child_count[number] == 0
        if is_leaf or (attested and len(taxonomy.branch(number, LARGEST_BRANCH + 1)) <= LARGEST_BRANCH):
            # Drawn by name, so that one more concept changes the sample by one at most.
            draw = zlib.crc32(concept.iri.encode(errors="replace"))
            ranked.append((concept.imported, not attested, not is_leaf, draw, number))
    queries = []
    for *_, draw, number in sorted(ranked)[:MOST_HELD_OUT]:
        concept = ontology.current[number]
        definition = concept.definition(language) if own_definitions and draw % UNDEFINED_EVERY else ""
        definition = definition or (quoted[number].text if number in quoted else "")
        queries.append(Query(concept.label(language), definition, used[number] if used else Usage(), number))
    return queries
