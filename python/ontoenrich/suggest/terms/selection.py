"""New concepts and individuals: the best candidates, with the variants of each term brought together."""

from collections.abc import Mapping

import numpy as np

from ontoenrich.model.suggestions import NewConcept, plain
from ontoenrich.ranking.features import Floats
from ontoenrich.ranking.logistic import probability
from ontoenrich.ranking.similarity import Numbers
from ontoenrich.suggest.terms import proper
from ontoenrich.suggest.terms.candidates import Candidates, least_confidence
from ontoenrich.suggest.terms.flaws import add_doubt, doubts
from ontoenrich.suggest.terms.grouping import Group, new_groups

INDIVIDUALS_SHARE = 0.2
LIKELY = 1000  # Whatever the limit: asking for more terms must not change what kind each is.
RESERVE = 200
SAME_FROM, SURELY_A_SYNONYM = 0.5, 0.7
VETO, VETO_FROM = 0.5, -2  # How far a curator's log-odds count in picking a term, and below which value.
REASONS = {
    "named": "introduced as a term",
    "defined": "defined in the text",
    "abbreviated": "given an abbreviation",
    "heading": "used as a heading",
    "beside concept": "listed beside existing concepts",
    "ends in concept": "contains an existing concept's name",
}


def new_terms(
    candidates: Candidates, synonyms: Mapping[int, float], duplicates: tuple[Numbers, Floats], limit: int
) -> tuple[list[NewConcept], list[NewConcept], list[NewConcept]]:
    """The concepts, those in reserve, and the individuals. `synonyms` are offered phrases, with confidences.

    Likeness to the ontology's names picks the concepts, and the chance that a curator takes one orders them.
    """
    scores = (
        candidates.omissions + candidates.preference - VETO * np.logaddexp(0, VETO_FROM - candidates.odds)
    )
    taken = {phrase for phrase, confidence in synonyms.items() if confidence >= SURELY_A_SYNONYM}
    groups = new_groups(candidates, scores, taken)
    likely = np.zeros(len(scores), np.bool_)
    likely[[group.main for group in groups[:LIKELY]]] = True
    individual = proper.individuals(candidates, likely)
    as_individual = probability(
        proper.individual_odds(candidates.survey)[candidates.phrase] + candidates.preference
    )
    confidences = np.where(individual, as_individual, probability(candidates.odds))
    twin, is_duplicate = duplicates
    flawed = doubts(candidates)
    confidences *= 1 - is_duplicate
    least = least_confidence(candidates.survey)

    def offered(chosen: list[Group]) -> list[NewConcept]:
        terms = []
        for group in sorted(chosen, key=lambda group: -confidences[group.main]):
            row = group.main
            terms.append(_suggestion(candidates, group, float(confidences[row]), bool(individual[row])))
            if individual[row]:
                continue
            add_doubt(terms[-1], flawed[row])
            if is_duplicate[row] >= SAME_FROM and candidates.phrase[row] in synonyms:
                add_doubt(terms[-1], is_duplicate[row])
            elif is_duplicate[row] >= SAME_FROM:
                candidates.survey.lexicon.mark_same(terms[-1], int(twin[row]), float(is_duplicate[row]))
        return terms

    names = [group for group in groups if individual[group.main] and confidences[group.main] >= least / 3]
    names.sort(key=lambda group: -confidences[group.main])
    classes = [group for group in groups if not individual[group.main]]
    # While there is room, a term that the text defines is worth a look, however unlike the ontology's names.
    is_likely, is_defined = confidences >= least, candidates.examples.features["defined"] > 0
    hopeful = [group for group in classes if is_likely[group.main]]
    hopeful += [group for group in classes if is_defined[group.main] and not is_likely[group.main]]
    del hopeful[limit:]
    listed = {group.main for group in hopeful}
    reserve = [group for group in classes if group.main not in listed][:RESERVE]
    return offered(hopeful), offered(reserve), offered(names[: int(limit * INDIVIDUALS_SHARE)])


def _suggestion(candidates: Candidates, group: Group, confidence: float, individual: bool) -> NewConcept:
    survey, labels = candidates.survey, candidates.labels
    phrases = candidates.phrase[[group.main, *group.variants, *group.synonyms, *group.abbreviations]].tolist()
    count, documents = survey.quotations.occurrences(*phrases), survey.quotations.documents(*phrases)
    spellings = [
        text for phrase in phrases[: 1 + len(group.variants)] for text in survey.labeller.variants(phrase)
    ]
    measures = {
        "occurrences": count,
        "similarity": float(candidates.meanings.similarity[group.main, 0]),
        "resemblance": round(float(candidates.resemblance[group.main]), 2),
        "likeness": round(float(candidates.signals["likeness"][group.main]), 2),
    }
    if preferred := round(float(candidates.preferred[group.main]), 2):
        measures["preferred"] = preferred
    return NewConcept(
        label=labels[group.main],
        individual=individual,
        confidence=round(confidence, 3),
        reason=_reason(candidates, group.main, count, documents, individual),
        language=survey.corpus.language,
        documents=documents,
        measures=measures,
        variants=[text for text in spellings if plain(text) != plain(labels[group.main])],
        synonyms=[labels[row] for row in group.synonyms],
        abbreviations=[survey.labeller.abbreviation(candidates.phrase[row]) for row in group.abbreviations],
        evidence=survey.quotations.of(phrases[0]),
    )


def _reason(candidates: Candidates, row: int, count: int, documents: int, individual: bool) -> str:
    signals, lexicon = candidates.examples.features, candidates.survey.lexicon
    parts = ["a proper name"] if individual else []
    names = lexicon.by_key.get(candidates.survey.phrases.keys[candidates.phrase[row]], ())
    narrower = [lexicon.label(lexicon.concept[name]) for name in names if lexicon.kinds[name] == "broad"]
    parts += [f"so far only a broad synonym of “{label}”" for label in narrower[:1]]
    parts += [words for name, words in REASONS.items() if signals[name][row] > 0][:2]
    if not parts and signals["nearest name"][row] > 0:
        parts.append(f"close to “{lexicon.texts[candidates.meanings.nearest[row, 0]]}”")
    uses = "used once" if count == 1 else f"used {count:,} times"
    return "; ".join([*parts, uses + (f" in {documents:,} documents" if documents > 1 else "")])
