"""How surely each mention means its term. A synonym or an abbreviation may mean something else."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Mentions, Tag
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.sets import places_in
from ontoenrich.corpus.word_classes import among_words
from ontoenrich.model.derived import once
from ontoenrich.suggest.reading import Reading

SHORTENED = 0.9
UNEXPLAINED_ABBREVIATION = 0.2
# For synonyms of several words, and of one. A thesaurus also lists narrower and nearby terms as synonyms.
EXACT_SYNONYM, ENTRY_TERM = (0.9, 0.7), (0.55, 0.45)
LONGEST_ABBREVIATION = 6


@once
def mention_trust(reading: Reading) -> NDArray[np.float32]:
    corpus, result = reading.corpus, np.zeros(len(reading.mentions.first), np.float32)
    names: dict[int, tuple[float, bool]] = {}
    for part in corpus.parts:
        rows = reading.mentions.rows_in(part)
        first, stop, term = vars(mentions := reading.mentions.only(rows)).values()
        # Two names of one term seldom agree in length, first word and last word.
        traits = (
            own.view(np.uint32) for own in (corpus.key[first], corpus.key[stop - 1], stop - first, term)
        )
        prints, examples, name = np.unique(fingerprints.of_rows(traits, len(first)), True, True)
        is_new = ~among_words(prints.tolist(), names)
        names.update(
            zip(prints[is_new].tolist(), _of_names(reading, mentions.only(examples[is_new])), strict=True)
        )
        trust, abbreviated = np.array(list(map(names.__getitem__, prints.tolist()))).reshape(-1, 2)[name].T
        place = corpus.sentence_document[corpus.sentence[first]].astype(np.int64) << 32 | term
        short = abbreviated > 0
        is_explained = places_in(np.sort(place[~short]), place[short]) >= 0
        trust[short] = np.where(is_explained, SHORTENED, UNEXPLAINED_ABBREVIATION)
        # "A star is" does not speak of stars of class A.
        is_article = (corpus.end[first] - corpus.start[first] == 1) & (
            corpus.tag[first] == Tag.DETERMINER.value
        )
        result[rows] = trust * ~(is_article & (stop - first == 2))
    return result


def _of_names(reading: Reading, examples: Mentions) -> Iterator[tuple[float, bool]]:
    """For the name in each of these mentions, its trust, and whether it is an abbreviation."""
    corpus, terms = reading.corpus, [reading.terms[term] for term in examples.term.tolist()]
    labels = term_keys([term.label for term in terms], corpus.language)
    synonym = ENTRY_TERM if reading.ontology.idiom == "skos" else EXACT_SYNONYM
    for first, stop, term, label in zip(
        examples.first.tolist(), examples.stop.tolist(), terms, labels, strict=True
    ):
        words = corpus.keys_of(first, stop)
        if "".join(words) == label.replace(" ", ""):
            yield 1.0, False
            continue
        written, shared = corpus.text(first, stop), set(words) & set(label.split())
        is_short = len(written) < 3 or (
            len(written) <= LONGEST_ABBREVIATION and written.removesuffix("s").isupper()
        )
        is_shortened = is_short or (shared and not term.iri) or (len(words) > 1 and shared == set(words))
        yield SHORTENED if is_shortened else synonym[len(words) == 1], is_short
