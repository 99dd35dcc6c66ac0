"""What a page carries beside its text: line numbers, page numbers and running heads."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ontoenrich.languages import any_word

PAGE_NUMBER = re.compile(
    rf"[-–\[ ]*((?:{any_word('page')}) )?(?<!\S\w)(#|\b[ivx]+)( ?(/|{any_word('page_of')}) ?#)?[-–\] ]*$"
)
PROOF_HEAD = re.compile(
    rf"(^|#, (x|#),? )({any_word('review_heads')})( # ({any_word('page_of')}) #)?$"
    rf"|^({any_word('proof_heads')})$"
)
NUMBERING_STEPS = (1, 5)


def without_digits(line: str) -> str:
    return re.sub(r"\d+", "#", " ".join(line.lower().split()))


def counting(numbers: Sequence[tuple[int, float]], line_height: float) -> list[int]:
    """Which of these numbers, each with its distance from the top, count the lines with a neighbor."""
    found = set()
    for at, ((number, top), (following, below)) in enumerate(pairwise(numbers)):
        step = following - number
        if step in NUMBERING_STEPS and 0.5 * step <= (below - top) / line_height <= 3 * step:
            found |= {at, at + 1}
    for at in range(len(numbers)):  # After a gap, such as a figure's.
        if any(
            other in found and numbers[at][0] - numbers[other][0] == at - other for other in (at - 1, at + 1)
        ):
            found.add(at)
    return sorted(found)
