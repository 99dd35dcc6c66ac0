"""The shapes of a clause that relates two noun phrases."""

from ontoenrich.suggest.statements.symbols import compiled, patterns

SUBJECTS = "CLAUSE (?P<subjects>LIST)"
DEFINED = f"{SUBJECTS} BE (?: GENUS | MODIFIERS ) NP COMMA?"
# A term that a relative clause follows, unless it only says what kind of thing another is.
ANTECEDENT = "(?P<subjects>TERM) (?<! [BE COMMA] A TERM ) (?<! BE TERM )"
AUXILIARIES = "(?P<auxiliaries> ADVERB? CAN? ADVERB? (?: [BE WAS BEEN PRONOUN] | HAVE BEEN? )? ADVERB? )"
REPEATED = "(?: [COMMA AND] (?P=preposition) (?<! IN ) ITEM ){0,5}"  # De plasma et de globules
OBJECTS = f"(?P<adverbs>ADVERB{{0,2}}) (?P<preposition>PREPOSITION)? (?P<objects>LIST {REPEATED})"
# What follows a whole object: not "of", and no verb whose subject it is.
END = "(?! [OF OF_THE ADJECTIVE TERM HEADED NOUNS A THE THIS SOME NOT] | ADVERB? FINITE )"
VERB_OBJECTS = f"{AUXILIARIES} (?P<verb>[VERB DONE]) {OBJECTS} {END}"
STATE = f"(?P<auxiliaries> BE ADVERB? ) [A THE]? (?P<verb>[ADJECTIVE TERM HEADED NOUNS]) {OBJECTS} {END}"
FIRST_PREDICATE = "ADVERB? (?: VERB | BE | BE? DONE ) PREPOSITION? ITEM (?: PREPOSITION ITEM )?"
VERB_LAST = f"{OBJECTS} (?: IN ITEM )? ADVERB{{0,2}} (?P<verb>[VERB DONE])"
LAST_AUXILIARIES = "(?P<auxiliaries>[CAN BE BEEN WAS HAVE]{0,2}) (?! [CAN BE BEEN WAS HAVE MAY] )"

IN_ORDER = patterns(
    (f"{SUBJECTS} ASIDE? {VERB_OBJECTS}", 1.0),
    (f"{SUBJECTS} ASIDE? {STATE}", 1.0),
    # A levee is a wall that prevents floods; a flood is a hazard caused by rain
    (f"{DEFINED} (?: [WHICH THAT] | (?= ADVERB? DONE ) ) {VERB_OBJECTS}", 0.95),
    (f"{DEFINED} (?P<auxiliaries>) (?P<verb>ADJECTIVE) {OBJECTS} {END}", 0.9),
    # Rain fills rivers and causes floods
    (f"{SUBJECTS} {FIRST_PREDICATE} AND (?! DONE ) {VERB_OBJECTS}", 0.8),
    # The levee, a wall that prevents floods
    (f"(?P<subjects>TERM) COMMA GENUS NP (?: [WHICH THAT] | (?= DONE ) ) {VERB_OBJECTS}", 0.7),
    # Levees, which prevent floods; the levees that prevent floods
    (f"{ANTECEDENT} COMMA WHICH {VERB_OBJECTS}", 0.6),
    (f"{ANTECEDENT} [WHICH THAT] {VERB_OBJECTS}", 0.35),
    # The floods caused by rain
    (f"{ANTECEDENT} COMMA? (?P<auxiliaries>) (?P<verb>DONE) (?= BY ) {OBJECTS} (?! OF | NP )", 0.8),
)
OUT_OF_ORDER = patterns(
    # Regen kann Hochwasser auslösen; Hochwasser wird durch Regen ausgelöst
    (f"{SUBJECTS} ASIDE? (?P<auxiliaries>[CAN BE BEEN WAS HAVE]) {VERB_LAST}", 1.0),
    # weil Regen Hochwasser auslöst
    (f"BECAUSE (?P<subjects>LIST) {VERB_LAST} {LAST_AUXILIARIES}", 0.9),
    # Ein Deich ist ein Wall, der Hochwasser verhindert; Deiche, die Hochwasser verhindern
    (f"{DEFINED} [THE WHICH] {VERB_LAST} {LAST_AUXILIARIES}", 0.9),
    (f"{ANTECEDENT} COMMA [THE WHICH] {VERB_LAST} {LAST_AUXILIARIES}", 0.5),
    # Im Sommer löst Regen Hochwasser aus
    (
        f"START (?: ADVERB | IN ITEM ) (?P<auxiliaries>) (?P<verb>VERB) (?P<subjects>ITEM) {OBJECTS} {END}",
        0.8,
    ),
)
# What follows the object may be half of what is said: "causes stars to collapse", "keeps prices from rising".
SEQUELS = [
    (compiled(pattern), share)
    for pattern, share in [
        ("ADVERB? (?: TO ADVERB? [VERB BEEN HAVE] | IN ADVERB? DOING | DOING )", 0.25),
        # Or the object may go on: "aplasia or hypoplasia of the thymus", "Fgf9-/- mice".
        ("AND NP (?: OF | NP ) | DASH? ELSE", 0.25),
        ("ADVERB? [TO AS]", 0.4),
        ("[ADVERB DONE PRONOUN OTHER THAT WHICH]", 0.65),
        ("IN", 0.85),
    ]
]
