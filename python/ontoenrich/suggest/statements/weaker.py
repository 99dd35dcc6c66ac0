"""SPONTEX's rules from word order alone, for the concepts that no parsed clause relates."""

from collections import Counter
from collections.abc import Sequence

from ontoenrich.methods.spontex.clause_rules import weaker_rules
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import WEAKER_RULE, Relation
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.properties import Properties
from ontoenrich.suggest.statements.relations import LEAST_FOR_FIRST, OpenPairs

LEAST_CONFIDENCE = 0.25
PER_CONCEPT = 2


def find_weaker_rules(
    reading: Reading, stated: Sequence[Relation], decisions: Sequence[Decision] = ()
) -> list[Relation]:
    """Best first, flagged, and none surer than a stated rule."""
    language = reading.corpus.language
    pairs = OpenPairs(Properties(reading.ontology, language), decisions, language)
    related = {end.iri for rule in stated for end in (rule.subject, rule.object)}
    found, shown = [], Counter[str]()
    for rule in weaker_rules(reading.corpus, reading.terms, reading.termhood.tolist(), reading.mentions):
        lacking = [end.iri for end in (rule.subject, rule.object) if end.iri and end.iri not in related]
        is_wanted = rule.confidence >= LEAST_CONFIDENCE and any(shown[iri] < PER_CONCEPT for iri in lacking)
        if is_wanted and pairs.take(rule.subject, rule.object):
            shown.update(lacking)
            rule.confidence = min(rule.confidence, LEAST_FOR_FIRST)
            rule.flags.append(WEAKER_RULE)
            found.append(rule)
    return found
