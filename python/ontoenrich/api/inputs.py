"""Where an ontology first meets a corpus."""

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.matching import find_mentions
from ontoenrich.ontology.snapshot import Ontology


def concept_mentions(ontology: Ontology, corpus: Corpus) -> Mentions:
    """Where the concepts occur; term numbers index `ontology.current`. A label wins over a synonym."""
    names = [
        (name, number)
        for number, concept in enumerate(ontology.current)
        for name in concept.names_in(corpus.language)
        if name.kind not in ("broad", "related")
    ]
    names.sort(key=lambda pair: pair[0].kind != "label")
    return find_mentions(corpus, [(name.text, number) for name, number in names])
