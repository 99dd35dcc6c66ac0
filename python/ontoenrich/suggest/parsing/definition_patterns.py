"""The shapes of a sentence that defines a term. `quote` is where the definition's words begin."""

from ontoenrich.ranking import tables
from ontoenrich.suggest.parsing.symbols import compiled

CONFIDENCES: dict[str, float] = tables.load("definitions")["patterns"]
DIFFERENCE_SHARES: dict[str, float] = tables.load("definitions")["differences"]

OPENS = "START (?: ADVERB COMMA )? (?P<quote>) (?: IN ARTICLE NP COMMA )?"
DEFINED = f"{OPENS} [A THE]? (?P<term>TERM) ASIDE?"
KIND = "(?P<body> (?: GENUS | [THE OF_THE]? ADVERB? MODIFIERS ) (?P<genus>NP) (?P<rest>[^START]*) )"
# One phrase, with at most one clause inside it.
CLAUSE_INSIDE = "(?: [WHICH THAT WHERE] | COMMA THE ) [^START STOP COMMA COLON CALLED]{1,22}?"
DESCRIBED = (
    f"(?P<body> [A THE]? MODIFIERS (?P<genus>NP) (?P<rest> NOT_FINITE{{0,14}}? (?:{CLAUSE_INSIDE})? ) )"
)
NAMED = "(?P<naming> BE ADVERB? CALLED | IS_CALLED | BEEN AS? ) [A THE]? (?P<term>TERM)"
ENDS = "(?: (?<! BEEN TERM ) (?<! AS TERM ) | [MEANS CALLED] ) (?: STOP | (?= BUT ) )"
IN_PASSING = "(?: OF LIST )? [WHICH THAT DONE] [^START STOP COMMA DASH COLON]{3,30}"

MEANING = "says what the term means"
FORMS = [
    (compiled(pattern), confidence, reason)
    for pattern, confidence, reason in [
        (
            f"{DEFINED} ADVERB? (?: BE | CAN BEEN )? ADVERB? MEANS (?! NOT_FINITE* AS ) {KIND}",
            CONFIDENCES["means"],
            MEANING,
        ),
        # On appelle crue une montée des eaux; unter Hochwasser versteht man einen hohen Wasserstand
        (f"START (?P<quote>) IS_CALLED (?P<term>TERM) {KIND}", CONFIDENCES["one calls"], MEANING),
        (
            f"START (?P<quote>) [IN AS] [A THE]? (?P<term>TERM) MEANS {KIND}",
            CONFIDENCES["by X one means"],
            MEANING,
        ),
        (
            f"START (?P<quote>) AS (?P<term>TERM) BEEN (?= [^START]* MEANS ) {KIND}",
            CONFIDENCES["as X is known"],
            MEANING,
        ),
        (f"{DEFINED} BE ADVERB? {KIND}", CONFIDENCES["is a"], "says what kind of thing it is"),
        (
            f"{OPENS} {DESCRIBED} COMMA? {NAMED} {ENDS}",
            CONFIDENCES["is called"],
            "gives the term as the name of what it describes",
        ),
        (
            f"START (?P<term>TERM) COLON (?P<quote>) (?= [A THE] ) {KIND}",
            CONFIDENCES["colon"],
            "reads as an entry in a glossary",
        ),
        (
            "(?P<term>TERM) [COMMA DASH] (?: WHICH BE )? (?P<quote>)"
            f" (?P<body> GENUS (?P<genus>NP) (?P<rest>{IN_PASSING}) ) (?= STOP | DASH | COMMA FINITE )",
            CONFIDENCES["in passing"],
            "explains the term in passing",
        ),
    ]
]

PHRASES = "(?: PREPOSITION LIST ){0,2}"
# What follows the kind, and how surely it sets the term apart from others of that kind.
DIFFERENCES = [
    (compiled(pattern), share)
    for pattern, share in [
        (f"{PHRASES} (?: PREPOSITION? WHICH | THAT | WHERE )", DIFFERENCE_SHARES["relative clause"]),
        (
            f"{PHRASES} COMMA? ADVERB? (?: DONE | DOING | ADJECTIVE PREPOSITION )",
            DIFFERENCE_SHARES["participle"],
        ),
        ("ARTICLE [PRONOUN TERM NOUNS] FINITE", DIFFERENCE_SHARES["bare relative clause"]),
        ("PREPOSITION", DIFFERENCE_SHARES["preposition"]),
    ]
]
RELATIVE_AFTER_COMMA = compiled(f"{PHRASES} COMMA PREPOSITION? [THE WHICH]")
DIGRESSION = compiled("[BUT WAS COLON MAY DOUBT] | STOP . | COMMA AND ITEM FINITE")
POINTS_BACK = compiled(".{0,4} [PRONOUN THIS SUCH SOME]")
