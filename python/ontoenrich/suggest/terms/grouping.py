"""Bringing together the phrases that name one new term."""

from collections import defaultdict
from collections.abc import Set
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.arrays import Floats
from ontoenrich.suggest.terms.candidates import Candidates

GENERAL_WORD = 10  # Times as frequent as its supposed alias.


class Group(NamedTuple):
    """Rows of the candidates. `main` gives the label."""

    main: int
    variants: list[int]
    synonyms: list[int]
    abbreviations: list[int]


def new_groups(candidates: Candidates, scores: Floats, taken: Set[int]) -> list[Group]:
    """Best first, and none that the ontology has, that is `taken`, or that the curator decided on."""
    survey = candidates.survey
    grammar, aliases = survey.phrases.grammar, _aliases(candidates)
    signatures = {phrase: grammar.signature(survey.phrases.words[phrase]) for phrase in candidates.row}
    members: defaultdict[str, list[int]] = defaultdict(list)
    first_with_label: dict[str, str] = {}
    settled = set()
    for row in np.argsort(-scores, kind="stable").tolist():
        phrase = int(candidates.phrase[row])
        full = survey.abbreviated.get(phrase, -1)
        full = full if full in candidates.row else phrase
        term = first_with_label.setdefault(
            candidates.labels[row].lower(), signatures[aliases.get(full, full)]
        )
        is_old = candidates.is_old[row] or phrase in taken
        if survey.verdict[phrase] or (is_old and full == phrase):
            settled.add(term)
        elif not is_old:  # The same letters may abbreviate an old concept and a new term.
            members[term].append(row)

    def fitness(row: int) -> tuple[bool, bool, int]:
        phrase = candidates.phrase[row]
        return phrase in survey.abbreviated, survey.signals["linker"][phrase], -survey.phrases.count[phrase]

    groups = []
    for term, rows in members.items():
        main, *others = sorted(rows, key=fitness)
        if term not in settled and candidates.is_usable[main]:
            short = [row for row in others if candidates.phrase[row] in survey.abbreviated]
            own = signatures[candidates.phrase[main]]
            same = [row for row in others if row not in short and signatures[candidates.phrase[row]] == own]
            groups.append(Group(main, same, [row for row in others if row not in short + same], short))
    return groups


def _aliases(candidates: Candidates) -> dict[int, int]:
    """The phrase that each alias is given for, where both are new and their meanings bear the text out."""
    survey, meanings = candidates.survey, candidates.meanings
    aliases: dict[int, int] = {}
    for name, other in survey.apposed[survey.is_alias].tolist():
        rows = [candidates.row.get(name, -1), candidates.row.get(other, -1)]
        if min(rows) < 0 or name in aliases or candidates.is_old[rows].any():
            continue
        # "The largest moons, also called ...": a word used everywhere is not what is being renamed.
        counts = survey.phrases.count[[name, other]]
        general = survey.phrases.length[name] == 1 and counts[0] > GENERAL_WORD * counts[1]
        if (
            not general
            and meanings.vectors[rows[0]] @ meanings.vectors[rows[1]] > meanings.similarity[rows, -1].min()
        ):
            aliases[other] = name
    return aliases
