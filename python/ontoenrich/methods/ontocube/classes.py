"""The named classes as concepts: how likely each is to be one, and which other it is a kind of."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import duckdb
import numpy as np

from ontoenrich.corpus.arrays import Corpus, Span, Tag
from ontoenrich.corpus.evidence import quote
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.terms import Terms
from ontoenrich.languages.base import has_inner_capital
from ontoenrich.languages.dictionaries import frequencies
from ontoenrich.methods.heads import broader_names
from ontoenrich.methods.ontocube.naming import name_classes
from ontoenrich.model.suggestions import NewConcept, NewParent, Parent, Term
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Logistic, probability

WEIGHTS = "ontocube_classes"
SENTENCES_READ = 50
RAREST = 3e-7  # The frequency of a word that the language's list lacks.
LEAST_TERMHOOD, LEAST_AS_HEAD = 0.5, 0.15
HEAD_IS_PARENT = 0.8  # The rest are idioms, such as "black hole", and names of one thing.

# From a label and its key to a concept or a new term, or to None for a name that must not be offered.
Naming = Callable[[str, str], Term | None]
KEYNESS_BOUNDS = -1, 2.5


def as_written(label: str, key: str) -> Term:
    return Term(label)


@dataclass(eq=False)
class Class:
    """`number` is its term's. `marks` gives the token spans of its label in each sentence."""

    number: int
    term: Term
    key: str
    measures: dict[str, int | float]
    marks: dict[int, list[Span]]
    termhood: float = 1.0


def read_classes(
    database: duckdb.DuckDBPyConnection, corpus: Corpus, terms: Terms, term_for: Naming
) -> dict[int, Class]:
    """The named classes, by number. Those with one label are one object, with the best one's measures."""
    named = name_classes(database, corpus, terms)
    rows = database.execute(
        "SELECT class, gap, correlation, lift FROM classes WHERE label NOTNULL "
        "ORDER BY correlation + lift DESC, label, gap"
    ).fetchall()
    keys, mentions = term_keys(terms.labels, corpus.language), terms.mentions
    of_term, found = mentions.by_term(len(keys)), dict[int, Class]()
    for number, *values in rows:
        if (own := named[number]) not in found and (term := term_for(terms.labels[own], keys[own])):
            marks: dict[int, list[Span]] = {}
            for at in of_term[own]:
                span = int(mentions.first[at]), int(mentions.stop[at])
                marks.setdefault(int(corpus.sentence[span[0]]), []).append(span)
            measures = {
                name: round(value, 4)
                for name, value in zip(("gap", "correlation", "lift"), values, strict=True)
            }
            found[own] = Class(own, term, keys[own], measures, marks)
    if new := [one for one in found.values() if not one.term.iri]:
        chances = probability(Logistic.shipped(WEIGHTS).log_odds(class_features(corpus, new)))
        for one, chance in zip(new, chances.round(3).tolist(), strict=True):
            one.termhood = chance
    return {number: found[named[number]] for number, *_ in rows if named[number] in found}


def class_features(corpus: Corpus, classes: list[Class]) -> Features:
    general, uses, grammar = frequencies(corpus.language), corpus.key_uses, corpus.grammar
    rows = []
    for one in classes:
        first, stop = np.array([span for spans in one.marks.values() for span in spans]).T
        tokens = range(first[0], stop[0])
        everyday = [general.get(corpus.lemmas[corpus.lemma[token]], RAREST) for token in tokens]
        keyness = np.log10(uses[corpus.key[tokens]] / len(corpus.key) / everyday).clip(
            *KEYNESS_BOUNDS
        ) * bool(general)
        following = corpus.key[np.minimum(stop, len(corpus.key) - 1)].tolist()
        words, forms = one.key.split(), [corpus.forms[form] for form in corpus.form[tokens]]
        rows.append(
            {
                "one_word": len(words) == 1,
                "sentences": np.log(len(one.marks)),
                "keyness": keyness.max(),
                "keyness_of_one_word": keyness.max() * (len(words) == 1),
                "before_linker": np.mean([corpus.keys[key] in grammar.linkers for key in following]),
                "documents": np.log(min(len(set(corpus.sentence_document[list(one.marks)].tolist())), 5)),
                "code": any(has_inner_capital(word) or not word.isalpha() for word in forms),
                "proper_name": np.mean(corpus.tag[stop - 1] == Tag.PROPER),
                "vague": words[grammar.head(words)] in grammar.dependent_nouns or words[0] in grammar.degrees,
            }
        )
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def offered(corpus: Corpus, classes: list[Class], needed: set[str], limit: int) -> list[Class]:
    """The likeliest, the `needed` labels, and the heads that several of these share."""
    new = sorted((one for one in classes if not one.term.iri), key=lambda one: -one.termhood)[:limit]
    chosen = {one.key for one in new if one.termhood >= LEAST_TERMHOOD}
    chosen |= {one.key for one in classes if one.term.label in needed}
    kinds = Counter(head for key in chosen for head in broader_names(corpus.grammar, key))
    return [
        one
        for one in classes
        if one.term.iri or one.key in chosen or (kinds[one.key] > 1 and one.termhood >= LEAST_AS_HEAD)
    ]


def new_concepts(corpus: Corpus, classes: list[Class], by_heads: bool) -> list[NewConcept]:
    """`by_heads`, a class goes under the longest other that its name narrows: "flash flood" under "flood"."""
    by_key = {one.key: one for one in classes}
    concepts = []
    for one in (one for one in classes if not one.term.iri):
        new = NewConcept(
            label=one.term.label,
            language=corpus.language,
            confidence=one.termhood,
            reason=f"its keywords share their documents, with a mean gap of {one.measures['gap']:.1f}"
            if one.measures["gap"]
            else "one of the commonest keywords",
            documents=len(set(corpus.sentence_document[list(one.marks)].tolist())),
            measures=one.measures | {"termhood": one.termhood},
            evidence=quote(corpus, dict([*one.marks.items()][:SENTENCES_READ])),
            new_branch=by_heads,
        )
        heads = [by_key[key] for key in broader_names(corpus.grammar, one.key) if by_heads and key in by_key]
        if heads:
            head, reason = heads[0].term, f"its name narrows “{heads[0].term.label}”"
            new.confidence, new.new_branch = round(one.termhood * HEAD_IS_PARENT, 3), False
            if head.iri:
                new.parents = [Parent(head.iri, HEAD_IS_PARENT, head.label, reason)]
            else:
                new.under, new.new_parents = head.label, [NewParent(head.label, HEAD_IS_PARENT, reason)]
        concepts.append(new)
    return sorted(concepts, key=lambda concept: (-concept.confidence, concept.label))
