"""From the verb of a clause to the label of a relation."""

import re
from typing import NamedTuple

from ontoenrich.languages.grammar import Grammar
from ontoenrich.suggest.statements.shallow_parse import Parse
from ontoenrich.suggest.statements.symbols import Symbol, compiled

PAST, POSSIBLE = 0.45, 0.85
PASSIVE_AUXILIARY = compiled("[BE WAS BEEN]")
PARTITIVE = compiled(
    "OF_THE | OF THE"
)  # "Provoque des crues", "contient de l'eau": articles, not prepositions.
PAST_AUXILIARY = compiled("[WAS HAVE]")


class Predicate(NamedTuple):
    """`label` is in the active third person, as "causes"; `relational` says that the grammar lists it."""

    label: str
    relational: bool
    passive: bool
    strength: float


def predicate_of(parse: Parse, match: re.Match[str]) -> Predicate | None:
    """What a matched clause says of its subject, or None if that is no relation."""
    grammar, verb, auxiliaries = parse.grammar, match.start("verb"), match["auxiliaries"]
    preposition = parse.text(match.start("preposition")) if match["preposition"] else ""
    preposition = grammar.contractions.get(preposition, preposition)
    strength = PAST if PAST_AUXILIARY.search(auxiliaries) else POSSIBLE if Symbol.CAN in auxiliaries else 1.0
    participle, after_be = match["verb"] == Symbol.DONE, bool(PASSIVE_AUXILIARY.search(auxiliaries))
    if match["verb"] != Symbol.VERB and (after_be or not auxiliaries):
        if state := _state(parse, match, preposition):
            copula = (participle and grammar.participle_copula) or grammar.copula
            return Predicate(f"{copula} {state}", True, False, strength)
        if not participle:
            return None

    passive = participle and match["preposition"] == Symbol.BY
    if (after_be and not passive) or re.search(grammar.conditional, parse.text(verb)):
        return None
    if not auxiliaries.strip(Symbol.ADVERB + Symbol.PRONOUN) and not passive and not _is_present(parse, verb):
        strength *= PAST
    lemma = _lemma(parse, match)
    phrase = lemma if passive else f"{lemma} {preposition}".strip()
    partitive = Symbol.OF_THE.name in grammar.cues and PARTITIVE.match(parse.symbols, match.end("adverbs"))
    if partitive and phrase not in grammar.relational_verbs:
        phrase = lemma
    relational = phrase in grammar.relational_verbs
    if not relational and (phrase != lemma or " " in lemma or lemma in grammar.empty_verbs):
        return None
    return Predicate(_label(grammar, phrase), relational, passive, strength)


def _lemma(parse: Parse, match: re.Match[str]) -> str:
    """The verb's lemma, with any reflexive pronoun or separated particle."""
    corpus, verb = parse.corpus, match.start("verb")
    lemma = " ".join(corpus.lemmas[one] for one in corpus.lemma[slice(*parse.span(verb))])
    if Symbol.PRONOUN in match["auxiliaries"]:
        pronoun = parse.text(parse.symbols.index(Symbol.PRONOUN, match.start("auxiliaries")))
        return f"{parse.grammar.contractions.get(pronoun, pronoun)} {lemma}"
    end = parse.clause_end(match.end())
    if end > match.end() and (last := parse.text(end - 1)) in parse.grammar.particles:
        return last + lemma
    return lemma


def _state(parse: Parse, match: re.Match[str], preposition: str) -> str | None:
    """The listed state, such as "part of", that follows the copula."""
    grammar = parse.grammar
    words = [word for word in parse.text(match.start("verb")).split() if word not in grammar.emphatic]
    if len(words) != 1:
        return None
    is_noun = match["verb"] not in Symbol.ADJECTIVE + Symbol.DONE
    if is_noun and not preposition:
        preposition = grammar.genitive  # "Teil der Leber" is a genitive too.
    for ending, rewritten in (("$", ""), *grammar.uninflected):
        if (state := f"{re.sub(ending, rewritten, words[0])} {preposition}") in grammar.states:
            return state.capitalize() if grammar.verb_last and is_noun else state
    return None


def _is_present(parse: Parse, verb: int) -> bool:
    first = parse.first[verb]
    form = parse.text(verb).split()[0]
    lemma = parse.corpus.lemmas[parse.corpus.lemma[first]]
    return form in (lemma, parse.grammar.third_person(lemma)) or bool(
        re.search(parse.grammar.plural_present, form)
    )


def _label(grammar: Grammar, phrase: str) -> str:
    """ "Lead to" as "leads to", "se lier à" as "se lie à", and "abhängen von" as "hängt ab von"."""
    words = phrase.split()
    at = int(words[0] in grammar.reflexive)
    particles = [
        one for one in grammar.particles if words[at].startswith(one) and len(words[at]) > len(one) + 4
    ]
    particle = max(particles, key=len, default="")
    words[at] = f"{grammar.third_person(words[at].removeprefix(particle))} {particle}".strip()
    return " ".join(words)
