"""Where a sentence puts a verb between two terms."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mask, Mentions, Part, Span, Tag, all_overlap
from ontoenrich.corpus.word_classes import among_words

REACH = 4  # Tokens between a verb and a term.
STRENGTH, PER_TOKEN = 0.3, 0.7  # On the scale of a clause that was parsed, where 1 is plain.
PIECE = 0.4  # For a term that may be only a piece of the subject or the object.
WORD_MERIT = 0.08
BREAKS = Tag.PUNCTUATION, Tag.CONJUNCTION, Tag.VERB
WITHHOLDING = "NOT", "DOUBT"


class Statement(NamedTuple):
    """`marks` are the tokens of the subject, the verb and the object. `relational` verbs are listed ones."""

    subject: int
    label: str
    object: int
    sentence: int
    strength: float
    relational: bool
    marks: tuple[Span, Span, Span]


def with_loose(corpus: Corpus, mentions: Mentions, parsed: Sequence[Statement]) -> list[Statement]:
    """One reading of each clause. Mere word order speaks only for the pairs that no parsed clause joins."""
    joined = {frozenset((one.subject, one.object)) for one in parsed}
    loose = [
        one
        for one in loose_statements(corpus, mentions)
        if frozenset((one.subject, one.object)) not in joined
    ]
    readings = defaultdict[int, list[Statement]](list)
    for one in sorted([*parsed, *loose], key=_merit, reverse=True):
        if not any(all_overlap(one.marks, better.marks) for better in readings[one.sentence]):
            readings[one.sentence].append(one)
    return [one for own in readings.values() for one in own]


def _merit(statement: Statement) -> float:
    """Of two readings about as sure, "storms cause coastal erosion" says more than "storms cause erosion"."""
    return statement.strength + WORD_MERIT * sum(stop - first for first, stop in statement.marks[::2])


def loose_statements(corpus: Corpus, mentions: Mentions) -> list[Statement]:
    """Each relational verb with the nearest term on either side, whether or not they are its arguments."""
    grammar, tag = corpus.grammar, corpus.tag
    is_noun = (tag[mentions.first] <= Tag.PROPER) | (mentions.stop - mentions.first > 1)
    first, stop, term = mentions.first[is_noun], mentions.stop[is_noun], mentions.term[is_noun]
    listed = among_words(corpus.lemmas, {phrase.split()[0] for phrase in grammar.relational_verbs})
    cues = {word for symbol in WITHHOLDING for word in grammar.cues.get(symbol, ())} | {"?"}
    withholds, is_verb = (
        among_words([form.lower() for form in corpus.forms], cues),
        corpus.tagged(Tag.VERB, Tag.PARTICIPLE),
    )

    def is_stating(part: Part) -> Mask:
        starts = corpus.starts_in(part)
        is_withheld = np.logical_or.reduceat(withholds[corpus.form[part.tokens]], starts[:-1])
        return np.asarray(
            listed[corpus.lemma[part.tokens]] & is_verb(part) & ~np.repeat(is_withheld, np.diff(starts))
        )

    verbs = corpus.tokens_where(is_stating).astype(np.int32)
    following = np.searchsorted(first, verbs)
    inside = (following > 0) & (following < len(first))
    verbs, following = verbs[inside], following[inside]
    gaps = np.array([verbs - stop[following - 1], first[following] - verbs - 1])
    near = (gaps.min(axis=0) >= 0) & (gaps.max(axis=0) <= REACH) & (term[following - 1] != term[following])
    near &= corpus.sentence[first[following - 1]] == corpus.sentence[first[following]]
    unspecific = grammar.empty_nouns | grammar.measure_nouns | grammar.dependent_nouns
    statements = []
    for verb, after, gap in zip(
        *(own[near].tolist() for own in (verbs, following, gaps.sum(axis=0))), strict=True
    ):
        ends = [(int(first[at]), int(stop[at])) for at in (after - 1, after)]
        between = [*tag[ends[0][1] : verb].tolist(), *tag[verb + 1 : ends[1][0]].tolist()]
        if set(between) & set(BREAKS):
            continue
        is_vague = any(b - a == 1 and corpus.keys[corpus.key[a]] in unspecific for a, b in ends)
        if not is_vague and (wording := _wording(corpus, verb)):
            label, passive = wording
            acting, receiving = (1, 0) if passive else (0, 1)
            statements.append(
                Statement(
                    int(term[after - 1 + acting]),
                    label,
                    int(term[after - 1 + receiving]),
                    int(corpus.sentence[verb]),
                    STRENGTH * PER_TOKEN ** (gap / 2) * _wholeness(corpus, *ends),
                    True,
                    (ends[acting], (verb, verb + 1), ends[receiving]),
                )
            )
    return statements


def _wholeness(corpus: Corpus, left: Span, right: Span) -> float:
    """Less after a preposition, as in "the loss of forest causes", and before more of a noun phrase."""
    opening, closing = corpus.sentence_start[corpus.sentence[left[0]] :][:2]
    lead = [
        tag for tag in corpus.tag[opening : left[0]].tolist() if tag not in (Tag.DETERMINER, Tag.ADJECTIVE)
    ]
    is_governed = bool(lead) and lead[-1] in (Tag.PREPOSITION, Tag.NOUN, Tag.PROPER, Tag.VERB, Tag.GERUND)
    goes_on = right[1] < closing and (
        corpus.tag[right[1]] <= Tag.VERB or corpus.keys[corpus.key[right[1]]] in corpus.grammar.linkers
    )
    return float(PIECE ** (is_governed + bool(goes_on)))


def _wording(corpus: Corpus, verb: int) -> tuple[str, bool] | None:
    """The label in the active third person, and whether the sentence has it in the passive."""
    grammar, lemma = corpus.grammar, corpus.lemmas[corpus.lemma[verb]]
    following = corpus.forms[corpus.form[verb + 1]].lower()
    following = grammar.contractions.get(following, following)
    label, passive = grammar.third_person(lemma), corpus.tag[verb] == Tag.PARTICIPLE
    if passive:
        names_agent = following in grammar.cues.get("BY", ()) and lemma in grammar.relational_verbs
        return (label, True) if names_agent else None
    if f"{lemma} {following}" in grammar.relational_verbs:
        return f"{label} {following}", False
    is_direct = corpus.tag[verb + 1] != Tag.PREPOSITION and lemma in grammar.relational_verbs
    return (label, False) if is_direct else None
