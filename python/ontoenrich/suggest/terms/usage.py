"""Signals from how the corpus uses a phrase."""

import numpy as np

from ontoenrich.corpus.arrays import Floats, Ints, Mask, Mentions, Part, Tag
from ontoenrich.corpus.phrases import Phrases
from ontoenrich.corpus.sets import distinct, places_in
from ontoenrich.corpus.word_classes import LONGEST, Word
from ontoenrich.languages import get_language
from ontoenrich.languages.base import has_inner_capital
from ontoenrich.languages.dictionaries import frequencies
from ontoenrich.mining.sequences import changes
from ontoenrich.ranking.features import Features

DENSITY_SMOOTHING, DENSITY_SCALE = 5, 5  # Tokens added to a sentence, and a scale like the other signals'.


def frequency_signals(phrases: Phrases) -> Features:
    corpus = phrases.corpus
    at = phrases.tokens
    counts = corpus.key_uses[corpus.key[at]]
    longer = phrases.length > 1
    return {
        "count": np.log(phrases.count),
        "spread": np.log(phrases.units),
        "one unit": phrases.units == 1,
        "everywhere": phrases.units / (corpus.sentence_chapter[-1] + 1),
        "cohesion": longer * np.log(phrases.count / counts.min(axis=1)),
        "loose cohesion": longer * np.log(phrases.count / counts.max(axis=1)),
    }


def rarity_signals(phrases: Phrases) -> Features:
    """How rare its words are in the language at large, and how much commoner in this corpus."""
    corpus = phrases.corpus
    frequency = frequencies(corpus.language)
    by_form = np.array([frequency.get(form.casefold(), 0.0) for form in corpus.forms])
    general = np.full(len(corpus.keys), 3e-7)
    np.maximum.at(general, corpus.key_of_form, by_form)
    rarity = -np.log10(general) - 4
    keyness = np.log10(np.maximum(corpus.key_uses, 1) / len(corpus.key) / general)
    keys = corpus.key[phrases.tokens]
    head = keys[np.arange(len(keys)), phrases.head]
    single = phrases.length == 1
    signals = {
        "rarity": rarity[keys].max(axis=1),
        "rarity of one word": single * rarity[head],
        "rarity of modifier": ~single * rarity[keys[:, -1 if phrases.grammar.head_first else 0]],
        "keyness of first": keyness[keys[:, 0]],
    }
    return {name: values * bool(frequency) for name, values in signals.items()}


def shape_signals(phrases: Phrases) -> Features:
    corpus, grammar = phrases.corpus, phrases.grammar
    at = phrases.tokens
    nominal = corpus.tally("key", corpus.tagged(Tag.NOUN, Tag.PROPER)) / corpus.key_uses.clip(1)
    classes = corpus.word_class[at]
    outer = corpus.key[at[:, -1 if grammar.head_first else 0]]
    has_digit = np.array([not key.isalpha() for key in corpus.keys])
    return {
        "one word": phrases.length == 1,
        "length": np.maximum(phrases.length - 2, 0),
        "short": np.array([len(key) <= 3 for key in phrases.keys]),
        "linker": (classes == Word.LINKER).any(axis=1),
        "symbol": ((classes == Word.SYMBOL) | has_digit[corpus.key[at]]).any(axis=1),
        "participle": (classes == Word.PARTICIPLE).any(axis=1),
        "gerund first": classes[:, 0] == Word.GERUND,
        "adjective": (classes == Word.ADJECTIVE).any(axis=1),
        "describing modifier": (phrases.length > 1) * _predicative(phrases)[outer] * (1 - nominal[outer]),
        "hyphen": phrases.share(corpus.glued[phrases.stop - 1] & (phrases.stop - 1 > phrases.first)),
        "noun head": phrases.share(nominal[corpus.key[phrases.head_token]]),
        "vague": phrases.modified_by(grammar.vague),
        "degree": phrases.modified_by(grammar.degrees),
        "empty head": phrases.has_empty_head,
        "proper": proper_share(phrases),
        "ordinary words": _ordinary_words(phrases),
        "capitals": capitals_share(phrases),
    }


