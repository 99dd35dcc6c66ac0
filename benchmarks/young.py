"""A young ontology: about a hundred of a task's concepts, whose growth the whole ontology judges.

docs/internals/quality.md defines each figure.
"""

import json
from collections import Counter, defaultdict
from functools import cached_property

from names import document_counts, name_key, shuffled
from scoring import by_name

SAMPLE_SIZE, PAGE = 70, 100
HIDDEN = "urn:hidden:"
NOWHERE_KNOWN = "urn:unknown"
PREFIXES = {
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}


class WholeOntology:
    """A task's ontology with the hidden concepts and synonyms restored."""

    def __init__(self, task):
        self.task = task
        self.concepts = json.loads((task.folder / "concepts.json").read_bytes())
        for number, hidden in enumerate(task.answers["concepts"]):
            self.concepts[f"{HIDDEN}{number}"] = hidden
        for hidden in task.answers["synonyms"]:
            self.concepts[hidden["iri"]]["synonyms"].append(hidden["label"])
        self._ancestors = {}

    @cached_property
    def named(self):
        """The concept that each unambiguous name key means. A label goes before a synonym."""
        labelled, also_called = defaultdict(set), defaultdict(set)
        for iri, concept in self.concepts.items():
            labelled[name_key(concept["label"])].add(iri)
            for synonym in concept["synonyms"]:
                also_called[name_key(synonym)].add(iri)
        meanings = {**also_called, **labelled}
        return {key: next(iter(iris)) for key, iris in meanings.items() if len(iris) == 1}

    @cached_property
    def attested(self):
        """The concepts that a cut may sample: two documents use their label."""
        counts = document_counts(self.task.texts(), self.named, longest=4)
        return [
            iri
            for iri, concept in self.concepts.items()
            if counts[name_key(concept["label"])] > 1 and len(concept["label"]) > 3
            if concept["parents"] and not iri.startswith(HIDDEN)
        ]

    @cached_property
    def is_thesaurus(self):
        path = self.task.ontology
        return path.suffix != ".obo" and 2 * path.read_bytes().count(b"prefLabel") > len(self.concepts)

    def ancestors(self, iri):
        if iri not in self._ancestors:
            reached, level = set(), {iri}
            while level := {up for one in level for up in self.concepts[one]["parents"]} - reached:
                reached |= level
            self._ancestors[iri] = reached - {iri}
        return self._ancestors[iri]

    def most_specific(self, iris):
        return set(iris).difference(*map(self.ancestors, iris))

    def cut(self, seed=0, size=SAMPLE_SIZE):
        """A sample of the attested concepts, and the lowest ancestor of each group of them."""
        sample = set(shuffled(self.attested, seed)[:size])
        covering = defaultdict(list)
        for ancestor in set().union(*map(self.ancestors, sample)):
            group = {iri for iri in sample if ancestor in self.ancestors(iri)}
            if len(group) > 1:
                covering[frozenset(group | (sample & {ancestor}))].append(ancestor)
        joints = {min(self.most_specific(ancestors) or ancestors) for ancestors in covering.values()}
        return Cut(self, sample | joints)


class Cut:
    def __init__(self, whole, iris):
        self.whole, self.iris = whole, iris

    def parents(self, iri):
        """The nearest ancestors in the cut of any concept of the whole ontology."""
        return sorted(self.whole.most_specific(self.whole.ancestors(iri) & self.iris))

    def write(self, path):
        """Labels and parents only, in Turtle: SKOS for a thesaurus, else OWL."""
        typed, labelled, under = (
            ("skos:Concept", "skos:prefLabel", "skos:broader")
            if self.whole.is_thesaurus
            else ("owl:Class", "rdfs:label", "rdfs:subClassOf")
        )
        blocks = ["\n".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in PREFIXES.items())]
        for iri in sorted(self.iris):
            label = json.dumps(self.whole.concepts[iri]["label"], ensure_ascii=False)
            said = [f"<{iri}> a {typed}", f"{labelled} {label}@{self.whole.task.language}"]
            said += [f"{under} <{parent}>" for parent in self.parents(iri)]
            blocks.append(" ;\n    ".join(said) + " .")
        path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
        return path

    def verdicts(self, run):
        """The first page of a run file's JSON, each as unknown, repeated, false, loose, top or right."""
        new = [one for one in run["concepts"] if not one.get("same_as")]
        page = [(one, self.whole.named.get(name_key(one["label"]))) for one in new[:PAGE]]
        grown = self.iris | {iri for _, iri in page}
        offered, met = by_name(new), set(self.iris)
        for one, iri in page:
            if iri is None:
                yield one, "unknown"
            elif iri in met:
                yield one, "repeated"
            else:
                met.add(iri)
                yield one, self._verdict(iri, self._place(one, offered), grown)

    def score(self, run):
        counts = Counter(verdict for _, verdict in self.verdicts(run))
        real = counts.total() - counts["unknown"] - counts["repeated"]
        return {
            "real@100": real / PAGE,
            "grown@100": counts["right"] / PAGE,
            "false_parents": counts["false"] / (real or 1),
            "loose_parents": counts["loose"] / (real or 1),
            "repeated@100": counts["repeated"] / PAGE,
        }

    def _verdict(self, iri, place, grown):
        ancestors = self.whole.ancestors(iri)
        if place is None:
            return "loose" if ancestors & grown else "top"
        if place not in ancestors:
            return "false"
        nearer = any(place in self.whole.ancestors(other) for other in ancestors & grown)
        return "loose" if nearer else "right"

    def _place(self, suggestion, offered):
        """A new parent that the whole ontology lacks stands for its own place."""
        passed = set()
        while under := suggestion.get("under"):
            key = name_key(under)
            if key not in offered or key in passed:
                return NOWHERE_KNOWN
            if key in self.whole.named:
                return self.whole.named[key]
            passed.add(key)
            suggestion = offered[key]
        if suggestion.get("new_branch") or not suggestion["parents"]:
            return None
        return suggestion["parents"][0]["iri"]
