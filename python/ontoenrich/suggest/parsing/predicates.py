"""From the verb of a clause to the label of a relation."""

import re
from typing import NamedTuple

from ontoenrich.corpus.arrays import Tag
from ontoenrich.languages.grammar import Grammar
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol, compiled

PASSIVE_AUXILIARY = compiled("[BE WAS BEEN]")
PAST_AUXILIARY = compiled("[WAS HAVE]")
PARTITIVE = compiled(
    "OF_THE | OF THE"
)  # "Provoque des crues", "contient de l'eau": articles, not prepositions.
FINITE = compiled("FINITE")
NOUN_PHRASES = Symbol.TERM + Symbol.HEADED + Symbol.NOUNS
DOUBTS = (
    "past",
    "modal",
    "passive",
    "unlisted preposition",
    "unlisted participle",
    "unlisted adjective",
    "unlisted noun",
    "verb and noun",
    "has",
)


class Predicate(NamedTuple):
    """`label` is in the active third person, as "causes"; `relational` says that the grammar lists it.

    `property` is set where the ontology's own links show which of its properties the wording means,
    and `precision` is the share of the wording's uses that bear this out.
    """

    label: str
    relational: bool
    passive: bool = False
    doubts: frozenset[str] = frozenset()
    property: str | None = None
    precision: float = 0.0


def predicate_of(parse: Parse, match: re.Match[str], verb: int) -> Predicate | None:
    """What the unit `verb` of a matched clause says of its subject, or None if that is no relation."""
    grammar, symbol, auxiliaries = parse.grammar, parse.symbols[verb], match["auxiliaries"]
    preposition = _preposition(parse, match)
    doubts = (
        {"past"} if PAST_AUXILIARY.search(auxiliaries) else {"modal"} if Symbol.CAN in auxiliaries else set()
    )
    after_be = bool(PASSIVE_AUXILIARY.search(auxiliaries))
    passive = symbol == Symbol.DONE and match["preposition"] == Symbol.BY
    is_reduced = not auxiliaries.strip(Symbol.ADVERB) and not grammar.verb_last
    if symbol in NOUN_PHRASES + Symbol.ADJECTIVE or (symbol == Symbol.DONE and (after_be or is_reduced)):
        state = _state(parse, verb, preposition, doubts)
        if not passive or (state and state.relational):
            return state
    if (after_be and not passive) or re.search(grammar.conditional, parse.text(verb)):
        return None
    is_bare = not auxiliaries.strip(Symbol.ADVERB + Symbol.PRONOUN)
    if is_bare and symbol in Symbol.VERB + Symbol.HAVE and not parse.is_present(verb):
        doubts.add("past")
    lemma = _lemma(parse, match, verb)
    if match.groupdict().get("noun"):
        return _with_noun(parse, match.start("noun"), lemma, preposition, doubts)
    if symbol == Symbol.HAVE:
        return Predicate(grammar.has, False, False, frozenset({*doubts, "has"}))
    phrase = lemma if passive else f"{lemma} {preposition}".strip()
    partitive = Symbol.OF_THE.name in grammar.cues and PARTITIVE.match(parse.symbols, match.end("adverbs"))
    if partitive and phrase not in grammar.relational_verbs:
        phrase = lemma
    relational = phrase in grammar.relational_verbs
    if not relational and (" " in lemma or lemma in grammar.empty_verbs):
        return None
    doubts |= (
        {"passive"} if passive else {"unlisted preposition"} if phrase != lemma and not relational else set()
    )
    return Predicate(label_of(grammar, phrase), relational, passive, frozenset(doubts))


def possession(parse: Parse, match: re.Match[str], preposition: int) -> Predicate | None:
    """The delta of the Nile is something that it has. The pollution of the Nile is not."""
    owned = match.start("objects")
    if parse.grammar.head_first:  # Its compounds are written the same way: "jeu de cartes".
        return None
    if (
        parse.is_vague(owned)
        or parse.key(owned) in parse.grammar.measure_nouns
        or parse.verb_of(owned)
        or parse.corpus.tag[parse.head(owned)] != Tag.NOUN
    ):
        return None
    return Predicate(parse.grammar.has, False)


def nominal_predicate(parse: Parse, match: re.Match[str], noun: int) -> Predicate | None:
    """What "the effect of ... on" or "the erosion of ... by" says."""
    grammar = parse.grammar
    if not _only_stressed(parse, noun) or not _is_presupposed(parse, noun):
        return None
    preposition = _preposition(parse, match)
    if ("between" in match.re.groupindex) != (preposition == grammar.between):
        return None
    if label := grammar.nominalisations.get(f"{parse.lemma(noun)} {preposition}"):
        return Predicate(label, True)
    verb = parse.verb_of(noun)
    if match["preposition"] != Symbol.BY or not verb or verb in grammar.empty_verbs:
        return None
    return Predicate(label_of(grammar, verb), verb in grammar.relational_verbs, True)


