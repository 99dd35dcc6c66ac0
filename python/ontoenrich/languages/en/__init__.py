"""English. States are the tags of the British National Corpus (CLAWS 5)."""

import re
from functools import cached_property

from ontoenrich.languages.base import Language, has_inner_capital, is_number, remembered
from ontoenrich.languages.data import word_list
from ontoenrich.languages.en.inflection import american, singular
from ontoenrich.languages.hanover import HanoverModel
from ontoenrich.languages.tags import VERBS, Odds, Tag, TagModel

TAGS = {
    Tag.NOUN: "NN0 NN1 NN2 NN ZZ0 UNC",
    Tag.PROPER: "NP0",
    Tag.ADJECTIVE: "AJ0 AJC AJS ORD",
    Tag.VERB: "VVB VVD VVI VVZ",
    Tag.PARTICIPLE: "VVN",
    Tag.GERUND: "VVG",
    Tag.AUXILIARY: "VBB VBD VBG VBI VBN VBZ VDB VDD VDG VDI VDN VDZ VHB VHD VHG VHI VHN VHZ VM0",
    Tag.ADVERB: "AV0 AVP XX0",
    Tag.DETERMINER: "AT0 DPS DT0",
    Tag.PREPOSITION: "PRP PRF TO0",
    Tag.CONJUNCTION: "CJC CJS CJT AVQ",
    Tag.PRONOUN: "PNP PNI PNQ PNX DTQ EX0",
    Tag.NUMBER: "CRD",
    Tag.PUNCTUATION: "PUN PUL PUR PUQ",
}
FUNCTION_WORDS = word_list("en", "function_words")
# Where expository prose differs from the novels and newspapers that the model learned from.
FIXED: dict[str, Odds] = {
    "a": {"AT0": 0, "ZZ0": -8},
    "cannot": {"VM0": 0},
    "et": {"CJC": 0},
    "al": {"NP0": 0},
    "etc": {"AV0": 0},
    "vs": {"PRP": 0},
    "such": {"DT0": 0},
    "well": {"AV0": 0, "NN1": -1.5},
    "due": {"AJ0": 0},
    "other": {"AJ0": 0, "PNI": -3},
    "others": {"PNI": 0},
    "means": {"VVZ": 0, "NN0": -0.5},
    "including": {"PRP": 0},
    "according": {"PRP": 0},
    "%": {"NN0": 0},
    "&": {"CJC": 0},
}
MARKS = {**dict.fromkeys("([{", "PUL"), **dict.fromkeys(")]}", "PUR"), '"': "PUQ", "'": "PUQ"}
CONTRACTION = re.compile(r"(.+?)(n't|'(?:ll|re|ve|d|m))")
ADJECTIVE = re.compile(
    r"..(al|ic|ous|ive|[ai]ble|ful|less|[^e]ar|ary|ory|ant|ent|oid|like|ian|ior|form|wide)$"
)
AGENT = re.compile(r"...[eo]r$")
REGULAR = re.compile(r"(.{2,}?)(?:ed|ing)")
WOULD_DOUBLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
VERB_PREFIX = re.compile(r"(?:re|de|un|co|up|down|over|under|pre|mis|dis|out|sub|auto|trans)(.{4,})")
NEVER_SEEN = -15.5  # A little less than one sighting in the model's two million words.
WELL_KNOWN = -10.5  # Sixty sightings.
# A form that it met in one use can have the other, at so much lower odds.
TWINS = {"VVI": ("VVB", 2), "VVB": ("VVI", 1), "VVD": ("VVN", 1), "VVN": ("VVD", 2.5)}
TRUST = 0.75  # A field uses words in its own way, so context counts for more than usual.
# Present tenses are commoner in our documents than in the model's, and past ones rarer.
GENRE = {"VVB": 0.8, "VVZ": 0.5, "VVD": -0.3}
VERBAL_NOUN = 1.0  # So are nouns such as "spending" and "heating".


