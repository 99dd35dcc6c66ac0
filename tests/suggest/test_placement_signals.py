from dataclasses import replace

import pytest

from ontoenrich.ontology.sources import read_ontology
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.placement.features import SIGNALS, Describer
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.wording import Wording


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
        (candidates,), (features,), names = describer.describe([query], "")
        by_label.append(
            {describer.labels[c]: row for c, row in zip(candidates, features, strict=True) if c >= 0}
        )
    assert by_label[0].keys() == by_label[1].keys()
    compared = [f"{signal}: {view}" for signal in SIGNALS for view in ("own", "best child", "mean child")]
    compared = [names.index(name) for name in [*compared, "children"]]
    for label, features in by_label[0].items():
        assert features[compared] == pytest.approx(by_label[1][label][compared], abs=0.1)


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
