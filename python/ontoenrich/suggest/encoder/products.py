"""Comparing many vectors with many others, in 8 bits: several times as fast, and right to about 0.001."""

import functools

import numpy as np
from numpy.typing import NDArray

from ontoenrich.ranking.similarity import Numbers, Scores, highest, paired_products
from ontoenrich.shards.threads import blocks, side_by_side
from ontoenrich.suggest.encoder.graph import WEIGHT_RANGE, product_graph, rounded, session_of

CELLS_AT_ONCE = 1 << 21
SPARE = 4  # Nearest targets that are measured again in full precision, beside those asked for.


class Targets:
    """The vectors that others are compared with."""

    def __init__(self, vectors: Scores) -> None:
        codes, self._steps = rounded(vectors, WEIGHT_RANGE)
        self._vectors, self._codes = vectors, np.ascontiguousarray(codes.T)

    def products(self, vectors: Scores) -> Scores:
        """A row for each of these, and a column for each target."""
        codes, steps = rounded(vectors, 127)
        feed = {"left": codes.view(np.uint8) ^ 128, "right": self._codes, "right steps": self._steps}
        products: Scores = _session().run(None, feed)[0]
        products *= steps[:, None]
        return products

    def nearest(self, vectors: Scores, count: int) -> tuple[Numbers, NDArray[np.float64]]:
        """For each vector, the targets with the highest positive products, then -1; and those, then 0."""
        nearest, products = np.zeros((len(vectors), count), np.intp), np.zeros((len(vectors), count))

        def search(rows: slice) -> None:
            near = highest(self.products(vectors[rows]), count + SPARE)
            own = np.repeat(np.arange(rows.start, rows.stop), count + SPARE)
            exact = paired_products(vectors, own, self._vectors, near.ravel()).reshape(near.shape)
            exact[near < 0] = 0
            best = highest(exact, count)
            nearest[rows] = np.where(best < 0, -1, np.take_along_axis(near, best, 1))
            products[rows] = np.take_along_axis(exact, best, 1)

        side_by_side(search, blocks(len(vectors), min(max(CELLS_AT_ONCE // len(self._steps), 64), 512)))
        return nearest, products * (nearest >= 0)


_session = functools.cache(lambda: session_of(product_graph()))
