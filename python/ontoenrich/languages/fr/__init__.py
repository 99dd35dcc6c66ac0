"""French. What a word can be is read from the forms that the dictionary has beside it."""

import re
from functools import cached_property

from ontoenrich.languages.base import is_number, remembered
from ontoenrich.languages.data import word_list, word_pairs
from ontoenrich.languages.romance import Romance
from ontoenrich.languages.tags import VERBS, Odds, Tag, closed_classes

FUNCTION_WORDS = closed_classes("fr")
FULL_FORMS, FEMININE = word_pairs("fr", "full_forms"), word_pairs("fr", "feminine_endings")
ADVERBS, NUMBERS, BEFORE_NOUNS = (word_list("fr", name) for name in ("adverbs", "numbers", "before_nouns"))
IRREGULAR: dict[str, Odds] = {
    "bien": {"ADV": 0, "NOUN": -2.5},
    "mal": {"ADV": 0, "NOUN": -1},
    "ensemble": {"NOUN": 0, "ADV": -1.5},
    "même": {"PRE": 0, "ADV": -0.5, "ADJ": -2},
    "fait": {"PART": 0, "VERB": 0, "NOUN": -0.5},
    "pouvoir": {"NOUN": 0, "INF": -0.5},
    "%": {"NOUN": 0},
}
ADJECTIVE = re.compile(
    r"..(ique|[ai]ble|aire|[^t]oire|el|al|eux|if|ien|ile|ide|ère|gène|forme|cole|iste|phile)$"
)
NOUN = re.compile(r"(tion|sion|ment|té|age|isme|ance|ence|ure|ie|eur|ose|ite|ine|ase|ome|esse|ette|oir)$")
PARTICIPLE = re.compile(r"(é|[^a]i|u|[^a]is|[uro]it|dit|fait|ert|[aeo]int|mort|clus)e?s?$")
UNKNOWN_PLURAL = re.compile(r"..([^aèiouysdp]|[nr]d)s$")  # Not "temps", "poids" or "accès".
LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "î": "i", "û": "u"})  # The last two are optional since 1990.


