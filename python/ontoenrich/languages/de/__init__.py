"""German. States are the tags of the TIGER corpus (STTS)."""

import re
from functools import cached_property

from ontoenrich.languages.base import Attested, Language, has_inner_capital, is_number, remembered
from ontoenrich.languages.data import word_list
from ontoenrich.languages.de.declension import nominative
from ontoenrich.languages.hanover import HanoverModel
from ontoenrich.languages.tags import Odds, Tag, TagModel

TAGS = {
    Tag.NOUN: "NN NNA NNI TRUNC",
    Tag.PROPER: "NE",
    Tag.ADJECTIVE: "ADJ(A) ADJ(D)",
    Tag.VERB: "VV(FIN) VV(INF) VV(IZU) VV(IMP)",
    Tag.PARTICIPLE: "VV(PP)",
    Tag.AUXILIARY: "VA(FIN) VA(INF) VA(PP) VA(IMP) VM(FIN) VM(INF) VM(PP)",
    Tag.ADVERB: "ADV PROAV PWAV PTKNEG PTKVZ PTKA PTKANT",
    Tag.DETERMINER: "ART PPOSAT PDAT PIAT PWAT PRELAT",
    Tag.PREPOSITION: "APPR APPRART APPO APZR PTKZU",
    Tag.CONJUNCTION: "KON KOUS KOUI KOKOM",
    Tag.PRONOUN: "PPER PRF PIS PDS PRELS PWS PPOSS",
    Tag.NUMBER: "CARD",
    Tag.PUNCTUATION: "$, $. $(",
}
ENDINGS = ("en", "er", "es", "em", "e")
FUNCTION_WORDS = word_list("de", "function_words") | {
    stem + ending for stem in word_list("de", "declined_function_words") for ending in ENDINGS
}
ARTICLES = dict.fromkeys(("der", "die", "das", "des", "dem", "den"), "der")
ADJECTIVE = re.compile(r"..(isch|lich|ig|bar|los|haft|sam|iv|ell|al|är|ös|iert|end|frei|weit|voll|nah|st)$")
NOUN = re.compile(r"(ung|heit|keit|schaft|tion|tät|ismus|nis|tum|ment|ik|enz|anz|ie|ur|ose|ase)(e?n|e?s)?$")
PARTICIPLE = re.compile(
    r"^(?:|ab|an|auf|aus|bei|ein|fest|her|hin|mit|nach|um|vor|zu|zurück|durch)ge.{2,}(?:t|en)$"
)
PLURAL = re.compile(r"(?<=ung|eit|aft|ion|tät)en$|(?<=erin)nen$|(?<=ose|ase|gie)n$")
MARKS = {",": "$,", **dict.fromkeys(".:;!?", "$.")}
SHORTEST_HEAD = 4
NEVER_SEEN = -14.5


