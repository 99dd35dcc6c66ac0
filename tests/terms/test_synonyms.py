"""Which aliases a text states, and how far verdicts move a synonym's confidence."""

import numpy as np
import pytest

from ontoenrich.ranking.logistic import Logistic, probability
from ontoenrich.suggest.synonyms.ranking import chances_after


@pytest.mark.parametrize(
    ("language", "text", "aliases"),
    [
        ("en", "Interference contrast (DIC) microscopes (also known as Nomarski optics) are costly.", []),
        ("en", "We use electron (or ion) microscopes, also called nanoscopes.", []),
        ("en", "We saw: (a) floods, also called inundations.", [("floods", "inundations")]),
        ("en", "He has tuberculosis (TB), also called consumption.", [("tuberculosis", "consumption")]),
        (
            "de",
            "Die Tuberkulose (TBC), auch Schwindsucht genannt, ist alt.",
            [("Tuberkulose", "Schwindsucht")],
        ),
        ("de", "Die Grippe (auch Influenza genannt) ist ansteckend.", [("Grippe", "Influenza")]),
        ("de", "Er kennt die Grippe, auch Kinder leiden daran.", []),
    ],
)
def test_an_alias_belongs_to_a_whole_name(survey, language, text, aliases):
    found = survey(text, language=language)
    stated = [one[1:] for one, _ in found.appositions(found.is_alias)]
    assert [tuple(found.corpus.text(*span) for span in pair) for pair in stated] == aliases


def test_a_few_verdicts_do_not_make_unlike_names_likely():
    shipped = Logistic.shipped("synonym_verdicts")
    signals = {name: np.zeros(4) for name in shipped.names}
    signals |= {"sameness": np.array([-5, -4, -9, -6.5]), "noun head": np.ones(4)}
    before = chances_after(signals, np.zeros(4, np.intp))
    assert before == pytest.approx(probability(shipped.log_odds(signals)))
    assert before[3] < chances_after(signals, np.array([1, 1, -1, 0]))[3] < 2 * before[3]
