"""Whether a text is in the script of a language."""

import functools
import re


def is_written_in(text: str, language: str) -> bool:
    """Latin letters and a lone Greek one are at home in any language's terms, as in "β-catenin"."""
    return text.isascii() or not _foreign_word(language).search(text)


@functools.cache
def _foreign_word(language: str) -> re.Pattern[str]:
    import langcodes
    import regex

    script = langcodes.tag_is_valid(language) and langcodes.get(language).maximize().script
    try:
        word = (
            rf"(?![\p{{Latin}}\p{{Common}}\p{{Script={script}}}])(?:\p{{Greek}}{{4}}|(?!\p{{Greek}})\p{{L}})"
        )
        return regex.compile(word)  # type: ignore[no-any-return]
    except regex.error:  # A mixture of scripts, such as that of Japanese.
        return re.compile("(?!)")
