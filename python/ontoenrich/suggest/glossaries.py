"""What the glossaries of a corpus add to a run: terms, definitions and other names."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Ints, Tag
from ontoenrich.corpus.documents import Entry
from ontoenrich.corpus.evidence import SHOWN, quote
from ontoenrich.corpus.glossaries.capitals import Speller
from ontoenrich.corpus.matching import term_key, term_keys
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.corpus.style import Style
from ontoenrich.languages.base import is_acronym
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Definition, Evidence, NewConcept, NewDefinition, Synonym, plain
from ontoenrich.ontology.snapshot import Entity, Ontology
from ontoenrich.suggest.names import Names
from ontoenrich.suggest.terms.flaws import DOUBTS, add_doubt, is_wordless

# The chance that an entry is a concept, before its use and its fit with the ontology count. Not fitted.
AS_NOUN, AS_OTHER = 0.5, 0.2  # Another is a name, an adjective or a verb.
AS_STATED = 0.9  # That of a definition or a synonym for the concept of the entry's name.
REASON = "defined in a glossary"
QUOTED_FROM = 50  # Mentions of a term.
IS_NOUN = np.isin(np.arange(len(Tag)), (Tag.NOUN, Tag.PROPER, Tag.GERUND))


@dataclass
class Listed:
    """The first entry of a term in the corpus, and the keys of its names, the term's first."""

    entry: Entry
    source: Evidence
    language: str
    keys: list[str]
    mentions: Ints = field(init=False)  # Rows of first token and stop.

    @property
    def definition(self) -> Definition:
        return Definition(self.entry.definition, self.source)

    @property
    def names(self) -> list[str]:
        return [self.entry.term, *self.entry.names]

    @property
    def telling_names(self) -> list[str]:
        """Two terms may share an abbreviation."""
        return [self.entry.term, *(name for name in self.entry.names if not is_acronym(name))]


def add_entries(run: Run, ontology: Ontology, names: Names, corpus: Corpus) -> None:
    listed = _listed(corpus)
    if not listed:
        return
    language = corpus.language
    style = Style([concept.label(language) for concept in ontology.current], language)
    speller = Speller(corpus, style, [(one.source.document, one.entry.term) for one in listed])
    offered = _offered(run, {one.keys[0] for one in listed}, language)
    for one in listed:
        entity = next(filter(None, (names.the_one(name, language) for name in one.telling_names)), None)
        if entity is None:
            term = _take(run, one, offered, speller) or _new_term(one, corpus)
            _describe_term(term, one, corpus, speller)
            (run.individuals if term.individual else run.concepts).append(term)
        elif entity.iri in ontology.concepts:
            _describe_concept(run, one, entity, names, speller)
    run.concepts.sort(key=lambda term: -term.confidence)
    run.synonyms.sort(key=lambda synonym: -synonym.confidence)


def _listed(corpus: Corpus) -> list[Listed]:
    found = [
        (at, _in_words(entry)) for at, entries in enumerate(corpus.documents.entries) for entry in entries
    ]
    if not found:
        return []
    keys = iter(
        term_keys([name for _, entry in found for name in (entry.term, *entry.names)], corpus.language)
    )
    first: dict[str, Listed] = {}
    for document, entry in found:
        source = corpus.documents.quoted(
            document, entry.start, entry.end, [(0, entry.head_end - entry.start)]
        )
        one = Listed(entry, source, corpus.language, list(islice(keys, 1 + len(entry.names))))
        first.setdefault(one.keys[0], one)
    listed = [one for key, one in first.items() if key]
    mentions = find_mentions(corpus, [(one.entry.term, at) for at, one in enumerate(listed)], nested=True)
    spans = np.column_stack([mentions.first, mentions.stop])
    for one, rows in zip(listed, mentions.by_term(len(listed)), strict=True):
        one.mentions = spans[rows]
    return listed


def _in_words(entry: Entry) -> Entry:
    """A data dictionary writes "group_size". The label takes the ontology's way of joining words."""
    is_joined = re.fullmatch(r"[^\W_]+(_[^\W_]+)+", entry.term) and not entry.term.isupper()
    return replace(entry, term=entry.term.replace("_", " ")) if is_joined else entry