def _is_presupposed(parse: Parse, noun: int) -> bool:
    """Not in "we tested the effect of", nor in a caption, nor where anything is denied."""
    corpus, sentence = parse.corpus, parse.sentence(noun)
    symbols = parse.symbols[slice(*parse.bounds(noun))]
    lemmas = corpus.lemma[slice(*corpus.sentence_start[sentence : sentence + 2])].tolist()
    is_inquiry = any(corpus.lemmas[lemma] in parse.grammar.inquiries for lemma in lemmas)
    return not is_inquiry and Symbol.NOT not in symbols and FINITE.search(symbols) is not None


def _preposition(parse: Parse, match: re.Match[str]) -> str:
    written = parse.text(match.start("preposition")) if match["preposition"] else ""
    return parse.grammar.contractions.get(written, written)


def _lemma(parse: Parse, match: re.Match[str], verb: int) -> str:
    """The verb's lemma, with any reflexive pronoun or separated particle."""
    corpus = parse.corpus
    lemma = " ".join(corpus.lemmas[one] for one in corpus.lemma[slice(*parse.span(verb))])
    if Symbol.PRONOUN in match["auxiliaries"]:
        pronoun = parse.text(parse.symbols.index(Symbol.PRONOUN, match.start("auxiliaries")))
        return f"{parse.grammar.contractions.get(pronoun, pronoun)} {lemma}"
    if parse.grammar.particles:
        end = parse.clause_end(match.end())
        if end > match.end() and (last := parse.text(end - 1)) in parse.grammar.particles:
            return last + lemma
    return lemma


def _only_stressed(parse: Parse, unit: int) -> bool:
    """Whether a phrase is one word, but for adjectives that only stress it: "a major cause"."""
    return sum(word not in parse.grammar.emphatic for word in parse.text(unit).split()) == 1


def _with_noun(parse: Parse, noun: int, verb: str, preposition: str, doubts: set[str]) -> Predicate | None:
    grammar, lemma = parse.grammar, parse.lemma(noun)
    if not _only_stressed(parse, noun) or parse.corpus.tag[parse.head(noun)] != Tag.NOUN:
        return None
    if verb in grammar.light_verbs and (label := grammar.nominalisations.get(f"{lemma} {preposition}")):
        return Predicate(label, True, False, frozenset(doubts))
    if verb not in grammar.relational_verbs or parse.symbols[noun + 1] not in Symbol.OF + Symbol.OF_THE:
        return None
    label = (
        f"{label_of(grammar, verb)} {parse.text(noun).split()[0 if grammar.head_first else -1]} {preposition}"
    )
    return Predicate(label, False, False, frozenset({*doubts, "verb and noun"}))


def _state(parse: Parse, unit: int, preposition: str, doubts: set[str]) -> Predicate | None:
    """A state that follows the copula, such as "part of" or "resistant to"."""
    grammar, symbol = parse.grammar, parse.symbols[unit]
    words = [word for word in parse.text(unit).split() if word not in grammar.emphatic]
    is_noun = symbol in NOUN_PHRASES
    preposition = preposition or (grammar.genitive if is_noun else "")  # "Teil der Leber" is a genitive too.
    if len(words) != 1 or not preposition:
        return None
    copula = (symbol == Symbol.DONE and grammar.participle_copula) or grammar.copula
    forms = [words[0], *(re.sub(ending, rewritten, words[0]) for ending, rewritten in grammar.uninflected)]
    listed = next((form for form in forms if f"{form} {preposition}" in grammar.states), None)
    if not listed:
        lemma = parse.lemma(unit)
        if lemma in grammar.empty_verbs or not parse.describing.isdisjoint((lemma, parse.key(unit))):
            return None
        if is_noun and (parse.is_vague(unit) or parse.symbols[unit + 1] != Symbol.OF):
            return None
        kind = "noun" if is_noun else "participle" if symbol == Symbol.DONE else "adjective"
        doubts = {*doubts, f"unlisted {kind}"}
        forms = [lemma] if symbol != Symbol.DONE else [form for form in forms if form != words[0]] or forms
    state = listed or forms[-1]
    state = state.capitalize() if grammar.verb_last and is_noun else state
    return Predicate(f"{copula} {state} {preposition}", bool(listed), False, frozenset(doubts))


def label_of(grammar: Grammar, phrase: str) -> str:
    """ "Lead to" as "leads to", "se lier à" as "se lie à", and "abhängen von" as "hängt ab von"."""
    words = phrase.split()
    at = int(words[0] in grammar.reflexive)
    particles = [
        one for one in grammar.particles if words[at].startswith(one) and len(words[at]) > len(one) + 4
    ]
    particle = max(particles, key=len, default="")
    words[at] = f"{grammar.third_person(words[at].removeprefix(particle))} {particle}".strip()
    return " ".join(words)
