"""One spelling that the rules attach to concepts which have nothing to do with each other."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from ontoenrich.methods.spontex.rules import Rule
from ontoenrich.model.run import Homograph
from ontoenrich.model.suggestions import Term
from ontoenrich.ontology.snapshot import Ontology


def homographs(
    rules: Iterable[Rule], terms: list[Term], ontology: Ontology, documents_of: Callable[[int], set[int]]
) -> list[Homograph]:
    """Two concepts give a term one sense if they are near kin, or share a document."""
    partners: dict[int, dict[int, str]] = defaultdict(dict)
    for rule in rules:
        for term, other in (rule.acting, rule.receiving), (rule.receiving, rule.acting):
            if iri := terms[other].iri:
                partners[term][other] = iri
    documents = cache(documents_of)
    found = []
    for term, concepts in partners.items():
        senses: list[tuple[int, set[int | str]]] = []  # The concept of its best rule, and all that marks it.
        for concept, iri in concepts.items():
            marks: set[int | str] = {*documents(concept), iri, *ontology.concepts[iri].parents}
            same = [sense for sense in senses if sense[1] & marks]
            if same:
                same[0][1].update(marks, *(sense[1] for sense in same[1:]))
                senses = [sense for sense in senses if sense not in same[1:]]
            else:
                senses.append((concept, marks))
        if len(senses) > 1:
            found.append(Homograph(terms[term].label, [terms[concept] for concept, _ in senses]))
    return found
