"""What the placer learns from: a cut of an ontology, terms to place in it, and where they belong."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from building.clones import ONTOLOGIES, SOURCES
from cuts import Whole
from folds import kept
from names import name_key, shuffled
from ontoenrich.api.inputs import concept_mentions, encoder_for
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.suggest import pipeline
from ontoenrich.suggest.placement.placer import Placer
from ontoenrich.suggest.placement.query import Query

LIMIT, MOST_GIVEN, MOST_LETTERS, BRIEF_LETTERS = 1000, 200, 3_000_000, 120_000
# By the kind of case: an ontology, and the task whose documents have little or nothing to do with it.
OTHER_DOCUMENTS = {
    "neighbouring": {
        "anatomy": "disease",
        "cyber": "computing",
        "disease": "anatomy",
        "energy": "economics",
        "finance": "economics",
        "genomics": "disease",
        "bco": "anatomy",
        "eagles": "computing",
        "fabio": "society",
        "om-2.0": "astronomy",
        "psi-mi": "genomics",
    },
    "unrelated": {
        "anatomy": "cyber",
        "astronomy": "finance",
        "cyber": "disease",
        "disease": "economics",
        "economics": "disease",
        "energy": "disease",
        "finance": "astronomy",
    },
}


@dataclass
class Case:
    """Each term has its concept in the whole ontology, `source`, or None, and may be `wanted`."""

    source: str
    kind: str
    language: str
    ontology: object
    corpus: Path | None
    terms: list
    queries: list
    reading: object = None
    stated: dict = field(default_factory=dict)
    concepts: list = field(default_factory=list)
    above: dict = field(default_factory=dict)
    wanted: np.ndarray | None = None
    is_hidden: np.ndarray | None = None

    @property
    def name(self):
        return f"{self.source}.{self.language}.{self.kind}"

    @property
    def real(self):
        return [term for term, iri in enumerate(self.concepts) if iri]

    @property
    def defined(self):
        return not self.corpus and any(query.definition for query in self.queries)

    def placer(self, model=None):
        reading = self.reading and replace(self.reading, corpus=corpus_of(self.corpus, self.kind == "brief"))
        placer = Placer(
            self.ontology, self.language, encoder_for(self.ontology, model, self.language), reading
        )
        vars(placer).update(self.stated)
        return placer

    def judged_by(self, whole, scope, hidden=()):
        named = [whole.named(term.label) for term in self.terms]
        seen = set(self.ontology.concepts)
        self.concepts = [None if iri in seen else seen.add(iri) or iri for iri in named]
        self.above = {iri: whole.above(iri) for iri in seen - {None} if iri in whole.ontology.concepts}
        self.wanted = np.array([iri in scope for iri in self.concepts])
        self.is_hidden = np.array([name_key(term.label) in hidden for term in self.terms])
        return self

    def true_parents(self, term, available):
        """Its ancestors but for those above an `available` one."""
        ancestors = self.above[self.concepts[term]]
        return ancestors.difference(*(self.above[iri] for iri in ancestors & available))


@lru_cache(3)
def corpus_of(path, is_brief):
    """Of a large corpus, an even sample. A brief one is about three papers long."""
    texts = [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").split("\n")[:-1]]
    step = max(round(path.stat().st_size / (BRIEF_LETTERS if is_brief else MOST_LETTERS)), 1)
    return read_corpora(texts[step // 2 * is_brief :: step] if step > 2 else path).by_language[0]


def discovered(source, kind, ontology, path):
    """The terms that `enrich` finds."""
    corpus = corpus_of(path, kind == "brief")
    encoder = encoder_for(ontology, None, corpus.language)
    work = pipeline.Work(ontology, corpus, encoder, (), (), LIMIT, Run("enrich"))
    pipeline.run_stages(work, pipeline.STAGES[: pipeline.STAGES.index(pipeline.doubtful_names) + 1])
    placer, terms = Placer(ontology, corpus.language, encoder, work.reading), work.run.concepts
    queries = placer.queries(terms)
    for term in terms:
        term.evidence = []
    stated = {"usages": placer.usages, "quoted": placer.quoted}
    ontology = replace(ontology)  # Without what was derived from it.
    reading = replace(work.reading, ontology=ontology, corpus=None)
    return Case(source, kind, corpus.language, ontology, path, terms, queries, reading, stated)


def given(source, kind, ontology, whole):
    """Terms as `place` gets them; for half of the cuts, with their definitions."""
    missing = shuffled(set(whole.placed) - ontology.concepts.keys(), kind)[:MOST_GIVEN]
    concepts, language = [whole.ontology.concepts[iri] for iri in missing], whole.language
    defined = kind in ("mixed", "upper", "mature")
    queries = [Query(c.label(language), c.definition(language) if defined else "") for c in concepts]
    terms = [NewConcept(label=query.text, confidence=1.0) for query in queries]
    return Case(source, f"{kind}-given", language, replace(ontology), None, terms, queries)


def task_cases(task, tasks):
    ontology = read_ontology(task.ontology)
    if not task.corpus:
        yield from listed_cases(task.name, ontology, task.language, tasks)
        return
    mentioned = np.bincount(concept_mentions(ontology, corpus_of(task.corpus, False)).term)
    whole = Whole(ontology, task.language, {ontology.current[at].iri for at in np.flatnonzero(mentioned > 1)})
    hidden = hidden_names(task)
    for kind, cut, scope in whole.cuts():
        yield discovered(task.name, kind, cut, task.corpus).judged_by(whole, scope, hidden)
        if kind == "sampled":
            yield discovered(task.name, "brief", cut, task.corpus).judged_by(whole, scope, hidden)
        if kind in ("sampled", "middling"):
            yield given(task.name, kind, cut, whole).judged_by(whole, scope)
    yield from other_cases(task.name, whole, tasks)


def listed_cases(source, ontology, language, tasks):
    whole = Whole(ontology, language)
    for kind, cut, scope in whole.cuts():
        if kind != "narrow" and len((case := given(source, kind, cut, whole)).terms) > 10:
            yield case.judged_by(whole, scope)
    yield from other_cases(source, whole, tasks)


def other_cases(source, whole, tasks):
    hidden = next((hidden_names(task) for task in tasks if task.name == source), ())
    for kind, others in OTHER_DOCUMENTS.items():
        for other in (task for task in tasks if task.name == others.get(source)):
            yield discovered(source, kind, whole.cut_for(kind), other.corpus).judged_by(whole, (), hidden)


def hidden_names(task):
    return {name_key(name) for one in task.answers["concepts"] for name in (one["label"], *one["synonyms"])}


def all_cases(data, tasks, work):
    """Those of one source come together."""
    for task in tasks:
        yield from kept(work / f"{task.name}.cases", lambda task=task: list(task_cases(task, tasks)))
    for name, source in SOURCES[ONTOLOGIES].items():
        for language in source["languages"]:

            def make(name=name, language=language):
                path = next(Path(data, ONTOLOGIES).rglob(name))
                return list(listed_cases(path.stem, read_ontology(path), language, tasks))

            yield from kept(work / f"{name}.{language}.cases", make)
