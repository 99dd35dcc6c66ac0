"""The non-negative least-squares fit of the weights, without the matrix that has a row for each pair."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack, solve_triangular
from scipy.optimize import nnls

from ontoenrich.methods.profiles.collocations import Indices

Floats = NDArray[np.float64]

ROWS_AT_ONCE = 512
NEW_PROPERTIES_A_ROUND = 300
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
    """Minimise |Ak - d| for k >= 0, given AᵀA, which is overwritten, and Aᵀd.

    Each round solves for the properties in use and those that would help most. It ends when no other would
    help, which is the condition for the optimum.
    """
    scale = np.sqrt(gram.diagonal())
    scale[scale == 0] = 1
    gram /= scale
    gram /= scale[:, None]
    target = target / scale
    weights = np.zeros(len(target))
    while True:
        used, slopes = np.flatnonzero(weights), target - gram @ weights
        helpful = np.flatnonzero((weights == 0) & (slopes > TOLERANCE * np.abs(target).max()))
        if not len(helpful):
            break
        best = np.argsort(-slopes[helpful], kind="stable")[:NEW_PROPERTIES_A_ROUND]
        chosen = np.concatenate((used, helpful[best]))
        # At a least-squares solution, k · Aᵀd is the part of the squared distances that k explains.
        trials = (solve(gram, target, chosen) for solve in (_dropping_negatives, _exactly))
        better = next((trial for trial in trials if trial @ target > weights @ target), None)
        if better is None:
            break
        weights = better
    return np.asarray(weights / scale)


def _dropping_negatives(gram: Floats, target: Floats, chosen: Indices) -> Floats:
    """Quick, and nearly always an improvement."""
    weights = np.zeros(len(target))
    while len(chosen):
        chosen, root, image = _factor(gram, target, chosen)
        solution = solve_triangular(root[:, : len(image)], image, check_finite=False)
        chosen = chosen[: len(image)][solution > 0]
        if len(chosen) == len(solution):
            weights[chosen] = solution
            break
    return weights


def _exactly(gram: Floats, target: Floats, chosen: Indices) -> Floats:
    chosen, root, image = _factor(gram, target, chosen)
    weights = np.zeros(len(target))
    weights[chosen] = nnls(np.triu(root), image, maxiter=30 * len(chosen))[0]
    return weights


def _factor(gram: Floats, target: Floats, chosen: Indices) -> tuple[Indices, Floats, Floats]:
    """A small triangular system with the same solutions, and its properties, the independent ones first."""
    factor, pivots, rank, _ = lapack.dpstrf(gram[chosen][:, chosen].T, overwrite_a=True)
    chosen = chosen[pivots - 1]
    image = solve_triangular(factor[:rank, :rank], target[chosen[:rank]], trans="T", check_finite=False)
    return chosen, factor[:rank], image
