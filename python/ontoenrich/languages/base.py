"""What every language provides, with defaults for one that has a dictionary and no folder."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import product
from typing import Protocol

import numpy as np

from ontoenrich.languages.data import WITH_FOLDER, entries, pairs, table, word_list
from ontoenrich.languages.dictionaries import Dictionary, dictionary_names
from ontoenrich.languages.grammar import Grammar, read_grammar
from ontoenrich.languages.tags import Odds, Tag, TagModel

OTHERS = table("others.toml")
DICTIONARY_NAMES = pairs(OTHERS["dictionaries"])
COVERED = frozenset({*dictionary_names(), *DICTIONARY_NAMES})
LONGEST_FUNCTION_WORD = 5  # Public stop lists also hold content words, which are mostly longer.
LONGEST_WORDLIKE_ACRONYM = 4
LONGEST_ACRONYM = 10
MOST_OPTIONAL_ARTICLES = 3
PLAIN = str.maketrans(
    "\u2019\u2018\u02bc\u00b4\u2032\u2010\u2011\u2013\u2212\u207b\u201c\u201d",
    "'''''-----\"\"",
    "\u00ad\u200c\u200d",
)

# For the methods of a language, of which there is one instance. Key, lemma and tag ask about the same word.
remembered = lru_cache(maxsize=1 << 16)


class Attested(Protocol):
    """What a corpus shows of a word."""

    def has(self, form: str) -> bool: ...
    def function_words_before(self, noun: str) -> Mapping[str, int]: ...


def plain(form: str) -> str:
    """A form without its typography: ligatures, curly quotes, soft hyphens."""
    if form.isascii():
        return form
    return unicodedata.normalize("NFKC", form.translate(PLAIN)).replace(" ", "") or form


def has_inner_capital(form: str) -> bool:
    """As "DNA", "mRNA", "McCarthy" and a heading's "FLOODS" do."""
    return not form[1:].islower() and form[1:] != form[1:].lower()


def is_acronym(text: str) -> bool:
    """Short, and with capitals for two fifths of its letters or more."""
    capitals = sum(map(str.isupper, text))
    return len(text) <= LONGEST_ACRONYM and capitals >= 2 and 5 * capitals >= 2 * len(text)


