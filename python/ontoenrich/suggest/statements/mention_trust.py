"""How surely each mention means its term. A synonym or an abbreviation may mean something else."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Tag
from ontoenrich.corpus.matching import term_keys
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.memo import once_per_reading

SHORTENED = 0.9
UNEXPLAINED_ABBREVIATION = 0.2
# For synonyms of several words, and of one. A thesaurus also lists narrower and nearby terms as synonyms.
EXACT_SYNONYM, ENTRY_TERM = (0.9, 0.7), (0.55, 0.45)
LONGEST_ABBREVIATION = 6


@once_per_reading
def mention_trust(reading: Reading) -> NDArray[np.float32]:
    corpus, mentions = reading.corpus, reading.mentions
    # Two names of one term seldom agree in length, first word and last word.
    ends = corpus.key[mentions.first].astype(np.int64) * len(corpus.keys) + corpus.key[mentions.stop - 1]
    spelling = np.unique(ends * 64 + np.minimum(mentions.stop - mentions.first, 63), return_inverse=True)[1]
    _, examples, name = np.unique(spelling * len(reading.terms) + mentions.term, True, True)
    terms = [reading.terms[term] for term in mentions.term[examples].tolist()]
    labels = term_keys([term.label for term in terms], corpus.language)
    synonym = ENTRY_TERM if reading.ontology.idiom == "skos" else EXACT_SYNONYM

    trust, abbreviated = np.ones(len(examples), np.float32), np.zeros(len(examples), np.bool_)
    for row, (example, term, label) in enumerate(zip(examples, terms, labels, strict=True)):
        first, stop = mentions.first[example], mentions.stop[example]
        words = corpus.keys_of(first, stop)
        if "".join(words) == label.replace(" ", ""):
            continue
        written = corpus.text(first, stop)
        abbreviated[row] = len(written) < 3 or (
            len(written) <= LONGEST_ABBREVIATION and written.removesuffix("s").isupper()
        )
        shared = set(words) & set(label.split())
        if abbreviated[row] or (shared and not term.iri) or (len(words) > 1 and shared == set(words)):
            trust[row] = SHORTENED
        else:
            trust[row] = synonym[len(words) == 1]

    document = corpus.sentence_document[corpus.sentence[mentions.first]]
    place = document.astype(np.int64) * len(reading.terms) + mentions.term
    result, short = trust[name], abbreviated[name]
    result[short] = np.where(np.isin(place[short], place[~short]), SHORTENED, UNEXPLAINED_ABBREVIATION)
    # "A star is" does not speak of stars of class A.
    letter = corpus.end[mentions.first] - corpus.start[mentions.first] == 1
    result[
        letter & (corpus.tag[mentions.first] == Tag.DETERMINER) & (mentions.stop - mentions.first == 2)
    ] = 0
    return result
