"""The term in an entry's head, and its other names."""

import re

from ontoenrich.corpus.appositions import spelled_out
from ontoenrich.languages import any_word, in_any_language
from ontoenrich.languages.base import is_acronym

JOINER = any_word("name_joiners")
BEFORE_NAMES = rf"(?i:(?:{any_word('other_name_labels')})\s?:|(?:{any_word('also_called')})\b:?)"
# As a sentence or a bracket of its own, or as the last clause.
STATED_NAMES = re.compile(
    rf"(?:^|(?<=[.;])\s+|\(){BEFORE_NAMES}\s*((?:[^.;:()]|\([^()]*\)){{2,120}})(?:[).;]|$)"
    rf"|,\s{BEFORE_NAMES}\s([^.,;:()]{{2,60}})\.?$"
)
ALIAS = re.compile(rf"(?:{BEFORE_NAMES}|(?:{JOINER})\b)\s*")
BETWEEN_NAMES = re.compile(rf",\s*(?:(?:{JOINER})\s)?|\s(?:{JOINER})\s")
BETWEEN_HEADS = re.compile(r"(?:; | / (?![A-Z]\w+ [A-Z])|(?<=\))/)(?![^()]*\))")
ARTICLE = re.compile(rf"^(?:{any_word('articles_before_names')})\s")
BRACKET = re.compile(r"\s*\(([^()]+)\)")
QUOTES_AND_NUMBER = re.compile(r"[“”„\"«»]|^‘(?=.*’\W*$)|(?<=[^s])’\W*$|^\W*\d+(\.\d+)+\.? |^\d+\. ")
AROUND_TERM = ' :.,;–—-=*¶#§“”„"‘«»'
LONGEST_TERM, LONGEST_SYNONYM = 12, 7  # Words.


def is_name(text: str) -> bool:
    words = BRACKET.sub("", text).split()
    return (
        0 < len(words) <= LONGEST_TERM
        and sum(map(str.isalnum, text)) > 1
        and any(map(str.isalpha, text))
        and not re.search(r"[?!={}]|[a-z]{3}\. [A-Z]|://|\w\(\)", text)
        and in_any_language("sentence_words").isdisjoint(words)
    )


def head_names(head: str) -> list[str]:
    """The term first."""
    parts = BETWEEN_HEADS.split(" ".join(QUOTES_AND_NUMBER.sub("", head).split()).strip(AROUND_TERM))
    return [name for part in parts for name in _with_brackets_read(part.strip(AROUND_TERM))]


def stated_names(text: str) -> list[str]:
    return [name for found in STATED_NAMES.findall(text) for name in _listed("".join(found))]


def other_names(term: str, names: list[str]) -> list[str]:
    distinct = {
        name.casefold(): name for name in names if is_name(name) and len(name.split()) <= LONGEST_SYNONYM
    }
    return [name for key, name in distinct.items() if key != term.casefold()]


def abbreviates(short: str, long: str) -> bool:
    words = re.findall(r"[^\W_]+", long)
    return is_acronym(short) and len(long) > len(short) and 0 < spelled_out(short, words) == len(words)


def _with_brackets_read(text: str) -> list[str]:
    """A bracket that holds no other name is a qualifier, and stays. Inside a term it names only a part."""
    names: list[str] = []
    for bracket in list(BRACKET.finditer(text))[::-1]:
        inside, outside = bracket[1].strip(), text[: bracket.start()] + text[bracket.end() :]
        is_last = text.endswith(bracket[0])
        is_long_form = " " in inside and inside[:1].upper() == outside[:1]
        if alias := ALIAS.match(inside):
            names += _listed(inside[alias.end() :]) * is_last
        elif " " not in outside and _is_symbol(outside) and (is_long_form or abbreviates(outside, inside)):
            outside, names = inside, [outside]
        elif all(map(_is_symbol, _listed(inside))) or _rewords(outside, inside):
            names += _listed(inside) * is_last
        elif inside.lower().rstrip(".") not in in_any_language("word_class_labels"):
            continue
        text = outside
    return [text.strip(AROUND_TERM), *names]


def _is_symbol(text: str) -> bool:
    is_short = len(text.split()) <= 2 and len(text) <= 12
    return is_short and bool(re.match(r"\S*[A-Z]\S*[A-Z\d]|[a-z]{1,2}[A-Z]", text))


def _rewords(term: str, other: str) -> bool:
    """As in "maladaptive actions (maladaptation)", and not in "mitigation (of climate change)"."""
    stems = [{word[:5] for word in re.findall(r"\w{4,}", text.lower())} for text in (term, other)]
    return bool(stems[0] & stems[1]) and other.split()[0] not in in_any_language("function_words")


def _listed(text: str) -> list[str]:
    return [ARTICLE.sub("", name.strip()).strip(AROUND_TERM + "’") for name in BETWEEN_NAMES.split(text)]
