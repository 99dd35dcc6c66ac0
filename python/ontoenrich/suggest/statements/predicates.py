"""From the verb of a clause to the label of a relation."""

import re
from typing import NamedTuple

from ontoenrich.suggest.statements.grammars.grammar import Grammar
from ontoenrich.suggest.statements.parse import Parse
from ontoenrich.suggest.statements.symbols import Symbol, compiled

PAST, POSSIBLE = 0.45, 0.85
PASSIVE_AUXILIARY = compiled("[BE WAS BEEN]")
PAST_AUXILIARY = compiled("[WAS HAVE]")


class Predicate(NamedTuple):
    """`label` is in the active third person, as "causes"; `relational` says that the grammar lists it."""

    label: str
    lemma: str
    relational: bool
    passive: bool
    strength: float


def predicate_of(parse: Parse, match: re.Match[str]) -> Predicate | None:
    """What a matched clause says of its subject, or None if that is no relation."""
    grammar, verb, auxiliaries = parse.grammar, match.start("verb"), match["auxiliaries"]
    preposition = parse.text(match.start("preposition")) if match["preposition"] else ""
    preposition = grammar.contractions.get(preposition, preposition)
    strength = PAST if PAST_AUXILIARY.search(auxiliaries) else POSSIBLE if Symbol.CAN in auxiliaries else 1.0
    participle = match["verb"] == Symbol.DONE
    lemma = _lemma(parse, match)

    if match["verb"] != Symbol.VERB:
        state = next(
            (s for word in _state_words(parse, verb) if (s := f"{word} {preposition}") in grammar.states), ""
        )
        if state and (not participle or PASSIVE_AUXILIARY.search(auxiliaries) or not auxiliaries):
            word = parse.corpus.text(*parse.span(verb)) if grammar.verb_last else state.split()[0]
            return Predicate(f"{grammar.copula} {word} {preposition}", lemma, True, False, strength)
        if not participle:
            return None
    if re.search(grammar.conditional, parse.text(verb)):
        return None
    passive = participle and match["preposition"] == Symbol.BY
    if PASSIVE_AUXILIARY.search(auxiliaries) and not passive:
        return None
    if not auxiliaries.strip(Symbol.ADVERB + Symbol.PRONOUN) and not passive and not _is_present(parse, verb):
        strength *= PAST

    phrase = lemma if passive else f"{lemma} {preposition}".strip()
    if phrase not in grammar.relational_verbs and match["preposition"] == Symbol.OF_THE:
        phrase = lemma  # "Provoque des crues": an article after all.
    relational = phrase in grammar.relational_verbs
    if not relational and (phrase != lemma or " " in lemma or lemma in grammar.empty_verbs):
        return None
    return Predicate(_label(grammar, phrase), lemma, relational, passive, strength)


def _lemma(parse: Parse, match: re.Match[str]) -> str:
    """The verb's lemma, with any reflexive pronoun or separated particle."""
    corpus, verb = parse.corpus, match.start("verb")
    lemma = " ".join(corpus.lemmas[one] for one in corpus.lemma[slice(*parse.span(verb))])
    if Symbol.PRONOUN in match["auxiliaries"]:
        pronoun = parse.text(parse.symbols.index(Symbol.PRONOUN, match.start("auxiliaries")))
        return f"{'se' if pronoun in parse.grammar.reflexive else pronoun} {lemma}"
    end = parse.clause_end(match.end())
    if end > match.end() and (last := parse.text(end - 1)) in parse.grammar.particles:
        return last + lemma
    return lemma


def _state_words(parse: Parse, unit: int) -> list[str]:
    """A word as written, then without the endings of number and gender: "situées", "situé"; "due", "dû"."""
    word = parse.text(unit)
    return [word, re.sub("s$", "", word), re.sub("es?$", "", word), re.sub("u(s|es?)$", "û", word)]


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
