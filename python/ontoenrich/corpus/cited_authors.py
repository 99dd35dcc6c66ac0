"""The authors and years that a sentence cites, which are no terms."""

import re

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Held
from ontoenrich.languages import in_any_language

YEAR = re.compile(r"(?:1[89]|20)\d\d[a-z]?")
BETWEEN_NAMES = in_any_language("and") | in_any_language("name_particles") | {"&"}
LONGEST = 7  # Tokens of names.


def cited_authors(corpus: Held, is_article: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The tokens of "Doe et al.", "Doe and Roe (2001)" and "(Doe, 2001a; Roe 2002)".

    After an article, such a name is a thing's: "the Paris Agreement (2015)".
    """
    form, forms = corpus.form, corpus.forms

    def among(tokens: NDArray[np.intp], *words: str) -> NDArray[np.bool_]:
        own, at = np.unique(form.take(tokens, mode="clip"), return_inverse=True)
        return np.array([forms[one] in words for one in own.tolist()], np.bool_)[at]

    years = np.flatnonzero(np.array([bool(YEAR.fullmatch(one)) for one in forms], np.bool_)[form])
    goes_on = among(years + 1, ",", ":") & (among(years - 1, "(") | np.isin(years + 2, years))
    years = years[among(years + 1, ")", "]", ";") | goes_on]
    others = np.flatnonzero(form[1:] == (forms.index("al") if "al" in forms else -1))
    others = others[among(others, "et")]
    stop = np.concatenate([years - among(years - 1, "(", ","), others])
    is_name = np.array([one[:1].isupper() and not one.isupper() for one in forms], np.bool_)
    joins = np.array([one in BETWEEN_NAMES for one in forms], np.bool_)
    first = stop.copy()
    for _ in range(LONGEST):
        before = form[first - 1]
        is_part = is_name[before] | (joins[before] & (first < stop))
        first -= is_part & (first > corpus.sentence_start[corpus.sentence[stop]])
    is_cited = (first < stop) & ~is_article[first - 1]
    tokens = first[is_cited, None] + np.arange(LONGEST)
    return np.concatenate([tokens[tokens < stop[is_cited, None]], years[is_cited[: len(years)]], others + 1])
