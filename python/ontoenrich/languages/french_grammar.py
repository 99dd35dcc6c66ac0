"""French function words, and how likely one kind of word is after another."""

import numpy as np

from ontoenrich.languages.base import Grammar, Odds
from ontoenrich.languages.tags import Tag

TAGS = {
    Tag.OTHER: "EDGE",
    Tag.NOUN: "NOUN",
    Tag.PROPER: "NAME",
    Tag.ADJECTIVE: "ADJ PRE",  # After its noun or alone; before its noun.
    Tag.VERB: "VERB INF",
    Tag.PARTICIPLE: "PART",
    Tag.GERUND: "GER",
    Tag.AUXILIARY: "BE HAVE",
    Tag.ADVERB: "ADV NE",
    Tag.DETERMINER: "DET",
    Tag.PREPOSITION: "PREP DU",  # DU holds an article.
    Tag.CONJUNCTION: "AND SUB",
    Tag.PRONOUN: "SUBJ CLIT REL PRON",
    Tag.NUMBER: "NUM",
    Tag.PUNCTUATION: "COMMA MARK",
}
# A state, its own cost, then the cost of each state after it, in the order of the rows. A cost is minus the
# natural logarithm of a frequency, counted in the training part of the UD French Sequoia treebank.
COSTS = """
    EDGE  3.1 7 2 3 5 4 5 5 5 6 7 7 3 6 1 2 4 4 4 2 7 9 4 5 9 2
    NOUN  1.6 4 4 4 2 8 4 8 4 5 4 4 4 5 4 1 3 3 5 7 5 4 8 4 2 2
    NAME  3.0 3 6 1 4 8 3 7 5 8 3 3 5 4 5 3 4 3 6 7 5 5 7 5 2 2
    ADJ   3.0 3 5 5 3 8 4 7 4 5 4 4 4 4 5 1 3 3 4 8 5 4 8 6 2 2
    PRE   4.3 8 0 4 8 5 8 8 8 8 8 8 8 8 2 8 6 5 8 6 8 8 5 5 6 4
    VERB  3.6 8 4 5 4 6 7 2 6 7 3 5 2 7 2 2 3 5 3 4 4 7 4 4 4 4
    INF   4.1 8 3 4 5 6 8 4 8 8 8 8 3 8 1 2 2 5 3 6 6 6 6 5 3 3
    PART  3.5 6 4 5 5 7 5 4 5 7 5 5 3 7 2 1 3 3 4 6 6 7 6 5 3 3
    GER   5.4 7 4 4 7 7 7 3 7 7 5 5 2 7 1 1 2 7 3 7 5 7 5 4 5 4
    BE    3.9 7 4 7 3 6 8 7 1 8 8 8 2 8 2 3 4 6 7 4 7 8 6 6 5 5
    HAVE  4.2 8 4 8 8 6 8 8 1 8 1 4 2 8 3 4 4 6 8 5 8 8 5 4 5 5
    ADV   3.5 5 4 5 2 5 6 3 2 9 4 5 2 7 2 2 3 5 3 5 5 7 5 4 3 3
    NE    5.1 7 7 7 7 7 1 5 7 4 1 2 3 7 7 7 7 7 7 5 2 7 7 7 7 5
    DET   2.2 9 0 3 6 3 9 9 8 9 9 9 5 9 9 8 9 7 9 9 9 9 6 4 9 5
    PREP  2.0 9 1 2 6 4 9 3 8 6 6 6 4 6 1 5 4 7 6 5 5 6 5 3 7 5
    DU    3.4 9 0 3 6 3 9 9 9 9 7 9 4 9 9 9 9 9 9 6 9 9 7 4 9 4
    AND   3.8 8 2 3 3 6 3 5 3 6 4 4 3 5 2 2 3 8 4 3 5 4 6 3 4 4
    SUB   4.5 8 3 3 4 5 5 6 5 8 6 8 5 6 1 3 4 8 4 1 4 8 4 5 4 5
    SUBJ  3.9 8 8 8 6 8 1 4 5 8 2 2 5 2 7 5 8 6 4 4 2 3 8 8 5 5
    CLIT  4.8 7 7 7 4 7 1 2 7 3 2 2 6 7 7 6 7 6 7 7 5 6 7 7 4 5
    REL   4.8 7 6 4 7 7 1 7 7 7 2 2 5 3 2 6 7 7 6 2 2 7 4 4 4 6
    PRON  5.6 6 6 6 5 6 2 4 4 4 3 3 4 3 4 2 2 4 4 4 4 3 6 5 3 3
    NUM   3.7 4 1 6 6 4 6 8 6 7 7 6 7 7 6 3 5 4 7 8 7 8 8 6 3 2
    COMMA 3.1 7 2 3 4 4 4 5 3 4 4 4 3 5 2 2 4 3 4 2 5 3 5 3 9 4
    MARK  2.7 1 2 3 5 5 5 5 5 6 5 5 4 6 3 3 5 4 5 5 6 6 6 3 4 3
"""
# The states of a word, each with a cost if it is not the likeliest.
CLOSED_CLASSES = {
    "DET": """un une cet cette ces mon ma mes ta tes sa ses notre nos votre vos leurs chaque quelque quelques
        quel quelle quels quelles""",
    "DET CLIT:4": "le la les l'",
    "DET CLIT:2": "leur",
    "DET SUBJ:4": "ce",
    "DET NOUN:4": "son ton",
    "DET PRON:2": "plusieurs certains certaines aucun aucune",
    "PRE PRON:2 ADV:2": "tout tous toute toutes",
    "PREP": """à dans par pour sur sous avec sans chez vers contre depuis pendant parmi selon malgré dès via
        jusqu' jusque envers hors durant afin sauf entre""",
    "PREP DET:4": "de d'",
    "PREP ADV:3": "avant après devant derrière",
    "PREP CLIT:3": "en",
    "DU": "du des au aux",
    "AND": "et ou mais ni car puis",
    "AND NOUN:1": "or",
    "SUB": "lorsque lorsqu' puisque puisqu' quand parce tandis quoique",
    "SUB REL:1 ADV:2": "que qu'",
    "SUB ADV:2": "si",
    "PREP SUB:1": "comme",
    "SUBJ": "je j' tu il ils on c' cela ça ceci",
    "SUBJ PRON:2": "elle elles",
    "SUBJ CLIT:1 PRON:2": "nous vous",
    "CLIT": "se me m' te t' t y",
    "CLIT SUB:3": "s'",
    "CLIT PRON:1": "lui",
    "REL": "qui dont où lequel laquelle lesquels lesquelles auquel auxquels auxquelles duquel quoi",
    "PRON": "celui celle ceux celles eux moi toi soi chacun chacune rien",
    "NE": "ne n'",
    "ADV": "plus moins très trop peu aussi ainsi alors donc non encore déjà ici là ci lors cependant",
    "ADV NOUN:5": "pas",
    "BE": "suis es sont êtes était étaient fut furent sera seront serait seraient soient étant",
    "BE AND:0": "soit",
    "BE NOUN:5": "est été être",
    "HAVE": "ai as a avons avez ont avait avaient eut aura auront aurait auraient ait aient ayant avoir eu",
}


def _odds(states: str) -> Odds:
    return {state: -float(cost or 0) for state, _, cost in (one.partition(":") for one in states.split())}


FUNCTION_WORDS = {word: _odds(states) for states, listed in CLOSED_CLASSES.items() for word in listed.split()}


def grammar() -> Grammar:
    tag_of = {state: tag for tag, states in TAGS.items() for state in states.split()}
    rows = {state: costs for state, *costs in map(str.split, COSTS.strip().splitlines())}
    odds = -np.array(list(rows.values()), np.float32)
    transition = np.repeat(odds[np.newaxis, :, 1:], len(rows), axis=0)
    prior = dict(zip(rows, odds[:, 0].tolist(), strict=True))
    return Grammar({state: tag_of[state] for state in rows}, prior, transition)
