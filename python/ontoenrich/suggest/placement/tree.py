"""One place for each term, such that the new terms form a tree."""

from collections.abc import Sequence
from itertools import chain

from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, lineage
from ontoenrich.suggest.placement.chances import Placed

SOUND_PARENT = 0.3  # The confidence under which a new parent counts for less.
SAME_BY_SPELLING = 0.5  # For a term that differs from a name only in accents, order or a qualifier.


def choose_places(terms: Sequence[NewConcept], placed: Placed) -> None:
    """Give each term the likeliest of its first parent, a new branch and the other terms.

    The surest link of a cycle wins.
    """
    for term in terms:
        _place_without_new_terms(term)
    soundness = [_soundness(term) for term in terms]
    links = [
        (-chance * soundness[parent], child, parent)
        for child, parent, chance in placed.among_terms()
        if not terms[child].individual
    ]
    under: dict[int, int] = {}
    for doubt, child, parent in sorted(links):
        term, top = terms[child], parent
        if child in under or term.same_as or -doubt <= term.measures["place"]:
            continue
        while top in under:
            top = under[top]
        if top != child:
            under[child] = parent
            term.under, term.new_branch, term.measures["place"] = terms[parent].label, False, round(-doubt, 3)


def _soundness(parent: NewConcept) -> float:
    """A place under a new term is only as good as that term."""
    termhood = parent.measures.get("termhood", 1.0)
    return termhood * min(termhood * parent.measures["place"] / SOUND_PARENT, 1)


def _place_without_new_terms(term: NewConcept) -> None:
    first, branch = term.parents[0].confidence if term.parents else 0.0, term.measures.get("new branch", 0.0)
    term.new_branch = branch > first and not term.same_as
    if term.same_as:
        term.measures.setdefault("place", 0.0 if term.existing else SAME_BY_SPELLING)
    else:
        term.measures["place"] = max(branch, first)


def unlisted_ends(run: Run) -> list[str]:
    """The new terms that its relations need, and that it does not offer."""
    ends = (end for rule in run.relations + run.reserve.relations for end in (rule.subject, rule.object))
    return sorted(
        {end.label for end in ends if not end.iri} - {term.label for term in run.concepts + run.individuals}
    )


def mend(run: Run) -> None:
    """Give each term its confidence. One whose new parent has left the run takes its next place."""
    named = {(term.language, term.label) for term in run.concepts}
    for term in chain(run.concepts, run.individuals, run.reserve.concepts):
        term.new_parents = [parent for parent in term.new_parents if (term.language, parent.label) in named]
        if not term.under or (term.language, term.under) not in named:
            term.under = None
            _place_without_new_terms(term)
        term.confidence = round(term.measures.get("termhood", 1.0) * term.measures["place"], 3)


def arrange(run: Run) -> None:
    """Put the terms best first, but each after its new parent; and grouped synonyms last."""
    mend(run)
    run.synonyms.sort(key=lambda synonym: synonym.group)
    named = {(term.language, term.label): term for term in run.concepts}
    for terms in (run.concepts, run.individuals, run.reserve.concepts):
        terms.sort(key=lambda term: (term.existing, -term.confidence))
    lines = (lineage(term, lambda one: named.get((one.language, one.under or ""))) for term in run.concepts)
    run.concepts = list({id(one): one for line in lines for one in line}.values())
