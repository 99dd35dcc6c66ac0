"""What differs between languages."""

import functools

import simplemma
import stopwordsiso

ENGLISH = """a an the this that these those of in on at to for from by with as and or but is are was were be been
it its they their we our not no which who can may has have had do does than into between such"""


@functools.cache
def function_words(language: str) -> frozenset[str]:
    return frozenset(ENGLISH.split() if language == "en" else stopwordsiso.stopwords(language))


@functools.cache
def word_key(form: str, language: str) -> str:
    word = form.lower().replace("’", "'").removesuffix("'s")
    if language == "en" and (not word.endswith("s") or form.isupper() or word in function_words("en")):
        return word
    return simplemma.lemmatize(word if language == "en" else form, language).lower()
