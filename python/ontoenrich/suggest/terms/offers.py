"""New concepts and individuals: the best candidates, with the variants of each term brought together."""

from collections import defaultdict
from collections.abc import Set

import numpy as np

from ontoenrich.model.suggestions import NewConcept, plain
from ontoenrich.suggest.terms import proper
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.learning import prior_scores, probability
from ontoenrich.suggest.terms.phrases import Floats

INDIVIDUALS_SHARE = 0.2
# Looking like one of the ontology's names is not all: a curator also wants a term that the documents bear out.
WORTH = {"bias": 1.0, "spread": 0.3, "one unit": -0.5, "vague": -1.5, "empty head": -1.5}
REASONS = {
    "named": "introduced as a term",
    "defined": "defined in the text",
    "abbreviated": "given an abbreviation",
    "heading": "used as a heading",
    "beside concept": "listed beside existing concepts",
    "ends in concept": "contains an existing concept's name",
}


def new_terms(
    candidates: Candidates, taken: Set[int], limit: int
) -> tuple[list[NewConcept], list[NewConcept]]:
    """The concepts and the individuals. The phrases `taken` are other names of existing concepts."""
    individual = proper.individuals(candidates)
    worth = candidates.scores + prior_scores(candidates.examples.signals, WORTH)
    scores = np.where(individual, proper.individual_scores(candidates), worth)
    lists: dict[bool, list[NewConcept]] = {False: [], True: []}
    room = {False: limit, True: int(limit * INDIVIDUALS_SHARE)}
    for rows in _groups(candidates, scores, taken):
        kind = bool(individual[rows[0]])
        if len(lists[kind]) < room[kind]:
            lists[kind].append(_suggestion(candidates, rows, float(probability(scores[rows].max())), kind))
    return lists[False], lists[True]


def _groups(candidates: Candidates, scores: Floats, taken: Set[int]) -> list[list[int]]:
    """The rows of each new term, best term first. A term's first row gives its label."""
    survey = candidates.survey
    phrases, lexicon = survey.phrases, survey.lexicon
    aliases = {}
    for one, (name, other) in zip(survey.appositions, survey.apposed, strict=True):
        if one.kind == "alias" and name in candidates.row and other in candidates.row and name not in aliases:
            aliases[other] = name
    groups: defaultdict[str, list[int]] = defaultdict(list)
    settled = set()
    for row in np.argsort(-scores, kind="stable").tolist():
        phrase = int(candidates.phrase[row])
        full = survey.abbreviated.get(phrase, -1)
        full = full if full in candidates.row else phrase
        full = aliases.get(full, full)
        signature = _signature(phrases.words[full], candidates)
        groups[signature].append(row)
        is_old = survey.concept[phrase] >= 0 or phrase in taken or phrases.keys[phrase] in lexicon.other_keys
        # One abbreviation may stand for an existing concept here and for a new term there.
        if survey.verdict[phrase] or (is_old and (phrase not in survey.abbreviated or phrase in taken)):
            settled.add(signature)

    def fitness(row: int) -> tuple[bool, bool, float]:
        phrase = candidates.phrase[row]
        return phrase in survey.abbreviated, survey.signals["linker"][phrase], -phrases.count[phrase]

    wanted = [rows for signature, rows in groups.items() if signature not in settled]
    wanted = [[row for row in rows if candidates.concept[row] < 0] for rows in wanted]
    return [sorted(rows, key=fitness) for rows in wanted if rows]


def _signature(words: list[str], candidates: Candidates) -> str:
    """The same for "brain stem", "brainstem" and "stem of the brain"."""
    grammar = candidates.survey.phrases.grammar
    at = next((at for at, word in enumerate(words) if word in grammar.linkers), 0)
    if not grammar.head_first:
        words = words[at:] + words[:at]
    return "".join(
        word for word in words if not at or (word not in grammar.linkers and word not in grammar.articles)
    )


def _suggestion(candidates: Candidates, rows: list[int], confidence: float, individual: bool) -> NewConcept:
    survey = candidates.survey
    main, *others = candidates.phrase[rows].tolist()
    label = candidates.labels[rows[0]]
    short = [phrase for phrase in others if phrase in survey.abbreviated]
    count = int(survey.phrases.count[[main, *others]].sum())
    documents = survey.quotations.documents(main, *others)
    return NewConcept(
        label=label,
        individual=individual,
        confidence=round(confidence, 3),
        reason=_reason(candidates, rows[0], count, documents, individual),
        language=survey.corpus.language,
        documents=documents,
        measures={"occurrences": count, "similarity": float(candidates.meanings.similarity[rows[0], 0])},
        variants=[text for text in survey.labeller.variants(main) if plain(text) != plain(label)],
        synonyms=[candidates.labels[candidates.row[phrase]] for phrase in others if phrase not in short],
        abbreviations=[survey.labeller.abbreviation(phrase) for phrase in short],
        evidence=survey.quotations.of(main),
    )


def _reason(candidates: Candidates, row: int, count: int, documents: int, individual: bool) -> str:
    signals = candidates.examples.signals
    parts = ["a proper name"] if individual else []
    parts += [words for name, words in REASONS.items() if signals[name][row] > 0][:2]
    if not parts and signals["nearest name"][row] > 0:
        parts.append(f"close to “{candidates.survey.lexicon.texts[candidates.meanings.nearest[row, 0]]}”")
    uses = "used once" if count == 1 else f"used {count:,} times"
    return "; ".join([*parts, uses + (f" in {documents:,} documents" if documents > 1 else "")])
