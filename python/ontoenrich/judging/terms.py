"""Verdicts on terms become places, confidences and an order."""

from dataclasses import replace
from typing import NamedTuple

from ontoenrich.judging.cases import TermCase, is_new
from ontoenrich.judging.drafts import drafted_definition, drafted_parents
from ontoenrich.judging.marks import drop, mark_unjudged
from ontoenrich.judging.replies import DROPPING, Answers, Verdict
from ontoenrich.judging.trust import Trust, raised
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Nearby, NewConcept, NewParent, Parent, lineage, plain
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.names import Names, meant_by

PARENTS = 10
CHOSEN = "chosen by the language model"
WORTH_FACTORS = {"add": 12.0, "same": 4.0, "individual": 4.0, "maybe": 1.0}
SAME_CONFIDENCES = {True: 0.85, False: 0.5}
# The ranker's support for an existing parent partly holds for a new one below it, and its doubt for a branch.
SHARE_OF_PARENT, SHARE_OF_DOUBT = 0.5, 0.2


class Place(NamedTuple):
    """Under an existing concept, under a new term, or with neither, at the top."""

    iri: str = ""
    under: str = ""


class TermRevision:
    def __init__(self, run: Run, ontology: Ontology, trust: Trust, names: Names) -> None:
        self._run, self._ontology, self._trust, self._names = run, ontology, trust, names
        self._terms = {term.label: term for term in run.reserve.concepts + run.individuals + run.concepts}
        self._dropped: set[str] = set()
        self._successors: dict[str, Place | None] = {}  # Where the children go, of terms that can have none.

    def revise(self, answers: Answers) -> None:
        verdicts = {
            case: verdict
            for case, verdict in answers.terms.items()
            if verdict and not case.held_out and (self._trust.may_drop or verdict.kind not in DROPPING)
        }
        self._add_drafts(verdicts)
        _add_implied(verdicts)
        for case, verdict in verdicts.items():
            self._classify(case.term, verdict)
        kept = {case.term.label: verdict for case, verdict in verdicts.items()}
        kept = {label: verdict for label, verdict in kept.items() if label not in self._dropped}
        stated = {label: _place_of(self._terms[label]) for label in kept}
        for term in self._terms.values():
            if term.label in kept or term.under in self._successors:
                term.under = None
            term.new_parents = [parent for parent in term.new_parents if parent.label not in self._successors]
        for label, verdict in kept.items():
            self._place(self._terms[label], verdict, stated[label])
        terms = [self._terms[label] for label in kept]
        with_children = {term.under for term in terms}
        self._order([term for term in terms if not term.drafted or term.label in with_children])

    def _add_drafts(self, verdicts: dict[TermCase, Verdict]) -> None:
        """A group whose name is in the ontology or the run needs no draft."""
        listed = {plain(label): term for label, term in self._terms.items()}
        for draft, verdict, members in drafted_parents(verdicts):
            parent = listed.get(plain(draft.label), draft)
            if match := self._names.match(draft.label, draft.language):
                if (meant := meant_by(match, self._ontology)) and meant.iri in self._ontology.concepts:
                    verdicts |= {member: replace(verdicts[member], parent=meant.iri) for member in members}
                continue
            if parent is draft:
                self._terms[draft.label], verdicts[TermCase(draft)] = draft, verdict
            for member in members:
                verdicts[member] = replace(verdicts[member], under=verdicts[member].under or parent)

    def _classify(self, term: NewConcept, verdict: Verdict) -> None:
        """Drop the term, or settle whether it is a concept, an individual or another name."""
        twin = verdict.same_as
        if verdict.kind in DROPPING:
            self._drop(term, DROPPING[verdict.kind], None)
        elif isinstance(twin, NewConcept):
            if self._trust.may_drop and twin.label not in self._successors:
                self._drop(term, f'repeats "{twin.label}"', Place(under=twin.label))
        elif not self._names.match(term.label, term.language):  # A like name is the curator's to settle.
            term.same_as = twin if twin == term.same_as or self._trust.may_equate[verdict.sure] else None
        if term.label not in self._dropped and verdict.kind in ("add", "individual"):
            term.individual = verdict.kind == "individual"
        if term.same_as:
            self._successors.setdefault(term.label, Place(term.same_as))
            if all(near.iri != term.same_as for near in term.nearest):
                term.nearest.insert(0, Nearby(term.same_as, self._label(term.same_as), 0.0))
        elif term.individual:
            self._successors.setdefault(term.label, None)

    def _drop(self, term: NewConcept, reason: str, successor: Place | None) -> None:
        drop(term, reason)
        self._dropped.add(term.label)
        self._successors[term.label] = successor

    def _place(self, term: NewConcept, verdict: Verdict, stated: Place) -> None:
        prior = {Place(p.iri): p.confidence for p in term.parents if p.iri in self._ontology.concepts}
        if verdict.parent:
            self._rerank_parents(term, self._trust.pooled(prior, Place(verdict.parent), verdict.sure))
        choice = self._chosen(term, verdict)
        doubt = 1 - max(prior.values(), default=0)
        prior |= {
            Place(under=p.label): p.confidence for p in term.new_parents if self._may_adopt(p.label, term)
        }
        if stated == Place():
            prior[stated] = term.measures.get("place", doubt)
        if choice is None:
            place = stated if stated in prior else max(prior, key=prior.__getitem__, default=Place())
            chance = prior.get(place, doubt)
        else:
            if choice.under:
                inherited = SHARE_OF_PARENT * prior.get(Place(verdict.parent or ""), 0)
                prior[choice] = max(prior.get(choice, 0), inherited)
            elif not choice.iri:
                prior.setdefault(choice, SHARE_OF_DOUBT * doubt)
            place, chance = next(iter(self._trust.pooled(prior, choice, verdict.sure).items()))
        if term.same_as:
            place, chance = Place(next((p.iri for p in term.parents), "")), SAME_CONFIDENCES[verdict.sure]
        self._settle(term, place, round(chance, 3), CHOSEN if place == choice else "")
        if self._run.command != "place":  # There the user has chosen the terms.
            termhood = term.measures.get("termhood", term.confidence)
            term.measures["termhood"] = round(raised(termhood, WORTH_FACTORS[verdict.kind]), 3)
        term.confidence = round(term.measures.get("termhood", 1.0) * chance, 3)
        if not verdict.defines and term.definition and term.definition.source:
            term.flags.append(f'the language model took this for no definition: "{term.definition.text}"')
            term.definition = None
        if verdict.definition and not term.definition and not term.same_as and place == choice != Place():
            term.definition = drafted_definition(
                verdict.definition, term, place.under or self._label(place.iri)
            )

    def _chosen(self, term: NewConcept, verdict: Verdict) -> Place | None:
        """None if what the model chose cannot be done, and it gave no parent to fall back on."""
        place = Place(under=verdict.under.label) if verdict.under else None
        while place and place.under in self._successors:
            place = self._successors[place.under]
        if place and (place.iri or self._may_adopt(place.under, term)):
            return place
        return None if verdict.skips_parent and not verdict.parent else Place(verdict.parent or "")

    def _may_adopt(self, label: str, child: NewConcept) -> bool:
        return label in self._terms and all(term is not child for term in self._lineage(self._terms[label]))

    def _lineage(self, term: NewConcept) -> list[NewConcept]:
        return lineage(term, lambda child: self._terms.get(child.under or ""))

    def _rerank_parents(self, term: NewConcept, chances: dict[Place, float]) -> None:
        reasons = {parent.iri: parent.reason for parent in term.parents}
        term.parents = [
            Parent(iri, round(chance, 3), self._label(iri), reasons.get(iri, CHOSEN))
            for (iri, _), chance in list(chances.items())[:PARENTS]
        ]

    def _settle(self, term: NewConcept, place: Place, chance: float, reason: str) -> None:
        term.measures["place"] = chance
        term.under, term.new_branch = place.under or None, place == Place() and not term.same_as
        if place.under:
            others = [parent for parent in term.new_parents if parent.label != place.under]
            term.new_parents = [NewParent(place.under, chance, reason), *others]
        elif place.iri and not term.same_as:
            first = next((p for p in term.parents if p.iri == place.iri), None)
            first = first or Parent(place.iri, chance, self._label(place.iri))
            term.parents = [first, *(parent for parent in term.parents if parent is not first)]
            first.confidence, first.reason = chance, reason or first.reason
        if not term.same_as:  # So that re-ranking after a decision starts from this place.
            rivals: list[Parent | NewParent] = [*term.parents, *term.new_parents]
            for rival in rivals:
                rival.confidence = min(rival.confidence, chance)

    def _order(self, kept: list[NewConcept]) -> None:
        """The judged terms, the rest, then the dropped. A parent comes before its children."""
        run, judged = self._run, {term.label for term in kept} | self._dropped
        offered = run.concepts + run.individuals
        ranked = sorted(kept, key=lambda term: -term.confidence)
        ranked += [term for term in offered if term.label not in judged]
        ranked += [term for term in offered if term.label in self._dropped]
        listed = {term.id: term for child in ranked for term in self._lineage(child)}
        mark_unjudged(
            term for term in listed.values() if term.label not in judged and is_new(term, self._names)
        )
        keeps_one_list = run.command == "place"
        run.concepts = [term for term in listed.values() if keeps_one_list or not term.individual]
        run.individuals = [term for term in listed.values() if not keeps_one_list and term.individual]
        run.reserve.concepts = [term for term in run.reserve.concepts if term.id not in listed]

    def _label(self, iri: str) -> str:
        return self._ontology.display_name(iri, self._run.language)


def _add_implied(verdicts: dict[TermCase, Verdict]) -> None:
    """A chosen parent or twin that was not itself judged belongs where the model would put this term."""
    judged = {case.term.label for case in verdicts}
    for verdict in list(verdicts.values()):
        for named in verdict.under if verdict.parent else None, verdict.same_as:
            if isinstance(named, NewConcept) and named.label not in judged:
                verdicts[TermCase(named)] = Verdict("maybe", verdict.parent, skips_parent=True)
                judged.add(named.label)


def _place_of(term: NewConcept) -> Place:
    is_plain = term.parents and not (term.under or term.new_branch)
    return Place(term.parents[0].iri) if is_plain else Place(under=term.under or "")