class Language:
    """Methods take `plain` forms."""

    capitalises_nouns = False
    wordnet = False  # Princeton WordNet covers it.
    dots_ordinals = False  # "Am 3. Mai"
    spaces_quotes = False  # "« eau »"
    modifiers_agree = True  # Adjectives change with their noun's number.
    plural_in_s = True
    regional_spellings = False  # Two spellings with one key may be two regions' names for a thing.
    ends_nouns_in_particles = False  # "Follow-up", "trade-off"
    # Prepositions that fuse with the definite article, and that article, as keys.
    fusing_prepositions: tuple[str, ...] = ()
    article = ""
    # States of the tag model.
    finite_states: tuple[str, ...] = ()  # A sentence usually has a verb in one of these.
    possessive = ""  # That of the ending which `bare` removes.
    # A word that marks infinitives, and its state after a word on the list "take_preposition".
    infinitive_marker, preposition = "", ""

    def __init__(self, code: str) -> None:
        self.code = code
        self._dictionary_name = DICTIONARY_NAMES.get(code, code)

    @cached_property
    def elides(self) -> bool:
        """An apostrophe ends a word, as in "l'eau"."""
        return self.code in entries(OTHERS["eliding"])

    def words(self, name: str) -> frozenset[str]:
        """One of the lists in its words.toml."""
        return word_list(self.code, name)

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        return self.words("abbreviations") or frozenset(entries(OTHERS["abbreviations"]))

    @cached_property
    def grammar(self) -> Grammar:
        if self.code in WITH_FOLDER:
            return read_grammar(table(f"{self.code}/grammar.toml"), self.key)
        return Grammar(head_first=self.code in entries(OTHERS["head_first"]))

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        """Form to lemma."""
        return Dictionary(self._dictionary_name) if self.code in COVERED else {}

    @cached_property
    def function_words(self) -> frozenset[str]:
        import stopwordsiso

        listed = stopwordsiso.stopwords(pairs(OTHERS["stop_lists"]).get(self.code, self.code))
        short = frozenset(word for word in listed if len(word) <= LONGEST_FUNCTION_WORD)
        return short | {word + "'" for word in short}  # As elided in Italian and Catalan.

    @cached_property
    def tag_model(self) -> TagModel:
        states = [Tag.OTHER, Tag.NOUN, Tag.PROPER, Tag.NUMBER, Tag.PUNCTUATION]
        tags = {tag.name: tag for tag in states}
        return TagModel(tags, dict.fromkeys(tags, 0.0), np.zeros((len(tags),) * 3, np.float32))

    @cached_property
    def _lemmatize(self) -> Callable[[str, str], str]:
        from simplemma import Lemmatizer  # Slow to load.

        return Lemmatizer(cache_max_size=0).lemmatize

    def bare(self, form: str) -> str:
        """Without a possessive ending."""
        return form

    def is_word(self, word: str) -> bool:
        return word in self.dictionary

    def is_short_form(self, form: str) -> bool:
        """An acronym such as "AIDS", and not a word of a heading such as "FLOODS"."""
        return has_inner_capital(form) and (
            len(form) <= LONGEST_WORDLIKE_ACRONYM or not self.is_word(form.lower())
        )

    def key(self, form: str) -> str:
        if self.code not in COVERED or not form.isalpha():
            return form.lower()
        return self._lemmatize(form.lower(), self._dictionary_name).lower()

    def lemma(self, form: str, tag: Tag) -> str:
        return form.lower() if tag == Tag.PROPER else self.key(form)

    def odds(self, form: str) -> Odds:
        """Where a capital says nothing, as at the start of a sentence."""
        if not form[0].isalnum():
            return {"PUNCTUATION": 0}
        if is_number(form):
            return {"NUMBER": 0}
        return {"OTHER" if form.lower() in self.function_words else "NOUN": 0}

    def odds_with_capital(self, form: str) -> Odds:
        if has_inner_capital(form):
            return {"NOUN": 0}
        return self.odds(form) if form.lower() in self.function_words else {"PROPER": 0}

    def name_variants(self, forms: list[str]) -> Iterator[list[str]]:
        """With and without articles: "de l'eau" is the singular of "des eaux", which hides one in "des"."""
        if not self.fusing_prepositions:
            yield forms
            return
        parts: list[list[list[str]]] = []
        for form in forms:
            key = self.key(plain(form)) if plain(form).lower() in self.function_words else ""
            if key in self.fusing_prepositions and sum(len(p) > 1 for p in parts) < MOST_OPTIONAL_ARTICLES:
                parts.append([[form], [form, self.article]])
            elif not (key == self.article and parts and len(parts[-1]) > 1):
                parts.append([[form]])
        for choice in product(*parts):
            yield [form for part in choice for form in part]

    def doubts_singular(self, words: list[str], head: int, lemma: str, frequent: bool) -> bool:
        """Whether a label's head may be no plural of its lemma, as in "vena cava" and "Candida albicans"."""
        is_latin = words[0][0].isupper() and not self.is_word(words[head])
        return is_latin or words[head][-1] in "aei" or frequent

    def singular_modifier(self, word: str, lemma: str) -> str | None:
        """An adjective that follows a plural, as it follows the singular. None if that is not known."""
        return lemma if word in (lemma, lemma + "s") else None

    def citation_form(self, words: list[str], tags: list[Tag], singular: bool, corpus: Attested) -> list[str]:
        """A noun phrase as a dictionary would list it, where its words inflect for case."""
        return words


is_number = re.compile(r"\d[\d.,⁄]*").fullmatch
