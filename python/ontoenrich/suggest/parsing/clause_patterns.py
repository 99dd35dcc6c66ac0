"""The shapes of a clause that relates two noun phrases. Their names are features of the ranking."""

import functools

from ontoenrich.suggest.parsing.symbols import Pattern, compiled, patterns

SUBJECTS = "CLAUSE (?P<subjects>LIST) (?: PREPOSITION ITEM ){0,2} ASIDE?"
# "Hazards such as floods": what is said of the hazards is said of the floods.
INSTANCES = "CLAUSE ITEM COMMA? [SUCH_AS INCLUDING] (?P<subjects>EXAMPLES) COMMA?"
DEFINED = "CLAUSE (?P<subjects>LIST) ASIDE? (?: BE | BE? MEANS ) (?: GENUS | THE? MODIFIERS ) NP"
# A term that a relative clause follows, unless it only says what kind of thing another is.
ANTECEDENT = "(?P<subjects>[TERM HEADED]) (?<! [BE COMMA] A . ) (?<! BE . )"
AUXILIARIES = "(?P<auxiliaries> ADVERB? CAN? ADVERB? (?: [BE WAS BEEN PRONOUN] | HAVE BEEN? )? ADVERB? )"
REPEATED = "(?: [COMMA AND] (?P=preposition) (?<! IN ) ITEM ){0,5}"  # De plasma et de globules
OBJECTS = f"(?P<adverbs>ADVERB{{0,2}}) (?P<preposition>PREPOSITION)? (?P<objects>LIST {REPEATED})"
# What follows a whole object and its one "of" phrase: no more of it, and no verb whose subject it is.
END = """(?: OF ARTICLE NP )?
    (?! [OF OF_THE ADJECTIVE TERM HEADED NOUNS A THE THIS SOME NOT] | ADVERB? FINITE )"""
PHRASE_END = "(?: OF ARTICLE NP )? (?! OF | NP )"  # Inside a noun phrase, which a verb may follow.
VERB_OBJECTS = f"{AUXILIARIES} (?P<verb>[VERB DONE]) (?: AND (?P<second>[VERB DONE]) )? {OBJECTS} {END}"
# A verb, a noun and a preposition, as in ReVerb: "raises the risk of", "has an effect on".
VERB_NOUN = f"""(?P<auxiliaries> ADVERB? CAN? ADVERB? ) (?P<verb>[VERB HAVE]) [A THE]? (?P<noun>NP)
    (?= PREPOSITION ) {OBJECTS} {END}"""
HAS = f"(?P<auxiliaries> ADVERB? CAN? ) (?P<verb>HAVE) (?= ITEM ) (?! ADVERB? DONE ) {OBJECTS} {END}"
STATE = f"(?P<auxiliaries> BE ADVERB? ) [A THE]? (?P<verb>[ADJECTIVE TERM HEADED NOUNS]) {OBJECTS} {END}"
PREDICATES = VERB_OBJECTS, VERB_NOUN, HAS, STATE
FIRST_PREDICATE = (
    "ADVERB? CAN? [VERB BE HAVE] [^START STOP COLON VERB BE WAS HAVE CAN MAY WHICH THAT TO]{1,12}?"
)
RELATIVE = "(?: [WHICH THAT] | (?= ADVERB? [DONE CAN] ) )"
VERB_LAST = f"{OBJECTS} (?: IN ITEM )? ADVERB{{0,2}} (?P<verb>[VERB DONE])"
LAST_AUXILIARIES = "(?P<auxiliaries>[CAN BE BEEN WAS HAVE]{0,2}) (?! [CAN BE BEEN WAS HAVE MAY] )"


def _before(subjects: str, *predicates: str) -> list[str]:
    return [f"{subjects} {predicate}" for predicate in predicates]


