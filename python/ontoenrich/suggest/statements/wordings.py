"""How this corpus words the ontology's own links, learned from them by distant supervision."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from ontoenrich.suggest.parsing.clauses import Clause
from ontoenrich.suggest.parsing.predicates import Predicate
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.properties import Properties
from ontoenrich.suggest.statements.stated import stated

VERBLESS = "no verb", "possession"
MOST_KINDS, LEAST_TRUST = 2, 0.8
SETTING_SHARE, FEWEST_SETTINGS = 0.05, 5  # Of the attached pairs, for a concept that is only their setting.
FEWEST_LINKS = 3
LEAST_PRECISION = 0.15  # The share of a wording's pairs of concepts that the property already links.
UNSEEN_PAIRS = 2  # Added to those pairs, so that a share of very few stays small.


class Wording(NamedTuple):
    """The `text` between two terms means `property`, from the second to the first if `inverse`."""

    text: str
    property: str
    inverse: bool
    links: int
    precision: float


def with_wordings(reading: Reading, properties: Properties) -> tuple[list[Clause], dict[Clause, Wording]]:
    """The clauses, those that use a learned wording restated with its property, and the wording of each."""
    found = clauses(reading).found
    if not properties.named_links:
        return found, {}
    attached = _without_settings(stated(reading).statements.attachments)
    learned = _learned(reading, properties, [*found, *attached])
    restated, wording_of = [], {}
    for at, clause in enumerate([*found, *attached]):
        wording = learned.get(clause.predicate.label)
        if wording and (link := _restated(reading, properties, clause, wording)):
            restated.append(link)
            wording_of[link] = wording
        elif at < len(found):
            restated.append(clause)
    return restated, wording_of


def _without_settings(attached: list[Clause]) -> list[Clause]:
    """Drop the pairs whose object is only the corpus's setting, as in "... in the embryo"."""
    before = Counter(target for _, target in {(clause.subject, clause.object) for clause in attached})
    most = max(FEWEST_SETTINGS, SETTING_SHARE * before.total())
    return [clause for clause in attached if before[clause.object] <= most]


def _learned(reading: Reading, properties: Properties, said: list[Clause]) -> dict[str, Wording]:
    concepts = reading.ontology.current
    linking = cache(lambda one, other: properties.linking(concepts[one].iri, concepts[other].iri))
    pairs: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for clause in said:
        if max(clause.subject, clause.object) < len(concepts):
            pairs[clause.predicate.label].add((clause.subject, clause.object))
    learned = {}
    for text, joined in pairs.items():
        senses = Counter((iri, False) for one, other in joined for iri in linking(one, other))
        senses.update((iri, True) for one, other in joined for iri in linking(other, one))
        if senses:
            sense = max(sorted(senses), key=senses.__getitem__)
            precision = senses[sense] / (len(joined) + UNSEEN_PAIRS)
            if senses[sense] >= FEWEST_LINKS and precision >= LEAST_PRECISION:
                learned[text] = Wording(text, *sense, senses[sense], precision)
    return learned


def _restated(reading: Reading, properties: Properties, clause: Clause, wording: Wording) -> Clause | None:
    if wording.inverse:
        clause = clause._replace(subject=clause.object, object=clause.subject, marks=clause.marks[::-1])
    ends, meant = clauses(reading).ends, reading.ontology.properties[wording.property]
    subject, target = ends[clause.subject], ends[clause.object]
    # "The epithelium of the lung" does not make every epithelium a part of it.
    is_broad = len(reading.ontology.children.get(subject.iri or "", ())) > MOST_KINDS
    if not clause.doubts.isdisjoint(VERBLESS) and (is_broad or clause.trust < LEAST_TRUST):
        return None
    if not (properties.allows(meant, subject, target) and properties.are_usual(meant.iri, subject, target)):
        return None
    label = meant.label(reading.corpus.language)
    return clause._replace(predicate=Predicate(label, True, property=meant.iri, precision=wording.precision))
