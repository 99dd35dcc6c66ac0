import re
import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import ontoenrich
import spontex_reference as reference
from ontoenrich.cli.patterns import command
from ontoenrich.mining import growing, search
from ontoenrich.mining.sequences import Database
from ontoenrich.mining.thresholds import support_count

TABLE_2 = "1 -1 2 3 -1 -2\n4 5 -1 4 -1 -2\n"


def mined(database, **options):
    return {pattern.itemsets: pattern.support for pattern in ontoenrich.patterns(database, **options)}


def counting(by_bitmaps):
    """Fix the way of counting, where there is a choice."""
    return patch.object(search, "_suits_bitmaps", lambda *_: by_bitmaps)


both_ways = pytest.mark.parametrize("by_bitmaps", [False, True], ids=["matches", "bitmaps"])


def random_database(seed, sequences, itemsets, items, width):
    random = np.random.default_rng(seed)
    return [
        [set(random.integers(items, size=width).tolist()) for _ in range(random.integers(itemsets) + 1)]
        for _ in range(sequences)
    ]


@settings(max_examples=150)
@given(reference.databases, st.integers(1, 3), reference.limit, reference.limit, reference.limit)
def test_frequent_and_maximal_patterns_are_the_reference_s(database, min_support, max_length, gap, window):
    min_support += max_length is None and min_support == 1
    expected = reference.frequent(database, min_support, max_length, gap, window)
    options = {"min_support": min_support, "max_length": max_length, "max_gap": gap, "window": window}
    for by_bitmaps in (False, True):
        with counting(by_bitmaps):
            assert mined(database, **options) == expected
            assert mined(database, maximal=True, **options) == reference.maximal(expected)


@both_ways
@pytest.mark.parametrize("before", [0, 58, 63, 64, 125])
def test_patterns_reach_across_the_words_of_a_bitmap(by_bitmaps, before):
    database = random_database(before, 9, 8, 4, 2)
    expected = reference.frequent(database, 4, 4)
    # The filler is frequent, so it keeps its places. It stands at the start, or in the middle.
    filled = [[*one[: n % 3], *[{9}] * before, *one[n % 3 :]] for n, one in enumerate(database)]
    with counting(by_bitmaps):
        found = mined(filled, min_support=4, max_length=4)
    assert len(expected) > 20
    assert {pattern: support for pattern, support in found.items() if (9,) not in pattern} == expected


@pytest.mark.parametrize(
    ("shape", "min_support", "max_length"),
    [
        ((203, 150, 6, 2), 150, 4),
        ((77, 20, 70, 6), 12, 3),
        ((40, 12, 8, 3), 12, None),
        ((3, 60, 9000, 40), 2, 2),
    ],
)
def test_both_ways_of_counting_agree_on_larger_inputs(shape, min_support, max_length):
    database, trees = Database.of(random_database(3, *shape)), []
    for by_bitmaps in (False, True):
        with counting(by_bitmaps):
            tree = search.mine(database.sequences, min_support, max_length)
        trees.append([level.tolist() for level in (*tree.keys, *tree.supports)])
    assert trees[0] == trees[1] and sum(map(len, tree.keys)) > 500


