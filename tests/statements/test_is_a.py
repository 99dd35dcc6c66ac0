from hypothesis import given
from hypothesis import strategies as st

from ontoenrich.suggest.statements import find_is_a

NAMES = [f"{word} structure" for word in ("red", "green", "blue", "grey", "pink")]


def links(reading, encoder):
    return sorted((link.iri, link.parent.iri) for link in find_is_a(reading, encoder))


def test_a_missing_link_is_offered_with_its_sentence(read, encoder):
    (link,) = find_is_a(read("It rained. A weir is a barrage.", "weir, barrage"), encoder)
    (evidence,) = link.evidence
    assert (link.iri, link.parent.iri, link.language) == ("weir", "barrage", "en")
    assert [evidence.text[start:stop] for start, stop in evidence.marks] == ["weir", "barrage"]


def test_disjoint_classes_are_not_linked(read, encoder):
    concepts = "artefact, waterway, weir < artefact, barrage < waterway"
    assert links(read("A weir is a barrage.", concepts), encoder) == [("weir", "barrage")]
    assert links(read("A weir is a barrage.", concepts, disjoint=[("artefact", "waterway")]), encoder) == []


def test_two_links_do_not_put_a_class_under_disjoint_ones(read, encoder):
    text = "A weir is a barrage. A weir is a waterway."
    assert len(links(read(text, "weir, barrage, waterway", disjoint=[("barrage", "waterway")]), encoder)) == 1


def test_a_link_does_not_make_a_descendant_unsatisfiable(read, encoder):
    concepts = "weir, barrage, waterway, sluice < weir < waterway"
    assert links(read("A weir is a barrage.", concepts, disjoint=[("barrage", "waterway")]), encoder) == []


def test_a_link_respects_what_other_links_put_below_its_child(read, encoder):
    for text in (
        "A weir is a barrage. A barrage is a waterway.",
        "A barrage is a waterway. A weir is a barrage.",
    ):
        for concepts in "weir, barrage, waterway", "waterway, barrage, weir":
            assert len(links(read(text, concepts, disjoint=[("waterway", "weir")]), encoder)) == 1


def above(edges, start):
    reached = {parent for child, parent in edges if child == start}
    while more := {parent for child, parent in edges if child in reached} - reached:
        reached |= more
    return reached


pairs = st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)).filter(lambda pair: pair[0] != pair[1])


@given(st.lists(pairs, max_size=3), st.lists(pairs, min_size=1, max_size=8))
def test_together_the_links_are_acyclic_and_none_is_redundant(read, encoder, old, said):
    old = {tuple(sorted(pair)) for pair in old}
    concepts = ", ".join(" < ".join([name, *sorted(p for c, p in old if c == name)]) for name in NAMES)
    new = set(links(read(" ".join(f"A {child} is a {parent}." for child, parent in said), concepts), encoder))
    assert new <= set(said)
    assert not any(name in above(old | new, name) for name in NAMES)
    assert not any(parent in above(old | (new - {(child, parent)}), child) for child, parent in new)
    if any(parent not in above(old, child) and child not in above(old, parent) for child, parent in said):
        assert new
