"""The terms and synonyms that an ontology lacks."""

from collections.abc import Sequence
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.model.decisions import Decision
from ontoenrich.model.progress import progress
from ontoenrich.model.suggestions import NewConcept, Synonym
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.synonyms.offer import as_synonym
from ontoenrich.suggest.synonyms.offers import synonym_offers
from ontoenrich.suggest.synonyms.ranking import Ranking, decided_pairs, reworded_phrases
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.offers import new_terms
from ontoenrich.suggest.terms.proper import prominent_names
from ontoenrich.suggest.terms.recognition import reading_of
from ontoenrich.suggest.terms.survey import Survey

FEWEST_SYNONYMS = 300
SURELY_A_SYNONYM = 0.7


@dataclass
class Discovery:
    """Lists are best first. The reading's new terms are the concepts and then the individuals."""

    concepts: list[NewConcept]
    individuals: list[NewConcept]
    synonyms: list[Synonym]
    reading: Reading


def discover(
    ontology: Ontology,
    corpus: Corpus,
    encoder: Encoder,
    decisions: Sequence[Decision] = (),
    limit: int = 1000,
) -> Discovery:
    progress("Finding terms")
    # Sums in floating point depend on how they are split between threads, and near ties would then swap.
    with threadpool_limits(1, "blas"):
        survey = Survey(Lexicon(ontology, corpus.language), corpus, decisions)
        if not survey.phrases or not survey.lexicon:
            return Discovery([], [], [], reading_of(ontology, corpus, survey.known, []))
        concepts, individuals, synonyms = suggestions(rank(survey, encoder, decisions, limit), limit)
    reading = reading_of(ontology, corpus, survey.known, concepts + individuals)
    return Discovery(concepts, individuals, synonyms, reading)


def rank(survey: Survey, encoder: Encoder, decisions: Sequence[Decision], limit: int) -> Ranking:
    edits, decided = Edits(survey.lexicon), decided_pairs(survey, decisions)
    wanted = reworded_phrases(survey, edits) + [phrase for phrase, _ in decided]
    progress("Comparing terms with the ontology")
    candidates = Candidates(survey, encoder, limit, wanted + prominent_names(survey))
    progress("Finding synonyms")
    return Ranking(candidates, edits, wanted, decided)


def suggestions(ranking: Ranking, limit: int) -> tuple[list[NewConcept], list[NewConcept], list[Synonym]]:
    offers = synonym_offers(ranking, max(limit * 3 // 10, FEWEST_SYNONYMS))
    taken = {offer.phrase for offer in offers if offer.confidence >= SURELY_A_SYNONYM}
    concepts, individuals = new_terms(ranking.candidates, taken, ranking.duplicate_odds, limit)
    return concepts, individuals, [as_synonym(offer, ranking.survey) for offer in offers if offer.label]
