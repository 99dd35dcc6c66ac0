"""The terms and synonyms that an ontology lacks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.model.decisions import Decision
from ontoenrich.model.progress import progress
from ontoenrich.model.suggestions import NewConcept, Synonym
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.synonyms.proposal import as_synonym
from ontoenrich.suggest.synonyms.ranking import Ranking, decided_pairs, reworded_phrases
from ontoenrich.suggest.synonyms.repeats import doubt_repeats
from ontoenrich.suggest.synonyms.selection import best_synonyms
from ontoenrich.suggest.terms.candidates import Candidates, shortlisted
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.meaning import NameIndex
from ontoenrich.suggest.terms.proper import prominent_names
from ontoenrich.suggest.terms.selection import new_terms
from ontoenrich.suggest.terms.survey import Survey

FEWEST_SYNONYMS, SYNONYMS_SHARE = 300, 0.3


class Discovery(NamedTuple):
    """Lists are best first. `concept_mentions` are the nested mentions of the ontology's concepts."""

    concepts: list[NewConcept]
    reserve: list[NewConcept]
    individuals: list[NewConcept]
    synonyms: list[Synonym]
    concept_mentions: Mentions


def discover(
    ontology: Ontology,
    corpus: Corpus,
    encoder: Encoder,
    decisions: Sequence[Decision] = (),
    limit: int = 1000,
    meanwhile: Callable[[], None] = lambda: None,
) -> Discovery:
    """`meanwhile` is called while other cores encode the candidates."""
    progress("Finding terms")
    # Sums in floating point depend on how they are split between threads, and near ties would then swap.
    with threadpool_limits(1, "blas"):
        survey = Survey(Lexicon(ontology, corpus.language), corpus, decisions)
        if not survey.phrases or not survey.lexicon:
            return Discovery([], [], [], [], survey.known)
        return suggestions(rank(survey, encoder, decisions, limit, meanwhile), limit)


def rank(
    survey: Survey,
    encoder: Encoder,
    decisions: Sequence[Decision],
    limit: int,
    meanwhile: Callable[[], None] = lambda: None,
) -> Ranking:
    index = NameIndex(survey.lexicon, encoder, {*survey.corpus.keys, *survey.phrases.keys})
    with (
        encoder.expecting(index.texts),
        encoder.expecting(map(survey.label, shortlisted(survey, limit).nonzero()[0].tolist())),
    ):
        edits, decided = Edits(survey.lexicon), decided_pairs(survey, decisions)
        wanted = reworded_phrases(survey, edits) + [phrase for phrase, _ in decided]
        comparison = Comparison(survey.lexicon, edits)
        meanwhile()
        progress("Comparing terms with the ontology")
        candidates = Candidates(survey, index, limit, wanted + prominent_names(survey))
    progress("Finding synonyms")
    return Ranking(candidates, comparison, wanted, decided)


def suggestions(ranking: Ranking, limit: int) -> Discovery:
    proposals = best_synonyms(ranking, max(int(limit * SYNONYMS_SHARE), FEWEST_SYNONYMS))
    candidates = ranking.candidates
    terms = new_terms(
        candidates, {one.phrase: one.confidence for one in proposals}, ranking.duplicates, limit
    )
    doubt_repeats(terms[0], candidates)
    synonyms = [as_synonym(proposal, ranking.survey) for proposal in proposals if proposal.label]
    return Discovery(*terms, synonyms, ranking.survey.known)
