"""Writing new labels as the ontology writes its own."""

from collections import Counter

from ontoenrich.corpus.style import Style
from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.model.run import Neighbor, Run
from ontoenrich.model.suggestions import Term
from ontoenrich.ontology.snapshot import Ontology


def style_of(ontology: Ontology, language: str) -> Style:
    """That of its labels in this language, or else like those in its main one, or else that of its IRIs."""
    names = [concept.names_in(language)[:1] for concept in ontology.current]
    if own := [name.text for first in names for name in first if name.kind == "label"]:
        return Style(own, language)
    labels = [name for concept in ontology.current for name in concept.names if name.kind == "label"]
    if not labels:
        return Style([name.text for first in names for name in first], language)
    main = Counter(name.language for name in labels).most_common(1)[0][0]
    return Style(
        [], language, Style([name.text for name in labels if name.language == main], main or DEFAULT_LANGUAGE)
    )


def join_labels(run: Run, style: Style) -> None:
    """Where labels are written as "CraterLake" or "crater_lake". The words stay as a variant."""
    if style.joiner == " ":
        return
    for term in (*run.concepts, *run.individuals, *run.reserve.concepts):
        if (label := style.joined(term.label)) != term.label:
            term.label, term.variants = label, [term.label, *term.variants]
        term.under = term.under and style.joined(term.under)
        for parent in term.new_parents:
            parent.label = style.joined(parent.label)
    ends = [end for rule in (*run.relations, *run.reserve.relations) for end in (rule.subject, rule.object)]
    others: list[Term | Neighbor] = [*ends, *run.neighbor_sets]
    for named in others:
        named.label = named.label if named.iri else style.joined(named.label)