def boundary_signals(phrases: Phrases, known: Mentions) -> Features:
    """Whether a phrase stands on its own, or is a piece of something longer."""
    before, after = phrases.before, phrases.after
    linker, number = Word.LINKER.value, Word.SYMBOL.value
    following = phrases.stop + (after == linker)
    inside = _inside_names(phrases, known)
    whole = phrases.total(phrases.whole & ~inside)
    return {
        "whole": whole / np.diff(phrases.starts),
        "times whole": np.log1p(whole),
        "never whole": whole == 0,
        "inside a name": phrases.share(inside),
        "joins right": phrases.share(phrases.joins_right),
        "same left": _commonest(phrases, phrases.first - 1, phrases.joins_left),
        "same right": _commonest(phrases, following, phrases.joins_right | (after == linker)),
        "after article": phrases.share(before == Word.ARTICLE.value),
        "before linker": phrases.share(after == linker),
        "in a title": phrases.share(_after_capital_article(phrases)),
        "in brackets": phrases.share(_in_brackets(phrases)),
        "counted": phrases.share(
            phrases.key_at(phrases.first - 1, phrases.grammar.indefinite) & phrases.whole
        ),
        "by number": phrases.share((before == number) | (after == number)),
    }


def context_signals(phrases: Phrases, known: Mask) -> Features:
    """Words that announce a term, and the company of the phrases that are `known` to the ontology."""
    fills = _opens(phrases) & (phrases.stop == phrases.closing)
    return {
        "named": np.log1p(phrases.total(_announced(phrases))),
        "defined": np.log1p(phrases.total(_defined(phrases))),
        "heading": np.log1p(phrases.total(fills & phrases.in_heading)),
        **_company(phrases, known),
    }


def telling(phrases: Phrases) -> Mask:
    """The occurrences where the text introduces or defines the phrase."""
    return _announced(phrases) | _defined(phrases)


def proper_share(phrases: Phrases) -> Floats:
    """How often it is written as a name. Where every noun has a capital, the tags tell."""
    corpus = phrases.corpus
    tagged = corpus.tag[phrases.first] == Tag.PROPER
    if get_language(corpus.language).capitalises_nouns:
        return phrases.share(tagged & (corpus.tag[phrases.stop - 1] == Tag.PROPER))
    written = np.array([form != form.lower() for form in corpus.forms])[corpus.form[phrases.first]]
    if not phrases.grammar.head_first:  # "Union européenne".
        lower = np.array([form.islower() for form in corpus.forms])
        for offset in range(1, LONGEST):
            token = np.minimum(phrases.first + offset, phrases.stop - 1)
            written &= ~(lower[corpus.form[token]] & (corpus.word_class[token] <= Word.GERUND.value))
    running = phrases.total(phrases.running)
    seen = phrases.total(written & phrases.running) / np.maximum(running, 1)
    return np.where(running > 0, seen, phrases.share(tagged & written))


def _predicative(phrases: Phrases) -> Floats:
    """For each key, how often it modifies no noun. "Useful" describes a thing, and "renal" classifies it."""
    corpus = phrases.corpus

    def stands_alone(part: Part) -> Mask:
        is_nominal = corpus.word_class[part.tokens] <= Word.GERUND.value
        is_nominal &= ~corpus.by_token(corpus.is_repeated, part)
        return (
            ~np.append(False, is_nominal[:-1])
            if phrases.grammar.head_first
            else ~np.append(is_nominal[1:], False)
        )

    return np.asarray(corpus.tally("key", stands_alone) / corpus.key_uses.clip(1))


def _ordinary_words(phrases: Phrases) -> Floats:
    """The share of its words that the corpus also has in lower case."""
    corpus = phrases.corpus
    lower = np.array([form.islower() for form in corpus.forms])
    ordinary = np.bincount(corpus.key_of_form[lower], minlength=len(corpus.keys)) > 0
    return np.asarray(ordinary[corpus.key[phrases.tokens]].mean(axis=1))


def capitals_share(phrases: Phrases) -> Floats:
    """How often its head is written like an acronym."""
    corpus = phrases.corpus
    acronym = np.array([has_inner_capital(form) for form in corpus.forms])
    return phrases.share(acronym[corpus.form[phrases.head_token]])


