"""Spanish. What a word can be is read from its ending, and from its other forms in the dictionary."""

import re

from ontoenrich.languages.base import is_number, remembered
from ontoenrich.languages.data import word_list, word_pairs
from ontoenrich.languages.romance import Romance
from ontoenrich.languages.tags import VERBS, Odds, Tag, closed_classes

FUNCTION_WORDS = closed_classes("es")
FULL_FORMS = word_pairs("es", "full_forms")
ADVERBS, NUMBERS, BEFORE_NOUNS = (word_list("es", name) for name in ("adverbs", "numbers", "before_nouns"))
ADJECTIVE = re.compile(
    r"..(ic[oa]|[ai]ble|al|os[oa]|iv[oa]|ari[oa]|ori[oa]|[ae]nte|[ue]?lar|ense|ior|il|[áé]ne[oa])$"
)
NOUN = re.compile(r"(ción|sión|[dt]ad|tud|ismo|miento|mento|ncia|ura|aje|eza|ía|sis|itis)$")
PARTICIPLE = re.compile(r"(ad|id|íd|iert|uest|uelt|crit|[ie]ch|vist|muert)[oa]s?$")
WITH_PRONOUNS = re.compile(r"(.+(?:[aeiáéí]r|[aeáé]ndo))(?:[mts]e|nos)?(?:l[aeo]s?)?")
UNACCENTED = str.maketrans("áéí", "aei")
# For a plural that the dictionary lacks, or lists under a verb.
PLURALS = tuple(
    (re.compile(pattern), singular)
    for pattern, singular in (
        (r"(?<=..)ones$", "ón"),
        (r"(?<=[aeiou])ces$", "z"),
        (r"(?<=[aeiou][lrndy])es$", ""),
        (r"(?<=..[aeo])s$", ""),
    )
)


class Spanish(Romance):
    fusing_prepositions, article = ("de", "a"), "el"
    function_words = frozenset(FUNCTION_WORDS)

    def key(self, form: str) -> str:
        word = form.lower()
        if word in FUNCTION_WORDS:
            return FULL_FORMS.get(word, word)
        if self.is_short_form(form):
            return word[:-1] if form.endswith("s") else word
        return self._masculine(self._singular(word))

    def lemma(self, form: str, tag: Tag) -> str:
        word = form.lower()
        if tag == Tag.PROPER or self.is_short_form(form):
            return word
        if tag == Tag.NOUN:
            return self._singular(word)
        if tag == Tag.ADJECTIVE:
            singular = self._singular(word)
            return singular[:-1] + "o" if self._has_both_genders(singular) else self._masculine(singular)
        if tag in VERBS:
            return self._infinitive(word) or self.dictionary.get(word, word)
        return FULL_FORMS.get(word, word)

    def odds(self, form: str) -> Odds:
        word = form.lower()
        if not form[0].isalnum():
            return {"COMMA" if form == "," else "MARK": 0}
        if is_number(form) or word in NUMBERS:
            return {"NUM": 0}
        if word in FUNCTION_WORDS:
            return FUNCTION_WORDS[word]
        if word in ADVERBS or (word.endswith("mente") and len(word) > len("clemente")):
            return {"ADV": 0}
        if form.istitle() and not self.is_word(word):
            return {"NAME": 0} if form in self.dictionary else {"NOUN": 0, "NAME": -1.5}
        return self._odds_of_content_word(word)

    def singular_modifier(self, word: str, lemma: str) -> str | None:
        return self._singular(word) if word.islower() else word

    def _odds_of_content_word(self, word: str) -> Odds:
        singular, verb = self._singular(word), self._infinitive(word)
        if singular in BEFORE_NOUNS or self._masculine(singular) in BEFORE_NOUNS:
            return {"PRE": 0, "ADJ": -0.5, "NOUN": -2.5}
        # The dictionary gives a form that is both to the noun or the adjective, or else lists its plural.
        listed = self.dictionary.get(word, "")
        nominal = not verb or (listed and not self._is_verb(listed)) or self._has_plural(singular)
        odds: Odds = {}
        if verb and (bare := WITH_PRONOUNS.fullmatch(word)):
            odds = {"GER" if bare[1].endswith("ndo") else "INF": 0}
            return odds | {"NOUN": -1.5, "ADJ": -1.5} if nominal and listed else odds
        if verb and PARTICIPLE.search(word) and word.removesuffix("s")[:-1] != verb[:-2]:  # Not "traslada".
            return {"PART": 0, "NOUN": -1 if nominal else -2.5, "PRE": -4}
        if verb:
            is_third_person = word.endswith("a" if verb.endswith("ar") else "e")
            odds = {"VERB": 0 if not nominal else -1 if is_third_person else -5}
        if not nominal:
            return odds | {"NOUN": -3 if singular.endswith(("a", "e", "o")) else -7}
        if NOUN.search(singular):
            return odds | {"NOUN": 0}
        if self._has_both_genders(singular) or ADJECTIVE.search(singular):
            return odds | {"ADJ": 0, "NOUN": -0.2, "PRE": -3}
        return odds | {"NOUN": 0, "ADJ": -2.5}

    def _has_plural(self, singular: str) -> bool:
        return singular in (self.dictionary.get(singular + "s"), self.dictionary.get(singular + "es"))

    def _has_both_genders(self, singular: str) -> bool:
        stem = singular[:-1]
        feminines = self.dictionary.get(stem + "a"), self.dictionary.get(stem + "as")
        return singular.endswith(("o", "a")) and stem + "o" in feminines

    @remembered
    def _singular(self, word: str) -> str:
        lemma = self.dictionary.get(word)
        if len(word) < 4 or word[-1] != "s" or lemma == word:
            return word
        if word.endswith(("as", "os")) or lemma == word[:-1]:
            return word[:-1]
        if lemma and not self._is_verb(lemma):
            return lemma
        guesses = [rule.sub(ending, word) for rule, ending in PLURALS if rule.search(word)]
        return next(filter(self.is_word, guesses), guesses[0] if guesses else word)

    def _masculine(self, singular: str) -> str:
        lemma = self.dictionary.get(singular, singular)
        return lemma if singular.endswith("a") and lemma in (singular[:-1], singular[:-1] + "o") else singular

    def _is_verb(self, word: str) -> bool:
        imperfect = word[:-2] + ("aban" if word.endswith("ar") else "ían")
        return word in ("ser", "ir", "ver") or self.dictionary.get(imperfect) == word

    @remembered
    def _infinitive(self, word: str) -> str | None:
        """The verb of which this can be a form."""
        guesses = [self.dictionary.get(word, "")]
        if bare := WITH_PRONOUNS.fullmatch(word):
            guesses += [bare[1], self.dictionary.get(bare[1].translate(UNACCENTED), "")]
        elif found := re.fullmatch(r"(.+)([ai])d[oa]s?", word):
            guesses += [found[1] + ending for ending in (("ar",) if found[2] == "a" else ("ir", "er"))]
        elif word.endswith(("a", "e")):  # "Causa" is listed as a noun, and "causan" as a verb.
            guesses.append(self.dictionary.get(word + "n", ""))
        return next((guess for guess in guesses if guess and self._is_verb(guess)), None)


LANGUAGE = Spanish
