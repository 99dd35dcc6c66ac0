"""Whether a text is in the script of a language, as far as Latin letters and others go."""

import functools
import re

# A lone Greek letter is at home in any term, as in "β-catenin".
_OTHER_SCRIPT = re.compile(r"[Α-ώ]{4}|(?=[^\W\d_])[\u0400-\u1cff\u3040-\ud7ff]")


def is_written_in(text: str, language: str) -> bool:
    if _OTHER_SCRIPT.search(text):
        return not _is_latin(language)
    return _is_latin(language) or not re.search("[a-z]{4}", text)


@functools.cache
def _is_latin(language: str) -> bool:
    import langcodes

    return not langcodes.tag_is_valid(language) or langcodes.get(language).maximize().script == "Latn"
