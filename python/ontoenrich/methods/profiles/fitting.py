"""The non-negative least-squares fit of the weights, without the matrix that has a row for each pair."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack, solve_triangular
from scipy.optimize import nnls

Floats = NDArray[np.float64]

ROWS_AT_ONCE = 512
NEW_PROPERTIES_A_ROUND = 100
TOLERANCE = 1e-10


def fit_weights(profiles: Floats, steps: NDArray[np.uint8], distance_by_steps: Floats) -> Floats:
    """The k >= 0 that minimises the sum over all pairs of (d(x, y) - D_k(x, y))².

    The row of the pair (x, y) would be P(x) * (log P(x) - log P(y)). With the logarithms centred, the cross
    terms sum to zero over y, which leaves products of matrices that have one row for each concept.
    """
    logs = np.log(profiles)
    logs -= logs.mean(axis=0)
    logs[:, np.ptp(profiles, axis=0) == 0] = 0  # Not rounding noise, which scaling would blow up.
    own = profiles * logs
    gram = profiles.T @ profiles
    gram *= logs.T @ logs
    gram += len(profiles) * (own.T @ own)

    target = np.zeros(profiles.shape[1])
    for start in range(0, len(profiles), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        distances = distance_by_steps[steps[rows]]
        target += distances.sum(axis=1) @ own[rows] - (profiles[rows] * (distances @ logs)).sum(axis=0)
    return solve_normal_equations(gram, target)


def solve_normal_equations(gram: Floats, target: Floats) -> Floats:
    """Minimise |Ak - d| for k >= 0, given AᵀA and Aᵀd.

    Most weights end at zero, so each round solves only for those in use and those that would help most.
    """
    scale = np.sqrt(gram.diagonal())
    scale[scale == 0] = 1
    target = target / scale
    weights, slopes, gain = np.zeros(len(target)), target, 0.0
    while True:
        used = np.flatnonzero(weights)
        helpful = np.flatnonzero((weights == 0) & (slopes > TOLERANCE * np.abs(target).max()))
        if not len(helpful):
            break
        best = np.argsort(-slopes[helpful], kind="stable")[: max(NEW_PROPERTIES_A_ROUND, len(used))]
        chosen = np.concatenate((used, helpful[best]))
        rows = gram[chosen] / scale[chosen, None] / scale
        solution = _solve_exactly(rows[:, chosen], target[chosen])
        if (new_gain := solution @ target[chosen]) <= gain:
            break
        weights[chosen], slopes, gain = solution, target - solution @ rows, new_gain
    return np.asarray(weights / scale)


def _solve_exactly(gram: Floats, target: Floats) -> Floats:
    # Pivoting, as properties that are seen with the same concepts make the matrix singular.
    factor, pivots, rank, _ = lapack.dpstrf(gram)
    order = pivots - 1
    root = np.triu(factor[:rank])
    image = solve_triangular(root[:, :rank], target[order[:rank]], trans="T")
    solution = np.empty(len(target))
    solution[order] = nnls(root, image, maxiter=30 * len(target))[0]
    return solution