class English(Language):
    function_words = FUNCTION_WORDS
    finite_states = (*(verb + tense for verb in ("VV", "VB", "VD", "VH") for tense in "BDZ"), "VM0")
    possessive = "POS"
    infinitive_marker, preposition = "to", "PRP"
    wordnet = True
    modifiers_agree = False
    regional_spellings = True
    ends_nouns_in_particles = True

    @cached_property
    def model(self) -> HanoverModel:
        return HanoverModel("en", TAGS)

    @cached_property
    def tag_model(self) -> TagModel:
        return self.model.tag_model

    @cached_property
    def _seen(self) -> dict[str, dict[str, float]]:
        return {kind: self.model.stems(kind) for kind in ("NN", "AJ", "VV")}

    @cached_property
    def _irregular_verbs(self) -> dict[str, str]:
        return self.model.variants("VV_VAR_VVD") | self.model.variants("VV_VAR_VVN") | {"gone": "go"}

    @cached_property
    def _irregular_stems(self) -> set[str]:
        return {"be", "have", "do", *self._irregular_verbs.values()}

    def bare(self, form: str) -> str:
        if "'" not in form or form[:-2].lower() in FUNCTION_WORDS or form[:-1].isdigit():
            return form
        return form[:-2] if form.endswith(("'s", "'S")) and len(form) > 2 else form.rstrip("'") or form

    def key(self, form: str) -> str:
        word = self._singular(self.bare(form))
        return american(word, self.dictionary) if len(word) > 3 else word

    def lemma(self, form: str, tag: Tag) -> str:
        form = self.bare(form)
        word = form.lower()
        if tag == Tag.NOUN:
            return word if word in ("data", "media") else self._singular(form)
        if tag in VERBS:
            return self._infinitive(word) or word
        if tag == Tag.ADJECTIVE and self.model.likeliest(word) in ("AJC", "AJS"):
            return self.dictionary.get(word, word)
        return word

    def odds(self, form: str) -> Odds:
        form = self.bare(form)
        word = form.lower()
        if not word.isalpha():
            return self._odds_of_symbols(word)
        odds = FIXED.get(word) or self._odds_of_word(word)
        if word in FIXED or (word == form and "NP0" not in odds):
            return odds
        common = {state: p for state, p in odds.items() if state != "NP0"} or {"NN1": NEVER_SEEN}
        if word == form:
            return common
        if self.is_word(word):  # Few sentences start with an order, or with a Mr. Rivers.
            return {state: p - 2.5 * (state in ("VVB", "VVI", "NP0")) for state, p in odds.items()}
        if has_inner_capital(form):
            return self._odds_of_acronym(form)
        if "NP0" in odds or (form in self.dictionary and "AJ0" not in odds):
            return {"NP0": 0}
        return common | {"NP0": max(common.values()) - 3}

    def odds_with_capital(self, form: str) -> Odds:
        word = self.bare(form).lower()
        if word == "i":
            return {"PNP": 0, "CRD": -2}
        if len(word) == 1:
            return {"ZZ0": 0}
        if word.isalpha() and self.is_short_form(self.bare(form)):
            return self._odds_of_acronym(self.bare(form))
        if not word.isalpha() or has_inner_capital(form):
            return self.odds(form)
        if word in FUNCTION_WORDS and word not in ("may", "will"):
            return self.odds(form)
        likeliest = self.model.likeliest(word)
        if word.endswith(("an", "ish", "ese", "ic", "ench")) and likeliest == "AJ0":
            return {"AJ0": 0, "NN1": -3}
        return {"AJ0": 0, "NP0": -1} if word.endswith("ian") and not likeliest else {"NP0": 0}

    def _singular(self, form: str) -> str:
        word = form.lower()
        if word in FUNCTION_WORDS:
            return word
        if word != form and self.is_short_form(form):
            return word[:-1] if form.endswith("s") else word
        return self._singular_of(word)

    @remembered
    def _singular_of(self, word: str) -> str:
        return singular(word, self.dictionary)

    @remembered
    def _infinitive(self, word: str) -> str | None:
        """The verb of which this is a form."""
        if word.endswith("s") and word not in FUNCTION_WORDS:
            stems = [word[:-1], word[:-3] + "y" if word.endswith("ies") else word.removesuffix("es")]
        elif inflected := REGULAR.fullmatch(word):
            stem = inflected[1]
            stems = [stem + "e", *([] if WOULD_DOUBLE.fullmatch(stem) else [stem])]
            if stem[-1] == stem[-2] or stem[-1] == "i":
                stems.append(stem[:-1] + "y" * (stem[-1] == "i"))
        else:
            stems = []
        lemma = self._irregular_verbs.get(word) or self.dictionary.get(word, word)
        if lemma != word and lemma not in stems and self._is_verb(lemma) and not word.endswith("es"):
            return lemma
        verbs = [stem for stem in stems if self._is_verb(stem)]
        if len(verbs) > 1:  # The dictionary takes "singing" for a form of "singe".
            return max(verbs, key=lambda verb: (self._seen["VV"].get(verb, -99), verb == lemma))
        return verbs[0] if verbs else word if self._is_verb(word) else None

    @remembered
    def _is_verb(self, stem: str) -> bool:
        if stem in self._seen["VV"] or stem in self._irregular_stems:
            return True
        if len(stem) < 3:
            return False
        past = stem + "d" if stem[-1] == "e" else stem + "ed"
        if self.dictionary.get(past) == stem or self.dictionary.get(stem + stem[-1] + "ed") == stem:
            return True
        if stem.endswith(("ize", "ify", "ylate")):
            return True
        prefixed = VERB_PREFIX.fullmatch(stem)
        return prefixed is not None and prefixed[1] in self._seen["VV"]

    def _odds_of_symbols(self, word: str) -> Odds:
        if is_number(word):
            return {"CRD": 0}
        if not word[0].isalnum():
            return {MARKS.get(word, "PUN"): 0}
        if contraction := CONTRACTION.fullmatch(word):
            return {"VM0": 0} if contraction[2] == "n't" else {"PNP": 0}
        if word.endswith("'s"):
            return {"PNP": 0}
        return {"ORD": 0} if word[:-2].isdigit() and word[-2:] in ("st", "nd", "rd", "th") else {"NN1": 0}

    def _odds_of_acronym(self, form: str) -> Odds:
        word = form.lower()
        if not self.is_word(word) and self.model.likeliest(word) == "NP0" and len(word) > 3:
            return {"NP0": 0}
        return {"NN2": 0} if form.endswith("s") else {"NN1": 0}

    @remembered
    def _odds_of_word(self, word: str) -> Odds:
        odds = self.model.odds(word)
        if "VVG" in odds and "NN1" in odds:
            odds["NN1"] += VERBAL_NOUN
        if word in FUNCTION_WORDS:
            return {state: p for state, p in odds.items() if state not in ("UNC", "!!!", "ZZ0")}
        if len(word) == 1:
            return {"ZZ0": 0}
        if max(odds.values(), default=NEVER_SEEN) < WELL_KNOWN:
            odds = self._odds_by_shape(word) | odds
        if not odds.keys().isdisjoint(TWINS):
            for seen, (twin, less) in TWINS.items():
                if seen in odds:
                    odds[twin] = max(odds.get(twin, -99), odds[seen] - less)
        return {
            state: NEVER_SEEN + TRUST * (p - NEVER_SEEN) + GENRE.get(state, 0) for state, p in odds.items()
        }

    def _odds_by_shape(self, word: str) -> Odds:
        """What its ending and its stem allow, at odds that any sighting outweighs."""
        if word.endswith(("ed", "ing")) and len(word) > 5:
            verb = self._infinitive(word) not in (None, word)
            if word[-1] == "g":
                return _unseen(VVG=0 if verb else -1, NN1=-0.7, AJ0=-1)
            if not word.endswith("eed"):
                return _unseen(VVN=0, VVD=-1, AJ0=-0.7 if verb else 0.7)
        if word.endswith("ly") and word not in self._seen["NN"] and not word.endswith(("aly", "ply", "ily")):
            return _unseen(AV0=0, AJ0=-3)
        stem = self._singular_of(word)
        plural = stem != word
        noun = self._seen["NN"].get(stem)
        verb = self._is_verb(stem) and (word[-1] == "s" or not plural)
        # The dictionary conjugates many names of tools and agents, such as "router".
        verb = verb and (stem in self._seen["VV"] or not AGENT.search(stem))
        odds = {}
        if verb:
            surely = not noun and (stem in self._seen["VV"] or stem.endswith(("ize", "ise", "ify", "ate")))
            # A verb that is common in its other forms was missed in this one only by chance.
            more = max(0.5 if surely else -1.5, min(self._seen["VV"].get(stem, -99) + 10, 1))
            odds = _unseen(**dict.fromkeys(("VVZ",) if plural else ("VVI", "VVB"), more))
        adjective = not plural and (word in self._seen["AJ"] or ADJECTIVE.search(word))
        if adjective:
            odds |= _unseen(AJ0=0 if word in self._seen["AJ"] or not noun else -2)
        if noun or not self.model.likeliest(word):
            less = 0 if noun else 2.5 if adjective else 1.5 if verb else 0
            odds |= _unseen(**{"NN2" if plural else "NN1": -less})
        return odds


def _unseen(**odds: float) -> Odds:
    return {state: NEVER_SEEN + p for state, p in odds.items()}


LANGUAGE = English