class German(Language):
    function_words = FUNCTION_WORDS
    capitalises_nouns = True
    dots_ordinals = True
    finite_states = ("VV(FIN)", "VA(FIN)", "VM(FIN)")
    plural_in_s = False

    @cached_property
    def model(self) -> HanoverModel:
        return HanoverModel("ger", TAGS)

    @cached_property
    def tag_model(self) -> TagModel:
        return self.model.tag_model

    def is_word(self, word: str) -> bool:
        return word in self.dictionary or word.capitalize() in self.dictionary

    def bare(self, form: str) -> str:
        return form.removesuffix("'s").removesuffix("'") or form

    def key(self, form: str) -> str:
        form = self.bare(form)
        word = form.lower()
        if word in FUNCTION_WORDS and not (form[0].isupper() and "NN" in self.model.odds(word)):
            return ARTICLES.get(word) or word.replace("ß", "ss")
        if not word.isalpha() or self.is_short_form(form):
            return word[:-1] if form.endswith("s") and form[:-1].isupper() else word
        noun, adjective = self._noun(word), self._adjective(word)
        # "Alter" is age and "Alte" the old: only a noun that is mostly a noun escapes agreement.
        if adjective and not (noun and form[0].isupper() and self.model.likeliest(noun) == "NN"):
            return ("hoch" if adjective == "hoh" else adjective).replace("ß", "ss")
        return (noun or word).replace("ß", "ss")

    def lemma(self, form: str, tag: Tag) -> str:
        word = self.bare(form).lower()
        if tag == Tag.PROPER or not word.isalpha() or self.is_short_form(form):
            return word
        if tag == Tag.NOUN:
            return self._noun(word) or word
        lemma = self.dictionary.get(word, word).lower()
        if tag == Tag.ADJECTIVE and (lemma == word or lemma.endswith("en")):
            return self._adjective(word) or word
        if tag in (Tag.VERB, Tag.PARTICIPLE) and lemma.endswith("t"):  # Listed as an adjective.
            guesses = (stem + ending for stem in (word[:-1], word[2:-1]) for ending in ("en", "n"))
            return next((guess for guess in guesses if guess + "d" in self.dictionary), lemma)
        return lemma

    def odds(self, form: str) -> Odds:
        if not form[0].isalnum():
            return {MARKS.get(form, "$("): 0}
        if is_number(form):
            return {"CARD": 0}
        word = self.bare(form).lower()
        if len(word) == 1 and form == word:
            return {"XY": 0}
        if has_inner_capital(form) and not self.is_word(word):
            return self._odds_of_acronym(word)
        known = self._known(word)
        if form[0].isupper():
            return known or self._odds_of_noun(word) | self._odds_of_small(word, guess=False)
        known = {state: p for state, p in known.items() if not state.startswith(("NN", "NE"))}
        if word in FUNCTION_WORDS and known:
            return known
        return self._odds_of_small(word, guess=not known) | known

    def odds_with_capital(self, form: str) -> Odds:
        word = form.lower()
        if self.is_short_form(form):
            return self._odds_of_acronym(word)
        if not form.isalpha():
            return self.odds(form)
        known = {state: p + self.model.capital[state] for state, p in self._known(word).items()}
        if word in FUNCTION_WORDS or not known.keys().isdisjoint(("NN", "NNA", "NNI", "NE")):
            is_plural = "NN" not in known and self._look_up(word) not in (
                None,
                word,
                word[:-1] * (word[-1] == "s"),
            )
            return known | {"NN": NEVER_SEEN + 1} if is_plural and "NE" in known else known or self.odds(form)
        return self._odds_of_noun(word) | known

    def doubts_singular(self, words: list[str], head: int, lemma: str, frequent: bool) -> bool:
        """A compound's lemma is a guess, but a safe one if only endings go."""
        return not words[head].startswith(lemma)

    def citation_form(self, words: list[str], tags: list[Tag], singular: bool, corpus: Attested) -> list[str]:
        noun = words[-1]
        if tags[-1] == Tag.PROPER and noun.endswith("s") and corpus.has(noun[:-1]):  # "Chinas"
            noun = noun[:-1]
        modifiers = [
            word if tag == Tag.NOUN else nominative(word, noun if singular else None, corpus)
            for word, tag in zip(words[:-1], tags, strict=False)
        ]
        return [*modifiers, noun]

    def _known(self, word: str) -> Odds:
        """The model learned the spelling of before 1996."""
        odds = self.model.odds(word) or self.model.odds(word.replace("ss", "ß"))
        return {state: p for state, p in odds.items() if state not in ("XY", "TRUNC")}

    def _odds_of_acronym(self, word: str) -> Odds:
        return {"NN" if self.model.likeliest(word) == "NN" else "NE": 0}

    def _odds_of_noun(self, word: str) -> Odds:
        lemma = self._noun(word)
        likeliest = self.model.likeliest(lemma or word)
        if likeliest in ("NN", "NE"):
            return {likeliest: NEVER_SEEN}
        if self._adjective(word) not in (None, word):
            return {"NNA": NEVER_SEEN - 1, "ADJ(A)": NEVER_SEEN - 1, "NN": NEVER_SEEN - 1}
        if NOUN.search(word) or self._has_common_head(lemma or word):
            return {"NN": NEVER_SEEN, "NE": NEVER_SEEN - 4}
        # The dictionary holds names too, but seldom their plurals.
        stem = (lemma or word).capitalize()
        declined = any(self.dictionary.get(stem + ending) == stem for ending in ("e", "en", "n", "es", "er"))
        odds = 2.5 if declined else 0.5 if lemma else -1.5
        return {"NN": NEVER_SEEN + min(odds, 0), "NE": NEVER_SEEN - max(odds, 0)}

    def _has_common_head(self, word: str) -> bool:
        heads = (word[cut:] for cut in range(3, len(word) - SHORTEST_HEAD))
        return any(self.model.likeliest(head) == "NN" for head in heads)

    def _odds_of_small(self, word: str, guess: bool) -> Odds:
        """What a word in lower case can be, by its ending and the dictionary."""
        odds: Odds = {}
        if adjective := self._adjective(word):
            odds["ADJ(D)" if adjective == word else "ADJ(A)"] = 0
        lemma = self.dictionary.get(word, "")
        verb = lemma.islower() and lemma.endswith(("en", "ern", "eln")) and lemma + "d" in self.dictionary
        if verb or (not lemma and re.search("ier(t|en|te|ten)$", word)):
            if PARTICIPLE.match(word) and word != lemma:
                odds["VV(PP)"] = 1
            elif "zu" in word[2:] and "zu" not in lemma[2:]:
                odds["VV(IZU)"] = 1
            elif (word.endswith("n") and not word.endswith("ten")) or word == lemma:
                odds |= {"VV(INF)": 0, "VV(FIN)": -0.5}
            else:
                odds["VV(FIN)"] = -0.5
                if word.endswith("iert") or (word[-1] == "t" and word.startswith(("be", "ver", "er", "ent"))):
                    odds["VV(PP)"] = 0
        if not odds and guess:
            if lemma:
                odds = {"ADV": 0, "ADJ(D)": 0}
            else:
                odds = (
                    {"ADJ(A)": 0, "FM": -2} if word.endswith(ENDINGS) else {"ADJ(D)": -1, "FM": -1, "NE": -1}
                )
        return {state: NEVER_SEEN + p for state, p in odds.items()}

    @remembered
    def _adjective(self, word: str) -> str | None:
        """The stem that it declines, if it is an adjective or a participle used as one."""
        for stem in (*(word[: -len(ending)] for ending in ENDINGS if word.endswith(ending)), word):
            if len(stem) > 2 and self._declines(stem):
                return stem
        stem = next((word[: -len(ending)] for ending in ENDINGS if word.endswith(ending)), word)
        if self.model.likeliest(word) == "ADJ(A)" or (not self.is_word(word) and ADJECTIVE.search(stem)):
            return stem
        return stem if stem != word and PARTICIPLE.match(stem) and stem in self.dictionary else None

    def _declines(self, stem: str) -> bool:
        if stem + "em" in self.dictionary and stem + "es" in self.dictionary:
            return True
        return self.dictionary.get(stem + "e") == stem and self.dictionary.get(stem + "en") == stem

    @remembered
    def _noun(self, word: str) -> str | None:
        """Its nominative singular. A compound goes as its last part does."""
        if (
            "ss" in word
            and not self.model.likeliest(word)
            and word.replace("ss", "ß").capitalize() in self.dictionary
        ):
            word = word.replace("ss", "ß")
        if (lemma := self._look_up(word)) or word in self.dictionary:
            return lemma
        for cut in range(2, len(word) - SHORTEST_HEAD + 1):
            if lemma := self._look_up(word[cut:]):
                return word[:cut] + lemma
        return PLURAL.sub("", word) if PLURAL.search(word) else None

    def _look_up(self, word: str) -> str | None:
        lemma = self.dictionary.get(word.capitalize())
        if lemma is None or lemma.islower():
            return None
        lemma = self.dictionary.get(lemma, lemma).lower()
        # The dictionary takes "Schulden" for a form of the rare "Schulde".
        if (
            not self.model.likeliest(lemma)
            and word.endswith("en")
            and self.model.likeliest(word[:-2]) == "NN"
        ):
            return word[:-2] if lemma == word[:-1] else lemma
        return lemma


LANGUAGE = German
