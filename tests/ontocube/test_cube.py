"""The SQL against NumPy and against a plain implementation that pairs everything with everything."""

from dataclasses import replace
from itertools import combinations, permutations, product

import numpy as np
import pytest

from ontoenrich.methods.ontocube.cube import FEW_WORDS, Settings, build, connected

LENIENT = Settings(
    level=2,
    keywords=1000,
    min_documents=1,
    max_gap=100,
    min_correlation=-1,
    min_lift=0,
    link_correlation=-1,
    link_lift=0,
    parent_margin=0.1,
    signed=False,
)


def generated(seed, phrase_length=2):
    """Documents of noise and of stock phrases, some of which share a keyword or a topic."""
    random = np.random.default_rng(seed)
    phrases = [random.choice(16, phrase_length, replace=False).tolist() for _ in range(9)]
    documents = []
    for _ in range(random.integers(12, 30)):
        topic = random.integers(7)
        parts = [phrases[topic + random.integers(3)] for _ in range(random.integers(1, 5))]
        parts += [[int(word)] for word in random.integers(24, size=random.integers(6))]
        documents.append([word for at in random.permutation(len(parts)) for word in parts[at]])
    return documents


def tables(documents, settings, *queries, size=0):
    rows = [(d, word, p + 1) for d, words in enumerate(documents) for p, word in enumerate(words)]
    words = dict(zip(("document", "keyword", "position"), np.array(rows, np.int32).T.copy(), strict=True))
    words["token"] = np.arange(len(rows), dtype=np.int32)
    keys = np.unique(words["keyword"])
    names = np.array([f"w{key:02}" for key in keys], dtype=object)
    with connected(size or len(rows)) as database:
        build(
            database, words, {"keyword": keys, "word": names, "nominal": keys >= 0}, len(documents), settings
        )
        return [database.execute(query).fetchall() for query in queries]


def measures(documents, a, b):
    x, y = ([words.count(keyword) for words in documents] for keyword in (a, b))
    correlation = np.corrcoef(x, y)[0, 1] if np.ptp(x) and np.ptp(y) else 0
    return correlation, np.count_nonzero(np.multiply(x, y)) / max(np.count_nonzero(x), np.count_nonzero(y))


def plain_classes(documents, settings):
    everything = [word for words in documents for word in words]
    selected = sorted(set(everything), key=lambda word: (-everything.count(word), word))[: settings.keywords]
    spans = {}
    for words in documents:
        for keywords in combinations(sorted(set(words) & set(selected)), settings.level):
            places = product(*([p for p, word in enumerate(words) if word == k] for k in keywords))
            span = min(max(place) - min(place) for place in places)
            spans.setdefault(keywords, []).append([span] * min(map(words.count, keywords)))
    classes = {}
    for keywords, found in spans.items():
        gap = np.concatenate(found).mean() / max(settings.level - 1, 1)
        lift = len(found) / max(sum(k in words for words in documents) for k in keywords)
        if len(found) >= settings.min_documents and gap <= settings.max_gap and lift >= settings.min_lift:
            weakest = min((measures(documents, *pair)[0] for pair in combinations(keywords, 2)), default=1)
            if weakest >= settings.min_correlation - 1e-12:
                classes[keywords] = len(found), gap, weakest, lift
    return classes


def plain_links(documents, classes, settings):
    def bound(a, b):
        correlation, lift = measures(documents, a, b)
        return lift > 0 and correlation >= settings.link_correlation - 1e-12 and lift >= settings.link_lift

    relatives = {own: sum(bool(set(own) & set(other)) for other in classes) for own in classes}
    links, parents = set(), set()
    for first, second in permutations(classes, 2):
        if any(bound(a, b) for a in set(first) - set(second) for b in set(second) - set(first)):
            links.add(frozenset((first, second)))
            more = classes[first][0] - classes[second][0]
            alike = (more if settings.signed else abs(more)) / len(documents) < settings.parent_margin
            if alike and relatives[first] > relatives[second]:
                parents.add((first, second))
    return links, parents


@pytest.mark.parametrize("seed", range(3))
def test_correlation_and_lift_equal_numpy(seed):
    documents = [[*words, 99] for words in generated(seed)]  # A keyword whose frequency never varies.
    query = "SELECT a, b, correlation, lift FROM "
    pairs, bonds = tables(documents, LENIENT, query + "pairs", query + "bonds")
    together = {pair for words in documents for pair in combinations(sorted(set(words)), 2)}
    assert {row[:2] for row in pairs} == {row[:2] for row in bonds} == together
    for a, b, *found in pairs + bonds:
        assert found == pytest.approx(measures(documents, a, b), abs=1e-12)


@pytest.mark.parametrize(("seed", "level"), list(enumerate([1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5])))
def test_classes_and_links_equal_a_plain_implementation(seed, level):
    documents = generated(seed, max(level, 2))
    settings = replace(
        LENIENT,
        level=level,
        keywords=(18, 30)[seed % 2],
        min_documents=2 + seed % 2,
        max_gap=1 + seed % 3,
        min_correlation=0.15,
        min_lift=0.2,
        link_correlation=0.3,
        link_lift=0.3,
        signed=seed % 2 == 0,
    )
    classes, links = tables(
        documents,
        settings,
        "SELECT keywords, documents, gap, correlation, lift FROM classes",
        "SELECT x.keywords, y.keywords, has_a FROM links "
        "JOIN classes x ON x.class = first JOIN classes y ON y.class = second",
        size=FEW_WORDS * (seed % 2),  # With and without threads and the optimiser.
    )
    expected = plain_classes(documents, settings)
    assert len(expected) > 1
    assert {tuple(row[0]): pytest.approx(row[1:]) for row in classes} == expected
    expected_links, expected_parents = plain_links(documents, expected, settings)
    assert len(links) == len(expected_links)
    assert {frozenset((tuple(a), tuple(b))) for a, b, _ in links} == expected_links
    assert {(tuple(a), tuple(b)) for a, b, has_a in links if has_a} == expected_parents


def test_the_gap_is_a_mean_that_a_far_document_can_spoil():
    near, far = [1, 2], [1, 7, 8, 9, 2]
    settings = replace(LENIENT, max_gap=2, min_documents=3)
    query = "SELECT documents, gap FROM classes WHERE keywords = [1, 2]"
    assert tables([near, near, far], settings, query) == [[(3, 2.0)]]
    assert tables([near, far, far], settings, query) == [[]]
