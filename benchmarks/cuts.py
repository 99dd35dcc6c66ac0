"""Parts of an ontology that are like what users bring. The whole then tells what is missing, and where."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

from names import name_key, shuffled
from ontoenrich.ontology.snapshot import Ontology

YOUNG, MIDDLING, MOST_REMOVED = 70, 400, 300


class Whole:
    def __init__(self, ontology, language, attested=None):
        """`attested` are the concepts that a corpus mentions."""
        self.ontology, self.language = ontology, language
        self.above = cache(lambda iri: frozenset(ontology.ancestors([iri]) - {iri}))
        self.placed = [concept.iri for concept in ontology.current if concept.parents]
        self.attested = [iri for iri in self.placed if attested is None or iri in attested]
        labelled, also_called = defaultdict(set), defaultdict(set)
        for concept in ontology.current:
            for name in concept.names_in(language):
                if name.kind != "broad":
                    named = labelled if name.kind in ("label", "iri") else also_called
                    named[name_key(name.text)].add(concept.iri)
        self._named = {key: min(iris) for key, iris in (also_called | labelled).items() if len(iris) == 1}

    def named(self, label):
        return self._named.get(name_key(label))

    def lowest(self, iris):
        return set(iris).difference(*map(self.above, iris))

    def part(self, iris, bare=True):
        """These concepts, each under its nearest ancestors among them. `bare` leaves only their labels."""
        concepts = {}
        for iri in sorted(iris):
            concept = replace(
                self.ontology.concepts[iri], parents=sorted(self.lowest(self.above(iri) & iris))
            )
            if bare:
                concept = replace(
                    concept, names=concept.names_in(self.language)[:1] or concept.names, definitions={}
                )
            concepts[iri] = concept
        return Ontology(self.ontology.idiom, concepts, iri=self.ontology.iri, path=self.ontology.path)

    def _joined(self, sample):
        """With the ancestors at which their branches meet."""
        below, meeting = defaultdict(set), defaultdict(set)
        for iri in sample:
            for ancestor in self.above(iri):
                below[ancestor].add(iri)
        for ancestor, members in below.items():
            if len(members) > 1:
                meeting[frozenset(members | ({ancestor} & set(sample)))].add(ancestor)
        return {*sample, *(min(self.lowest(same) or same) for same in meeting.values())}

    def _without_roots(self, iris):
        return {iri for iri in iris if self.above(iri) & iris} or iris

    def _branch(self, weight, seed, parts):
        """The top of a branch with about one of so many parts of the attested concepts, a sample, and all."""
        top = min(shuffled(weight, seed), key=lambda iri: abs(weight[iri] - len(self.attested) / parts))
        branch = self.ontology.descendants([top]) & {concept.iri for concept in self.ontology.current}
        sample = shuffled(branch & set(self.attested), seed)[: min(YOUNG, weight[top]) // 2]
        sample += shuffled(branch - set(self.attested), seed)[: YOUNG // 2]
        return top, self._joined(sample) & branch, branch

    def cut_for(self, documents):
        """Documents of a neighbouring field meet a narrow cut, drawn without regard to any corpus."""
        is_near = documents == "neighbouring"
        cuts = (Whole(self.ontology, self.language) if is_near else self).cuts()
        return next(cut for kind, cut, _ in cuts if kind == ("narrow" if is_near else "mixed"))

    def cuts(self):
        """By kind: an ontology, and the concepts that are in its scope."""
        everything = {concept.iri for concept in self.ontology.current}
        weight = Counter(ancestor for iri in self.attested for ancestor in {iri, *self.above(iri)})
        sampled = self._joined(shuffled(self.attested, "sampled")[:YOUNG])
        yield "sampled", self.part(sampled), everything
        sample = shuffled(self.attested, "mixed")[: YOUNG // 2] + shuffled(self.placed, "mixed")[: YOUNG // 2]
        yield "mixed", self.part(self._without_roots(self._joined(sample)), bare=False), everything
        upper = sorted(shuffled(weight, "upper"), key=lambda iri: -weight[iri])[:YOUNG]
        yield "upper", self.part(set(upper)), everything
        top, sample, branch = self._branch(weight, "branch", 3)
        yield "branch", self.part(sample), branch
        top, sample, branch = self._branch(weight, "narrow", 12)
        yield "narrow", self.part(sample | self.above(top) & everything, bare=False), branch
        sample = shuffled(self.attested, "middling")[: min(MIDDLING, len(self.attested)) // 2]
        sample += shuffled(self.placed, "middling")[: min(MIDDLING, len(self.placed)) // 2]
        yield "middling", self.part(self._joined(sample), bare=False), everything
        small = [iri for iri in self.attested if len(self.ontology.children[iri]) <= 1]
        removed = shuffled(small, "mature")[: min(MOST_REMOVED, len(small) // 3)]
        yield "mature", self.part(everything - set(removed), bare=False), everything