def test_more_items_than_a_small_tally_holds():
    shared = [{3 * n, 3 * n + 1} for n in range(3)]
    database = [[*shared, {100 + n // 2}] for n in range(2 * 2100)]
    found = ontoenrich.patterns(database, min_support=2, max_length=2)
    assert found.lengths() == {1: 6 + 2100, 2: 3 + 12 + 6 * 2100}
    assert (found.support([0, 1]), found.support(0, 7), found.support(7, 2199)) == (4200, 4200, 2)


@pytest.mark.parametrize(("items", "min_support", "expected"), [(5, 100, True), (500, 3, False)])
def test_bitmaps_are_for_few_items_that_most_sequences_hold(items, min_support, expected):
    sequences = Database.of(random_database(4, 200, 20, items, 3)).sequences
    assert search._suits_bitmaps(sequences, items, min_support) is expected


def test_one_long_sequence_does_not_inflate_the_bitmaps_of_many():
    sequences = Database.of([[{1}, {2}]] * 5000 + [[{1}, {2}] * 1000]).sequences
    assert not search._suits_bitmaps(sequences, 2, 5000)


def test_compiled_kernels_load_without_the_compiler(tmp_path):
    (tmp_path / "a.spmf").write_text(TABLE_2)
    mining = "import ontoenrich, sys; ontoenrich.patterns('a.spmf', output='out')"
    script = f"{mining}; print(sorted({{'numba', 'chardet'}} & set(sys.modules)))"
    for _ in range(2):  # The first run may compile.
        printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed == "[]\n"


@pytest.mark.parametrize("seed", range(20))
def test_pruning_loses_no_maximal_pattern(seed):
    database = random_database(seed, 5, 6, 5, 1 + seed % 3)
    assert mined(database, min_support=2, maximal=True) == reference.maximal(mined(database, min_support=2))


@both_ways
@pytest.mark.parametrize("gap", [None, 2])
def test_long_sequences_cut_into_many_parts(monkeypatch, by_bitmaps, gap):
    monkeypatch.setattr(growing, "PART_COST", 50)
    monkeypatch.setattr(growing, "LAST_PART_COST", 50)
    database = [[set()] * 70 + sequence for sequence in random_database(1, 8, 7, 20, 4)]
    expected = reference.frequent([sequence[70:] for sequence in database], 4, 3, gap)
    assert len(expected) > 20
    with counting(by_bitmaps):
        assert mined(database, min_support=4, max_length=3, max_gap=gap) == expected


def test_a_maximal_pattern_is_found_without_its_subsequences():
    shared = [{2 * n, 2 * n + 1} for n in range(100)]
    found = ontoenrich.patterns([shared, [{500}, *shared], [{7}]], min_support=2, maximal=True)
    assert [(pattern.length, pattern.support) for pattern in found] == [(200, 2)]
    assert (found.support(7), found.support([2, 3], 90), found.support(90, 2)) == (3, 2, 0)


def test_under_a_gap_a_pattern_is_contained_though_nothing_between_is_frequent():
    database = [[{"a"}, {"c"}], [{"a"}, {"x"}, {"y"}, {"c"}]] * 2
    assert list(mined(database, min_support=2, max_gap=1, maximal=True)) == [(("a",), ("x",), ("y",), ("c",))]


def test_support_is_looked_up_in_the_paper_s_table_2():
    found = ontoenrich.patterns([[{"a"}, {"b", "c"}], [{"d", "e"}, {"d"}]], min_support=1)
    assert (found.support("a", "b"), found.support("a", ["c", "b"])) == (1, 1)
    assert (found.support("b", "c"), found.support("z"), found.support()) == (0, 0, 0)
    assert list(found) == found[:] and str(found[-1]) == "(d, e) (d)"
    assert pd.DataFrame(found).iloc[0].to_dict() == {
        "itemsets": (("a",),),
        "length": 1,
        "support": 1,
        "frequency": 0.5,
    }


@pytest.mark.parametrize(
    ("given", "size", "count"),
    [(0.01, 597, 6), ("0.6%", 597, 4), (0.07, 100, 7), ("7%", 100, 7), (1, 9, 1), ("1.0", 9, 9), ("5", 9, 5)],
)
def test_support_rounds_up_to_whole_sequences(given, size, count):
    assert support_count(given, size) == count


@pytest.mark.parametrize("given", [0, -1, 1.5, "200%", "nan", "inf", "many", ""])
def test_a_senseless_support_is_refused(given):
    with pytest.raises(ontoenrich.OntoenrichError, match="minimum support"):
        support_count(given, 10)


@both_ways
@pytest.mark.parametrize("max_length", [3, None])
def test_a_refusal_suggests_a_support_that_works(monkeypatch, by_bitmaps, max_length):
    monkeypatch.setattr(search, "_suits_bitmaps", lambda *_: by_bitmaps)
    options = {"max_length": max_length, "max_patterns": 3000}
    database = random_database(2, 200, 20, 30, 3)
    with pytest.raises(ontoenrich.OntoenrichError, match="more than 3,000 patterns") as refusal:
        ontoenrich.patterns(database, min_support=1, **options)
    suggested = int(re.search(r"--min-support (\d+)", str(refusal.value))[1])
    assert 300 < len(ontoenrich.patterns(database, min_support=suggested, **options)) <= 3000


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.spmf", TABLE_2.encode()),
        ("a.txt", TABLE_2.encode()),
        ("A.SPMF", ("# two\r\n\r\n" + TABLE_2.replace("\n", " \r\n")).encode("utf-16")),
        ("a.spmf", b"\xef\xbb\xbf1 -1 3\t2 2 -2\n4 5 -1 4 -1 -2"),
    ],
)
def test_spmf_in_and_out(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    result = run(tmp_path / name, "--min-support", 1, "--maximal", "-o", tmp_path / "out.spmf")
    assert "2 patterns, each in 1 or more of 2 sequences" in result.output
    assert (tmp_path / "out.spmf").read_text() == "1 -1 2 3 -1 #SUP: 1\n4 5 -1 4 -1 #SUP: 1\n"


def test_names_of_items_are_read_and_written(tmp_path):
    (tmp_path / "a.spmf").write_text(
        "@CONVERTED_FROM_TEXT\n@ITEM=7==rain\n@ITEM=-1=|\n7 -1 9000000000 -1 -2\n-2\n"
    )
    ontoenrich.patterns(tmp_path / "a.spmf", maximal=True, output=tmp_path / "a.tsv")
    assert (tmp_path / "a.tsv").read_text() == "pattern\tsupport\tfrequency\n(=rain) (9000000000)\t1\t0.5\n"
    ontoenrich.patterns([[{"wet\nsnow", "été"}]], maximal=True, output=tmp_path / "b.spmf")
    expected = "@CONVERTED_FROM_TEXT\n@ITEM=1=wet snow\n@ITEM=2=été\n1 2 -1 #SUP: 1\n"
    assert (tmp_path / "b.spmf").read_text("utf-8") == expected


def test_no_frequent_pattern_gives_an_empty_file(tmp_path):
    (tmp_path / "a.spmf").write_text(TABLE_2)
    for flags in ([], ["--maximal"], ["--max-gap", 1]):
        assert (
            "0 patterns"
            in run(tmp_path / "a.spmf", "--min-support", 2, "-o", tmp_path / "out", *flags).output
        )
        assert (tmp_path / "out").read_bytes() == b""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no sequences"),
        ("# nothing\n", "holds no sequences"),
        ("# one\n1 -1 -2\n1 x -1 -2\n", "line 3 is not a sequence"),
        ("1 -1 -2\n1 2 -1", "line 2 is not a sequence"),
        ("1 -3 -1 -2\n", "line 1 is not a sequence"),
    ],
)
def test_a_malformed_file_is_named_with_the_cause(tmp_path, text, cause):
    (tmp_path / "a.spmf").write_text(text)
    with pytest.raises(ontoenrich.OntoenrichError, match=f"a.spmf: {cause}"):
        ontoenrich.patterns(tmp_path / "a.spmf")


@pytest.mark.parametrize(("name", "source"), [("a.spmf", "a.spmf"), ("a.txt", ".")])
def test_an_input_is_never_the_output(tmp_path, name, source):
    text = TABLE_2 if source == name else "The rain fills the lake."
    (tmp_path / name).write_text(text)
    with pytest.raises(ontoenrich.OntoenrichError, match="is one of the inputs"):
        ontoenrich.patterns(tmp_path / source, output=tmp_path / name, overwrite=True)
    assert (tmp_path / name).read_text() == text
