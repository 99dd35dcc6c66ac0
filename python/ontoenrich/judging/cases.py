"""What the model is asked about: terms and claims, with controls whose answers are known."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import (
    Evidence,
    IsA,
    NewConcept,
    NewDefinition,
    Relation,
    Suggestion,
    Synonym,
    plain,
)
from ontoenrich.ontology.snapshot import Entity, Ontology
from ontoenrich.suggest.names import Names

MOST_CONTROLS, FEWEST_CONTROLS = 36, 8
TERMS_PER_CONTROL = 3
CLAIMS_PER_DECOY = 11

# Gives a wide list of parents and nearest concepts for each label, or for an IRI as if it were new.
Proposer = Callable[[Sequence[str]], list[NewConcept]]


@dataclass(eq=False, slots=True)
class TermCase:
    """A control is an existing leaf, `held_out`, that passes for a new term."""

    term: NewConcept
    held_out: Entity | None = None
    candidates: Sequence[str] = ()


@dataclass(eq=False, slots=True)
class Claim:
    """A decoy has no suggestion: it ends as another claim does, so its sentences do not support it."""

    beginning: str
    ending: str
    evidence: list[Evidence]
    suggestion: Suggestion | None


def is_new(term: NewConcept, names: Names) -> bool:
    """Not if the ontology had it all along, or has gained it since the run."""
    return not term.existing and not names.the_one(term.label, term.language)


def term_cases(run: Run, ontology: Ontology, names: Names, propose: Proposer) -> list[TermCase]:
    """Best first, with the controls spread among the first."""
    terms = sorted(run.concepts + run.individuals, key=_rank_in(run)) + run.reserve.concepts
    cases = [TermCase(term) for term in terms if is_new(term, names)]
    for number, control in enumerate(_controls(run, ontology, propose)):
        cases.insert(number * (TERMS_PER_CONTROL + 1), control)
    return cases


def _rank_in(run: Run) -> Callable[[NewConcept], int]:
    """Few individuals are wanted, so they take one turn in ten."""
    ranks = {term.id: rank for rank, term in enumerate(run.concepts)}
    ranks |= {term.id: 10 * rank + 9 for rank, term in enumerate(run.individuals)}
    return lambda term: ranks[term.id]


def find_candidates(cases: Sequence[TermCase], ontology: Ontology, propose: Proposer) -> None:
    """Add to each term's own parents those of a wider search."""
    new = [case for case in cases if not case.candidates]
    for case, wide in zip(new, propose([case.term.label for case in new]), strict=True):
        case.candidates = _concepts_near([case.term, wide], ontology)


def _concepts_near(terms: Sequence[NewConcept], ontology: Ontology) -> list[str]:
    near = chain.from_iterable(
        [term.same_as, *(one.iri for one in term.parents), *(one.iri for one in term.nearest)]
        for term in terms
    )
    known = ontology.concepts
    return [iri for iri in dict.fromkeys(near) if iri and iri in known and not known[iri].deprecated]


def _controls(run: Run, ontology: Ontology, propose: Proposer) -> list[TermCase]:
    """Leaves that the run quotes come first, as they are most like new terms."""
    quoted: dict[str | None, list[Evidence]] = defaultdict(list)
    for neighbor in run.neighbor_sets:
        quoted[neighbor.concept] += neighbor.evidence[:1]
    leaves = [
        concept
        for concept in ontology.current
        if concept.parents
        and not ontology.children[concept.iri]
        and any(not name.is_code for name in concept.names_in(run.language))
    ]
    if len(leaves) < FEWEST_CONTROLS:
        raise OntoenrichError(
            f"a model is trusted by how it places the ontology's own concepts, which needs {FEWEST_CONTROLS} "
            f"with a parent and no children; this one has {len(leaves)}. Accept a few terms first"
        )
    leaves.sort(key=lambda c: (c.imported, not quoted[c.iri], zlib.crc32(c.iri.encode(errors="replace"))))
    del leaves[MOST_CONTROLS:]
    return [
        TermCase(replace(term, evidence=quoted[leaf.iri]), leaf, _concepts_near([term], ontology))
        for leaf, term in zip(leaves, propose([leaf.iri for leaf in leaves]), strict=True)
    ]


def claim_lists(run: Run, ontology: Ontology) -> list[list[Claim]]:
    """The claims of each kind, best first, with decoys among them."""
    offered = {term.label for term in run.concepts + run.individuals}
    reserve = [
        rule
        for rule in run.reserve.relations
        if all(end.iri or end.label in offered for end in (rule.subject, rule.object))
    ]
    kinds: list[Sequence[Suggestion]] = [
        run.relations + reserve,
        [synonym for synonym in run.synonyms if not synonym.group],
        [*run.is_a, *run.definitions],
    ]
    return [
        _with_decoys([_claim(one, ontology, run.language) for one in kind if one.evidence]) for kind in kinds
    ]


def _claim(suggestion: Suggestion, ontology: Ontology, language: str) -> Claim:
    def with_sense(label: str, iri: str | None) -> str:
        parents = ontology.concepts[iri].parents if iri in ontology.concepts else []
        return f"{label} [{name_of(ontology.concepts[parents[0]], language)}]" if parents else label

    match suggestion:
        case Relation():
            parts = f"{suggestion.subject.label} –{suggestion.label}→", suggestion.object.label
        case Synonym():
            kind = "another" if suggestion.scope == "exact" else f"a {suggestion.scope}"
            parts = f"{suggestion.label} is {kind} name for", with_sense(suggestion.concept, suggestion.iri)
        case IsA():
            parts = f"{with_sense(suggestion.label, suggestion.iri)} is a kind of", suggestion.parent.label
        case NewDefinition():
            parts = (
                f"{with_sense(suggestion.label, suggestion.iri)} is defined as:",
                suggestion.definition.text,
            )
    return Claim(*parts, suggestion.evidence, suggestion)


def _with_decoys(claims: list[Claim]) -> list[Claim]:
    mixed = []
    for number, claim in enumerate(claims):
        mixed.append(claim)
        if number % CLAIMS_PER_DECOY == 0:
            said = plain(" ".join(passage.text for passage in claim.evidence))
            farthest = claims[(number + len(claims) // 2) % len(claims)]
            if farthest.ending != claim.ending and plain(farthest.ending.partition(" [")[0]) not in said:
                mixed.append(Claim(claim.beginning, farthest.ending, claim.evidence, None))
    return mixed


def name_of(concept: Entity, language: str) -> str:
    """Never the IRI, which can be a path."""
    return concept.label(language) if concept.names else "(no label)"