IN_ORDER = {
    "main clause": _before(SUBJECTS, *PREDICATES),
    # A levee is a wall that prevents floods; a flood is a hazard caused by rain
    "definition": [
        *_before(f"{DEFINED} (?: PREPOSITION ITEM )? COMMA? {RELATIVE}", *PREDICATES),
        f"{DEFINED} COMMA? (?P<auxiliaries>) (?P<verb>[ADJECTIVE DOING]) {OBJECTS} {END}",
        f"{DEFINED} COMMA? ADVERB? (?P<auxiliaries>) (?P<verb>DONE) {OBJECTS} {END}",
    ],
    # A subject wherever else a verb follows it: "as rain feeds rivers"
    "inner clause": _before(
        """(?<= [COMMA AND THAT WHICH AS ELSE DASH ADVERB VERB] ) (?P<subjects>ITEM) (?: OF ITEM )?
        (?= ADVERB? FINITE )""",
        *PREDICATES,
    ),
    # Rain fills rivers and causes floods
    "second predicate": _before(f"{SUBJECTS} {FIRST_PREDICATE} [AND BUT] (?! DONE )", *PREDICATES),
    # Rain fills rivers, causing floods
    "result": [
        f"{SUBJECTS} {FIRST_PREDICATE} COMMA ADVERB? (?P<auxiliaries>) (?P<verb>DOING) {OBJECTS} {END}",
    ],
    "example as subject": _before(INSTANCES, *PREDICATES),
    # Rain causes hazards such as floods
    "example as object": [
        f"""{SUBJECTS} {AUXILIARIES} (?P<verb>[VERB DONE]) (?P<adverbs>) (?P<preposition>PREPOSITION)?
        ITEM COMMA? [SUCH_AS INCLUDING] (?P<objects>EXAMPLES) {END}"""
    ],
    # Rain is water. It feeds rivers
    "carried subject": _before(
        """CLAUSE (?P<subjects>ITEM) ASIDE? ADVERB? FINITE [^START]*
        START (?: ADVERB COMMA )? (?P<pronoun>PRONOUN)""",
        *PREDICATES,
    ),
    # The levee, a wall that prevents floods; rain, a cause of floods
    "apposition": [
        f"(?P<subjects>TERM) (?<! PREPOSITION A TERM ) COMMA GENUS NP {RELATIVE} {VERB_OBJECTS}",
        f"(?P<subjects>TERM) COMMA (?P<auxiliaries>) A (?P<verb>NP) (?= OF ) {OBJECTS} {END}",
    ],
    # Levees, which prevent floods
    "relative clause after a comma": _before(f"{ANTECEDENT} COMMA WHICH", *PREDICATES),
    # The levees that prevent floods
    "restrictive relative clause": _before(f"{ANTECEDENT} [WHICH THAT]", *PREDICATES),
    # The floods caused by rain; floods resulting from rain; floods due to rain
    "participle": [
        f"""{ANTECEDENT} COMMA? (?P<auxiliaries>) (?P<verb>[DONE DOING ADJECTIVE])
        (?= PREPOSITION | (?<= DOING ) ) {OBJECTS} {PHRASE_END}"""
    ],
    # The effect of rain on soil; the erosion of soil by rain; the link between rain and floods
    "nominalisation": [
        f"(?P<auxiliaries>) (?P<verb>NP) OF (?P<subjects>LIST) (?= [BY TO IN] ) {OBJECTS} {PHRASE_END}",
        """(?P<auxiliaries>) (?P<verb>NP) (?P<preposition>IN) (?P<subjects>ITEM) (?P<between>AND)
        (?P<adverbs>) (?P<objects>ITEM) (?! OF | NP )""",
    ],
    # The delta of the Nile
    "possession": [
        """THE (?P<objects>TERM) (?P<auxiliaries>) (?P<verb>OF) (?P<adverbs>) [A THE]? (?P<subjects>TERM)
        (?! OF | NP | AND ITEM )"""
    ],
}
OUT_OF_ORDER = {
    "main clause": [
        # Regen kann Hochwasser auslösen; Hochwasser wird durch Regen ausgelöst
        f"CLAUSE (?P<subjects>LIST) ASIDE? (?P<auxiliaries>[CAN BE BEEN WAS HAVE]) {VERB_LAST}",
        # weil Regen Hochwasser auslöst
        f"BECAUSE (?P<subjects>LIST) {VERB_LAST} {LAST_AUXILIARIES}",
        # Im Sommer löst Regen Hochwasser aus
        f"START (?: ADVERB | IN ITEM ) (?P<auxiliaries>) (?P<verb>VERB) (?P<subjects>ITEM) {OBJECTS} {END}",
    ],
    # Ein Deich ist ein Wall, der Hochwasser verhindert
    "definition": [f"{DEFINED} COMMA? [THE WHICH] {VERB_LAST} {LAST_AUXILIARIES}"],
    # Deiche, die Hochwasser verhindern
    "restrictive relative clause": [f"{ANTECEDENT} COMMA [THE WHICH] {VERB_LAST} {LAST_AUXILIARIES}"],
}
FURTHER_VERB = compiled("[^START COMMA COLON BUT BECAUSE WHICH THAT VERB]{0,8}? (?: TO ADVERB? [VERB BEEN] )")
# What follows the object may be half of what is said: "causes stars to collapse", "keeps prices from rising".
SEQUELS = {
    "verb follows": compiled("ADVERB? (?: TO ADVERB? [VERB BEEN HAVE] | [IN AS] ADVERB? DOING | DOING )"),
    # "Aplasia or hypoplasia of the thymus"
    "object goes on": compiled("COMMA? AND ITEM (?: OF | NP ) | DASH? ELSE"),
    "complement follows": compiled("ADVERB? [TO AS]"),
    "clause follows": compiled("[ADVERB DONE PRONOUN OTHER THAT WHICH]"),
    "preposition follows": compiled("[IN BY]"),
}


@functools.cache
def shapes(verb_last: bool) -> list[tuple[str, list[Pattern]]]:
    """They are slow to compile."""
    return [
        (name, patterns(*((text, 1.0) for text in texts + OUT_OF_ORDER.get(name, []) * verb_last)))
        for name, texts in IN_ORDER.items()
    ]
