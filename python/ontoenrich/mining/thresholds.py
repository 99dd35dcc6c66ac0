"""The minimum support, however a user writes it."""

import math
from fractions import Fraction

from ontoenrich.model.errors import OntoenrichError

MinSupport = int | float | str


def support_count(min_support: MinSupport, size: int) -> int:
    """A whole number counts sequences. A fraction or a percentage is a share of them, rounded up."""
    text = str(min_support).strip()
    if text.isdecimal() and int(text):
        return min(int(text), size + 1)
    try:
        # Through the shortest decimal form, so that 7% of 100 is 7 and not a hair more.
        share = Fraction(str(float(text.removesuffix("%")))) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = Fraction(0)
    if not 0 < share <= 1:
        raise OntoenrichError(
            f"the minimum support must be a count such as 5, or a share such as 0.01 or 1%, not {min_support}"
        )
    return max(1, math.ceil(share * size))
