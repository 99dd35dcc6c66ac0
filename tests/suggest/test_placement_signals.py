import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoenrich.ontology.sources import read_ontology
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.placement.bags import BagIndex, hashed
from ontoenrich.suggest.placement.features import SIGNALS, Describer, column
from ontoenrich.suggest.placement.neighbourhood import VIEWS, highest
from ontoenrich.suggest.placement.network import Examples, Network, softmax
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.ranker import shipped_prior
from ontoenrich.suggest.placement.wording import Wording

bags = st.lists(st.lists(st.sampled_from("abcdef"), max_size=6), min_size=1, max_size=8)


@given(bags, bags)
def test_bag_similarity_is_the_best_tf_idf_cosine(stored, asked):
    holders, filled = Counter(word for bag in stored for word in set(bag)), sum(map(bool, stored))

    def vector(bag):
        rarity = {word: math.log1p((filled + 1) / max(holders[word], 2)) for word in bag}
        weights = np.array([(1 + math.log(bag.count(w))) * rarity[w] if w in bag else 0 for w in "abcdef"])
        return weights / (np.linalg.norm(weights) or 1)

    owner = np.arange(len(stored)) % 3
    expected = [
        [max((vector(query) @ vector(bag) for bag in stored[concept::3]), default=0) for concept in range(3)]
        for query in asked
    ]
    assert np.allclose(
        BagIndex(hashed(stored), owner, 3, width=997).similarity(hashed(asked)), expected, atol=1e-5
    )


@given(st.lists(st.integers(-3, 9), min_size=1, max_size=30), st.integers(1, 8))
def test_highest_is_a_stable_sort_of_the_positive_scores(scores, count):
    best = sorted((at for at, score in enumerate(scores) if score > 0), key=lambda at: -scores[at])
    assert highest(np.array([scores], np.float32), count)[0].tolist() == (best + [-1] * count)[:count]


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    true = np.eye(4, dtype=bool)[:3] | np.eye(4, dtype=bool)[1:]
    examples = Examples(rng.normal(size=(3, 4, 5)), true, np.ones((3, 4), bool))
    parameters = [rng.normal(size=shape) for shape in ((5, 6), 6, 6)]
    network = Network(*parameters)

    def loss():
        return -np.log((softmax(network.scores(examples.features), examples.used) * true).sum(axis=1)).mean()

    for parameter, gradient in zip(parameters, network.gradients(examples), strict=True):
        for at in np.ndindex(parameter.shape):
            before = loss()
            parameter[at] += 1e-6
            assert (loss() - before) / 1e-6 == pytest.approx(gradient[at], abs=1e-3)


@pytest.mark.parametrize("name", ["RiverFlood", "Dam"])
def test_a_held_out_concept_does_not_leak_into_its_features(examples, name):
    """Its features are those it gets from an ontology without it, but for corpus-wide means and weights."""
    whole, iri = read_ontology(examples / "water.owl"), f"https://example.org/water#{name}"
    gone = whole.descendants([iri])
    pruned = replace(whole, concepts={key: c for key, c in whole.concepts.items() if key not in gone})
    by_label = []
    for ontology in (whole, pruned):
        describer = Describer(ontology, "en", load_encoder(), None)
        query = Query(whole.concepts[iri].label("en"), held_out=describer.taxonomy.number.get(iri))
        (candidates,), (features,) = describer.describe([query], "")
        by_label.append(
            {describer.labels[c]: row for c, row in zip(candidates, features, strict=True) if c >= 0}
        )
    assert by_label[0].keys() == by_label[1].keys()
    compared = [column(signal, view) for signal in SIGNALS for view in ("own", "best child", "mean child")]
    compared.append(len(SIGNALS) * len(VIEWS))  # The number of children.
    for label, features in by_label[0].items():
        assert features[compared] == pytest.approx(by_label[1][label][compared], abs=0.1)
    assert len(features) == len(shipped_prior().mean)


@pytest.mark.parametrize(
    ("language", "name", "head"),
    [
        ("en", "diseases of the eye", "disease"),
        ("en", "eye disease type 2", "disease"),
        ("en", "G.01.2 Northern lakes", "lake"),
        ("en", "Mercury (planet)", "mercury"),
        ("fr", "étoile à neutrons", "étoile"),
        ("fr", "étoiles géantes", "étoile"),
        ("de", "Steuer auf Einkommen", "Steuer"),
    ],
)
def test_the_head_comes_last_in_every_language(language, name, head):
    words, expected = Wording(language).head_last([name, head])
    assert words[-1:] == expected
