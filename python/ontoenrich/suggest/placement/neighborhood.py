"""From a signal's score for every concept to what it says about one candidate parent and its family."""

import numpy as np

from ontoenrich.compiling.kernels import helper, kernel
from ontoenrich.ranking.similarity import Numbers, Scores
from ontoenrich.suggest.placement.taxonomy import Edges

ABSENT = np.float32(-9)  # The score of a concept that is held out.
NEAREST = 24
GRANDPARENT_SHARE = 0.2
SHARPNESS = 6  # The power of a score in a sharp vote.
VIEWS = (
    "own",
    "own rank",
    "best child",
    "best child's gap",
    "three best children",
    "mean child",
    "best parent",
    "votes",
    "sharp votes",
    "grandchild votes",
    "sibling votes",
)


@kernel
def nominate(nearest: Numbers, parents: Edges, own: float, upward: float, support: Scores) -> None:
    """Add support for the nearest concepts as parents, and for their parents and grandparents."""
    starts, targets = parents
    for query in range(len(nearest)):
        for rank in range(nearest.shape[1]):
            concept = nearest[query, rank]
            if concept < 0:
                break
            support[query, concept] += own / (rank + 2)
            for edge in range(starts[concept], starts[concept + 1]):
                parent = targets[edge]
                support[query, parent] += upward / (rank + 3)
                for above in range(starts[parent], starts[parent + 1]):
                    support[query, targets[above]] += GRANDPARENT_SHARE * upward / (rank + 3)


@helper
def _vote(scores: Scores, nearest: Numbers, parents: Edges, tally: Scores, keep: float) -> None:
    """Tally by concept: its rank, and its children's and grandchildren's votes. `keep` 0 wipes them."""
    starts, targets = parents
    for rank in range(len(nearest)):
        concept = nearest[rank]
        if concept < 0:
            break
        vote, sharp = 1 / (rank + 3), (scores[concept] / scores[nearest[0]]) ** SHARPNESS
        tally[concept, 0] = keep / (rank + 1)
        for edge in range(starts[concept], starts[concept + 1]):
            parent = targets[edge]
            tally[parent, 1] = keep * (tally[parent, 1] + vote)
            tally[parent, 2] = keep * (tally[parent, 2] + sharp)
            for above in range(starts[parent], starts[parent + 1]):
                tally[targets[above], 3] = keep * (tally[targets[above], 3] + vote)


def describe(
    scores: Scores, nearest: Numbers, candidates: Numbers, parents: Edges, children: Edges, views: Scores
) -> None:
    """Fill in the VIEWS of one signal, for each query and each of its candidates. They start as 0."""
    _describe(
        scores, nearest, candidates, parents, children, np.zeros((scores.shape[1], 4), np.float32), views
    )


@kernel
def _describe(
    scores: Scores,
    nearest: Numbers,
    candidates: Numbers,
    parents: Edges,
    children: Edges,
    tally: Scores,
    views: Scores,
) -> None:
    for query in range(len(scores)):
        if nearest[query, 0] < 0:
            continue
        row = scores[query]
        _vote(row, nearest[query], parents, tally, 1.0)
        for slot in range(candidates.shape[1]):
            concept = candidates[query, slot]
            if concept < 0:
                break
            first = second = third = total = above = siblings = np.float32(0)
            count = 0
            for edge in range(np.uint64(children.starts[concept]), np.uint64(children.starts[concept + 1])):
                score = row[np.uint64(children.targets[edge])]
                if score > ABSENT:
                    count, total = count + 1, total + score
                    if score > third:
                        third, second, first = (
                            min(second, score),
                            max(second, min(first, score)),
                            max(first, score),
                        )
            for edge in range(np.uint64(parents.starts[concept]), np.uint64(parents.starts[concept + 1])):
                above = max(above, row[parents.targets[edge]])
                siblings = max(siblings, tally[parents.targets[edge], 1])
            view, sharp, of_grandchildren = views[query, slot], tally[concept, 2], tally[concept, 3]
            view[0], view[1] = row[concept], tally[concept, 0]
            view[2], view[3] = first, row[nearest[query, 0]] - first
            view[4], view[5] = (first + second + third) / max(min(count, 3), 1), total / max(count, 1)
            view[6], view[7], view[10] = above, tally[concept, 1], siblings
            if sharp:
                view[8] = np.log1p(sharp)
            if of_grandchildren:
                view[9] = np.log1p(of_grandchildren)
        _vote(row, nearest[query], parents, tally, 0.0)
