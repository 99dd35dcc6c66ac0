"""The sentence that best says what each term is."""

from ontoenrich.model.derived import once
from ontoenrich.model.suggestions import Definition, NewDefinition
from ontoenrich.suggest.parsing.definitions import Defining
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.stated import stated


def find_definitions(reading: Reading) -> dict[int, Definition]:
    """The best definition of each term that has one, by term number."""
    return {term: _quoted(reading, best) for term, best in _best(reading).items()}


def find_new_definitions(reading: Reading) -> list[NewDefinition]:
    """Definitions for the concepts that have none in the language of the corpus, best first."""
    concepts, language = reading.ontology.current, reading.corpus.language
    found = []
    for term, best in sorted(_best(reading).items(), key=lambda item: -item[1].confidence):
        if term < len(concepts) and not concepts[term].definition(language):
            definition = _quoted(reading, best)
            found.append(
                NewDefinition(
                    iri=concepts[term].iri,
                    label=reading.terms[term].label,
                    definition=definition,
                    confidence=round(best.confidence, 3),
                    reason=f"the sentence {best.reason}",
                    language=language,
                    documents=1,
                    evidence=[reading.corpus.evidence(best.sentence, [best.term_span])],
                )
            )
    return found


def _quoted(reading: Reading, best: Defining) -> Definition:
    text = " ".join(reading.corpus.text(*best.quote).split())
    return Definition(text, reading.corpus.evidence(best.sentence, [best.term_span]))


@once
def _best(reading: Reading) -> dict[int, Defining]:
    best: dict[int, Defining] = {}
    for one in stated(reading).statements.definitions:
        if one.term not in best or one.confidence > best[one.term].confidence:
            best[one.term] = one
    return dict(sorted(best.items()))