def _inside_names(phrases: Phrases, known: Mentions) -> Mask:
    """The occurrences that are a piece of a concept's name, as "Woude syndrome" is after "Van der"."""
    at = known.first.searchsorted(phrases.first)
    reach = np.append(np.int32(0), np.maximum.accumulate(known.stop))
    from_here = (np.append(known.first, np.int32(-1))[at] == phrases.first) & (
        np.append(known.stop, np.int32(0))[at] > phrases.stop
    )
    return np.asarray(from_here | (reach[at] >= phrases.stop))


def _after_capital_article(phrases: Phrases) -> Mask:
    """The occurrences after a capitalised article inside a sentence: "see The Birth of Stars"."""
    corpus, before = phrases.corpus, phrases.first - 1
    capital = np.array([form.istitle() and len(form) > 1 for form in corpus.forms])[corpus.form[before]]
    return np.asarray(capital & (phrases.before == Word.ARTICLE.value) & ~_opens(phrases))


def _in_brackets(phrases: Phrases) -> Mask:
    corpus = phrases.corpus
    step = phrases.forms_where({"(", "["}).astype(np.int8) - phrases.forms_where({")", "]"})
    inside = np.zeros(len(phrases.first), np.bool_)
    for (tokens, _), rows in phrases.by_part():
        depth = np.cumsum(np.insert(step[corpus.form[tokens]], 0, 0), dtype=np.int32)
        inside[rows] = depth[phrases.first[rows] - tokens.start] > depth[phrases.opening[rows] - tokens.start]
    return inside


def _opens(phrases: Phrases) -> Mask:
    return np.asarray(phrases.lead < phrases.opening)


def _announced(phrases: Phrases) -> Mask:
    cues = phrases.grammar.naming
    return (phrases.key_at(phrases.lead, cues) | phrases.key_at(phrases.lead - 1, cues)) & phrases.whole


def _defined(phrases: Phrases) -> Mask:
    """The occurrences that a definition follows: "A glacier is a ..."."""
    article = phrases.class_at(phrases.stop + 1) == Word.ARTICLE.value
    return np.asarray(_opens(phrases) & phrases.key_at(phrases.stop, phrases.grammar.copulas) & article)


def _commonest(phrases: Phrases, tokens: Ints, counted: Mask) -> Floats:
    """The share of a phrase's occurrences that have its commonest neighbour."""
    neighbour = phrases.corpus.key[phrases.beside(tokens)[0][counted]]
    pairs, counts = np.unique(phrases.owner[counted].astype(np.int64) << 32 | neighbour, return_counts=True)
    most = np.zeros(len(phrases), np.intp)
    np.maximum.at(most, pairs >> 32, counts)
    return np.asarray(most / np.diff(phrases.starts))


def _company(phrases: Phrases, known: Mask) -> Features:
    first, stop, lead = phrases.first, phrases.stop, phrases.lead
    concept = known[phrases.owner] & ~phrases.joins_right
    begins, ends = first[concept], distinct(stop[concept] - 1)

    paired = np.zeros(len(first), np.bool_)
    for joint, step, marks in (lead, -1, ends), (stop, 1, begins):
        other, inside = phrases.beside(joint + step + np.int32(step) * phrases.joins_list(joint + step))
        listed = phrases.joins_list(joint) & inside & phrases.whole
        paired[listed] |= places_in(marks, other[listed]) >= 0

    # Concepts in the same sentence, but for the phrase itself and those that overlap it.
    others = ends.searchsorted(phrases.closing) - ends.searchsorted(phrases.opening)
    others -= ends.searchsorted(stop) - ends.searchsorted(first)
    rows = phrases.rows[known[phrases.owner[phrases.rows]]]
    group = np.cumsum(changes(phrases.owner[rows]) | changes(phrases.sentence[rows]))
    others[rows] -= np.bincount(group[concept[rows]], minlength=len(rows) + 1)[group] - concept[rows]
    density = np.sqrt(np.maximum(others, 0) / (phrases.closing - phrases.opening + DENSITY_SMOOTHING))
    return {
        "beside concept": np.log1p(phrases.total(paired)),
        "among concepts": DENSITY_SCALE * (phrases.share(density) - density.sum() / max(len(density), 1)),
    }
