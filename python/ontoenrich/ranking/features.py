"""Features are columns with names. A table of weights must name the same ones."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

Features = dict[str, NDArray[Any]]
Floats = NDArray[np.float64]


class FeatureMismatch(LookupError):
    """The code and a table of weights disagree: a name is misspelt, or the table must be fitted again."""


def require(table: str, names: Collection[str], among: Collection[str], lacking: str) -> None:
    if missing := [name for name in names if name not in among]:
        raise FeatureMismatch(f"{table}: no {lacking} for {', '.join(map(repr, missing))}")


def standardised(values: Floats) -> Floats:
    """Z-scores, which are comparable between encoders whose similarities have different ranges."""
    if not values.size:
        return values
    return np.asarray((values - values.mean()) / (values.std() + 1e-3)).round(3)