def _offered(run: Run, heads: set[str], language: str) -> dict[str, NewConcept]:
    """The run's terms by the keys of their names. A glossary that defines two of them tells those apart."""
    terms = [*run.concepts, *run.individuals, *run.reserve.concepts]
    labels = term_keys([term.label for term in terms], language)
    offered: dict[str, NewConcept] = {}
    for label, term in zip(labels, terms, strict=True):
        if label in heads:
            term.synonyms = [name for name in term.synonyms if term_key(name, language) not in heads]
        else:
            offered |= {term_key(name, language): term for name in (*term.variants, *term.synonyms)}
    return offered | dict(zip(labels, terms, strict=True))


def _take(run: Run, one: Listed, offered: dict[str, NewConcept], speller: Speller) -> NewConcept | None:
    """The term that was found in the running text too, out of its list."""
    term = offered.get(one.keys[0])
    if term is None or term.definition:
        return None
    for terms in (run.concepts, run.individuals, run.reserve.concepts):
        terms[:] = [other for other in terms if other is not term]
    term.individual = term.individual and not speller.is_common(one.entry.term, one.source.document)
    return term


def _new_term(one: Listed, corpus: Corpus) -> NewConcept:
    sentences, quoted = corpus.sentence[one.mentions[:, 0]].tolist(), one.mentions[:QUOTED_FROM].tolist()
    marked = {sentence: [(first, stop)] for sentence, (first, stop) in zip(sentences, quoted, strict=False)}
    return NewConcept(
        label=one.entry.term,
        language=corpus.language,
        documents=max(len(set(corpus.sentence_document[sentences].tolist())), 1),
        measures={"occurrences": max(len(sentences), 1)},
        evidence=quote(corpus, marked),
    )


def _describe_term(term: NewConcept, one: Listed, corpus: Corpus, speller: Speller) -> None:
    source, head = one.source, corpus.grammar.head(one.keys[0].split())
    tags = corpus.tag[np.minimum(one.mentions[:, 0] + head, one.mentions[:, 1] - 1)]
    is_noun = 3 * IS_NOUN[tags].sum() >= len(tags)
    is_misplaced = not term.individual and speller.is_proper(one.entry.term, source.document)
    chance = AS_NOUN if is_noun and not is_misplaced else AS_OTHER
    term.confidence = round(1 - (1 - term.confidence) * (1 - chance), 3)  # Either is enough: a noisy OR.
    term.measures.pop("doubt", None)  # A glossary vouches for its entries, unless it is a list of symbols.
    add_doubt(term, DOUBTS["symbol"] * is_wordless(term.label))
    term.definition = one.definition
    if not term.individual:
        term.label = speller.label(term.label, source.document)
    term.reason = "; ".join([REASON, *term.reason.split("; ")[-1:]]).rstrip("; ")
    elsewhere = (
        other
        for other in term.evidence
        if other.document != source.document or other.end <= source.start or other.start >= source.end
    )
    term.evidence = [source, *elsewhere][:SHOWN]
    taken = {term_key(name, one.language) for name in (term.label, *term.synonyms, *term.abbreviations)}
    for name, key in zip(one.names, one.keys, strict=True):
        if key not in taken:
            (term.abbreviations if is_acronym(name) else term.synonyms).append(
                speller.label(name, source.document)
            )


def _describe_concept(run: Run, one: Listed, concept: Entity, names: Names, speller: Speller) -> None:
    label, language = concept.label(one.language), one.language
    shared: dict[str, Any] = {
        "iri": concept.iri,
        "confidence": AS_STATED,
        "language": language,
        "documents": 1,
    }
    if not concept.definition(language) and all(other.iri != concept.iri for other in run.definitions):
        run.definitions.append(
            NewDefinition(
                label=label, definition=one.definition, reason=REASON, evidence=[one.source], **shared
            )
        )
    for name in one.names:
        if not names.match(name, language):
            synonym = Synonym(
                label=speller.label(name, one.source.document),
                concept=label,
                abbreviation=is_acronym(name),
                reason="another name in a glossary's entry",
                evidence=[one.source],
                **shared,
            )
            run.synonyms = [other for other in run.synonyms if other.id != synonym.id] + [synonym]
            run.concepts = [
                term for term in run.concepts if term.definition or plain(term.label) != plain(name)
            ]
