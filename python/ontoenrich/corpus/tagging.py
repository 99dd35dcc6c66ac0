"""Parts of speech: the likeliest path through each sentence, found for all sentences at once."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Ints, Mask, Tag
from ontoenrich.corpus.vocabulary import CHOICES, READING, Shape, Shapes, Vocabulary, has
from ontoenrich.languages.base import Language

States = NDArray[np.uint8]
Scores = NDArray[np.float32]
VERB_BONUS = 4.5


def tag_tokens(
    vocabulary: Vocabulary,
    readings: NDArray[np.void],
    reading: Ints,
    shapes: Shapes,
    glued: Mask,
    starts: Ints,
) -> NDArray[np.uint8]:
    """`reading` picks one of `readings` for each token."""
    language = vocabulary.language
    tag_of = np.array(list(language.tag_model.tags.values()), np.uint8)

    # To the tag model, "blood-cell" is one word, its last part, and "cell's" is two.
    modifies = np.append(glued[1:], False)
    steps = np.where(modifies, 0, 1 + has(shapes, Shape.POSSESSIVE))
    step = np.concatenate([[0], np.cumsum(steps)])
    path = np.repeat(reading, steps)
    governed = 1 + np.flatnonzero(has(shapes[:-1], Shape.TAKES_PREPOSITION) & has(shapes[1:], Shape.TO))
    for state, places in (
        (language.possessive, step[:-1][steps == 2] + 1),
        (language.preposition, step[governed[~modifies[governed]]]),
    ):
        if state:
            path[places] = len(readings)
            readings = np.append(readings, np.frombuffer(vocabulary.reading({state: 0}), READING))
    states = best_states(
        language.tag_model.transition, readings["state"], readings["score"], path, step[starts]
    )
    is_statement = has(shapes[starts[1:] - 1], Shape.STOP)
    _find_missing_verbs(language, states, readings, path, step[starts], is_statement)
    tags = tag_of[states[step[:-1]]]

    choices = tag_of[readings["state"][reading[modifies]]]
    first_not_verb = np.argmax(choices != Tag.VERB, axis=1)
    tags[modifies] = choices[np.arange(len(choices)), first_not_verb]
    if language.ends_nouns_in_particles:
        tags[glued & ~modifies & has(shapes, Shape.FUNCTION)] = Tag.NOUN
    tags[has(shapes, Shape.NO_WORD)] = Tag.OTHER
    return np.asarray(tags)


def _find_missing_verbs(
    language: Language,
    states: States,
    readings: NDArray[np.void],
    path: Ints,
    starts: Ints,
    is_statement: Mask,
) -> None:
    """Tag verbless sentences again: to a trigram model, "the heart pumps blood." is one compound."""
    is_finite = np.array([state in language.finite_states for state in language.tag_model.tags])
    lengths = np.diff(starts)
    verbless = is_statement & (lengths > 3) & ~np.logical_or.reduceat(is_finite[states], starts[:-1])
    if not (language.finite_states and verbless.any()):
        return
    places = np.flatnonzero(np.repeat(verbless, lengths))
    starts = np.cumsum(np.insert(lengths[verbless], 0, 0))
    again = readings[path[places]]
    bonus = is_finite[again["state"]] * np.float32(VERB_BONUS)
    bonus[starts[:-1]] = bonus[starts[1:] - 2] = (
        0  # A caption starts and ends with a noun more often than not.
    )
    choices = (again["state"], again["score"] + bonus)
    states[places] = best_states(
        language.tag_model.transition, *choices, np.arange(len(places), dtype=np.int32), starts
    )


def best_states(transition: Scores, states: States, scores: Scores, path: Ints, starts: Ints) -> States:
    """The Viterbi algorithm for trigrams. `states` and `scores` have a row for each value in `path`.

    Sentences are sorted longest first, so that those still running at a position are always a prefix.
    """
    lengths = np.diff(starts)
    order = np.argsort(-lengths, kind="stable")
    firsts = starts[:-1][order]
    running = np.searchsorted(-lengths[order], -np.arange(lengths.max() + 1), side="left").tolist()
    size, flat = len(transition), transition.ravel()
    state_rows, score_rows = states.T.astype(np.intp, order="C"), np.ascontiguousarray(scores.T)

    older = last = np.zeros((CHOICES, len(firsts)), np.intp)
    best = np.zeros((CHOICES, CHOICES, len(firsts)), np.float32)  # By the choices at the last two positions.
    trail = []
    for position, count in enumerate(running[:-1]):
        here = path[firsts[:count] + position]
        current = state_rows.take(here, axis=1)
        context = (older[:, None, :count] * size + last[None, :, :count]) * size
        before = best[:, :, :count]
        paths = flat.take(context[:, :, None] + current, mode="clip")
        paths += before[:, :, None]
        best = paths.max(axis=0) + score_rows.take(here, axis=1)
        trail.append((context, before, current, best))
        older, last = last[:, :count], current

    result = np.empty(len(path), np.uint8)
    previous, chosen = np.zeros((2, len(firsts)), np.intp)
    for position in reversed(range(len(trail))):
        context, before, current, best = trail[position]
        count, going_on = running[position], running[position + 1]
        if going_on < count:
            last = context[0, :, going_on:] // size % size
            closing = best[:, :, going_on:] + transition[last[:, None], current[None, :, going_on:], 0]
            ending = closing.reshape(CHOICES * CHOICES, -1).argmax(axis=0)
            previous[going_on:count], chosen[going_on:count] = divmod(ending, CHOICES)
        sentence, middle = np.arange(count), previous[:count].copy()
        state = current[chosen[:count], sentence]
        result[firsts[:count] + position] = state
        ways = before[:, middle, sentence] + flat.take(context[:, middle, sentence] + state)
        previous[:count], chosen[:count] = ways.argmax(axis=0), middle
    return result