class French(Romance):
    elides = True
    spaces_quotes = True
    fusing_prepositions, article = ("de", "à"), "le"
    function_words = frozenset(FUNCTION_WORDS)

    @cached_property
    def _verbs(self) -> frozenset[str]:
        lemmas = (self.dictionary[form] for form in self.dictionary if form.endswith(("ait", "aient", "ant")))
        return frozenset(lemma for lemma in lemmas if lemma.endswith(("er", "ir", "re", "ïr")))

    def key(self, form: str) -> str:
        word = form.lower()
        if word in self.function_words and word != "été":
            return FULL_FORMS.get(word, word)
        if self.is_short_form(form):
            return word[:-1] if form.endswith("s") else word
        if word == "fils":  # Sons, or threads.
            return "fil"
        key = self._masculine(self._singular(self._spelled(word))).translate(LIGATURES)
        return "e" + key[1:] if key[0] in "éèê" else key  # Capitals often go without their accent.

    def lemma(self, form: str, tag: Tag) -> str:
        word = form.lower()
        if tag == Tag.PROPER or word == "tous" or self.is_short_form(form):
            return word
        if tag == Tag.NOUN:
            return self._singular(word)
        if tag == Tag.ADJECTIVE:
            masculine = self._masculine(self._singular(word))
            guess = self._masculine_by_ending(masculine)
            return guess if len(guess) > 4 and self.is_word(guess) else masculine
        if tag in VERBS:
            return self._infinitive(word) or self.dictionary.get(word, word)
        return FULL_FORMS.get(word, word)

    def odds(self, form: str) -> Odds:
        word = form.lower()
        if not form[0].isalnum():
            return {"COMMA" if form == "," else "MARK": 0}
        if is_number(form) or word in NUMBERS:
            return {"NUM": 0}
        if form == "A":
            return {"PREP": 0, "NOUN": -2}
        if odds := FUNCTION_WORDS.get(word) or IRREGULAR.get(word):
            return odds
        if word in ADVERBS or self._is_adverb(word):
            return {"ADV": 0}
        word = self._spelled(word)
        if form.istitle() and not self.is_word(word):
            return {"NAME": 0} if form in self.dictionary else {"NOUN": 0, "NAME": -1.5}
        return self._odds_of_content_word(word)

    def singular_modifier(self, word: str, lemma: str) -> str | None:
        if word.endswith("es"):
            return word[:-1]
        return lemma if word in (lemma, lemma + "s", lemma + "x", lemma[:-1] + "ux") else None

    def _odds_of_content_word(self, word: str) -> Odds:
        singular = self._singular(word)
        masculine = self._masculine(singular)
        verb = self._infinitive(word)
        # The dictionary gives a form that is both to the noun or the adjective, or else lists its plural.
        listed = self.dictionary.get(word)
        nominal = not verb or (listed and listed not in self._verbs)
        nominal = nominal or self.dictionary.get(singular + "s") == singular
        odds: Odds = {}
        if verb == word:
            return {"INF": 0, "NOUN": -2.5} if nominal else {"INF": 0}
        if verb and masculine.endswith("ant"):
            odds = {"GER": -2.5 if nominal else 0} if word == masculine else {}
        elif verb and PARTICIPLE.search(word) and (masculine[-1] == "é" or not verb.endswith("er")):
            odds = {"PART": 0, "ADJ": -3} | ({"VERB": -0.5} if word.endswith(("it", "int")) else {})
        elif verb:
            odds = {"VERB": (-4 if word.endswith("s") else -1.5) if nominal else 0}
        if not nominal:
            return odds | {"NOUN": -4 if word.endswith(("e", "es")) else -7}
        if masculine in BEFORE_NOUNS:
            return {"PRE": 0, "ADJ": -1, "NOUN": -3}
        if self._agrees(masculine) and (
            not masculine.endswith("eur") or masculine.endswith(("érieur", "jeur"))
        ):
            return odds | {"ADJ": 0, "NOUN": -1, "PRE": -3}
        if ADJECTIVE.search(masculine):
            return odds | {"ADJ": 0, "NOUN": -1.5, "PRE": -3.5}
        if self._masculine_by_ending(singular) != singular and self.is_word(
            self._masculine_by_ending(singular)
        ):
            return odds | {"ADJ": 0, "NOUN": -0.5}  # "marine" and "active" are listed as nouns.
        if NOUN.search(singular) and listed:
            return odds | {"NOUN": 0}
        return odds | {"NOUN": 0, "ADJ": -4 if verb else -2}

    def _is_adverb(self, word: str) -> bool:
        if not word.endswith("ment") or word + "s" in self.dictionary:
            return False
        return self.dictionary.get(word, word) == word

    def _spelled(self, word: str) -> str:
        """As the dictionary has it: with "œ", and with the accent that a capital may lack."""
        if "oe" in word and word.replace("oe", "œ") in self.dictionary:
            return word.replace("oe", "œ")
        lacks_accent = word[0] == "e" and word not in self.dictionary and "é" + word[1:] in self.dictionary
        return "é" + word[1:] if lacks_accent else word

    @remembered
    def _singular(self, word: str) -> str:
        lemma = self.dictionary.get(word)
        if len(word) < 3 or word[-1] not in "sx" or lemma == word:
            return word
        if word.endswith("aux") and len(word) > 5:
            return lemma or (word[:-1] if word.endswith("eaux") else word[:-2] + "l")
        if word[-1] == "x":
            return lemma or word
        return word[:-1] if lemma or UNKNOWN_PLURAL.search(word) else word

    @remembered
    def _masculine(self, singular: str) -> str:
        lemma = self.dictionary.get(singular)
        if lemma is None:
            return singular if singular.endswith(("ine", "ère")) else self._masculine_by_ending(singular)
        if lemma not in self._verbs and (not lemma.endswith("er") or singular.endswith("ère")):
            return lemma if singular.endswith(("e", "l")) else singular
        agrees = singular.endswith(("ée", "ante")) or (singular[-1] == "e" and not lemma.endswith("er"))
        return singular[:-1] if agrees and singular[:-1] in self.dictionary else singular

    def _masculine_by_ending(self, singular: str) -> str:
        return next((singular[: -len(a)] + b for a, b in FEMININE.items() if singular.endswith(a)), singular)

    def _agrees(self, masculine: str) -> bool:
        """Has a feminine form."""
        feminines = [masculine + "e", masculine + masculine[-1] + "e"]
        feminines += [masculine[: -len(b)] + a for a, b in FEMININE.items() if masculine.endswith(b)]
        return any(
            self.dictionary.get(one) == masculine or self.dictionary.get(one + "s") == masculine
            for one in feminines
        )

    @remembered
    def _infinitive(self, word: str) -> str | None:
        """The verb of which this can be a form."""
        stem = word.removesuffix("s")
        guesses = [self.dictionary.get(word, ""), word]
        if found := re.fullmatch(r"(.+?)(e|ée?|ent|ante?)", stem):
            guesses += [found[1] + "er", self.dictionary.get(found[1] + "ait", "") if found[2] != "e" else ""]
        if found := re.fullmatch(r"(.+i)(te?|e?)", stem):
            guesses += [found[1] + "re", found[1] + "r"]
        return next(filter(self._verbs.__contains__, guesses), None)


LANGUAGE = French
