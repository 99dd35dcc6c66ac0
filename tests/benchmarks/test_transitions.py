"""Counting a tagger's costs in a treebank."""

import importlib

SENTENCE = """\
1 La _ DET _ _ 3 det
2 gran _ ADJ _ _ 3 amod
3 presa _ NOUN _ _ 0 root
4-5 del _ _ _ _ _ _
4 de _ ADP _ _ 6 case
5 el _ DET _ _ 6 det
6 río _ NOUN _ _ 3 nmod
""".replace(" ", "\t")


def test_each_state_costs_least_after_the_one_that_it_follows(request, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(request.config.rootpath / "benchmarks")
    treebank = tmp_path / "es_test.conllu"
    treebank.write_text("\n".join([SENTENCE] * 20), encoding="utf-8")
    lines = importlib.import_module("transitions").cost_rows(treebank, "es")
    rows = {state: list(map(int, costs)) for state, _, *costs in map(str.split, lines)}
    likeliest = {state: list(rows)[costs.index(min(costs))] for state, costs in rows.items()}
    assert [likeliest[state] for state in ("EDGE", "DET", "PRE", "DEL")] == ["DET", "PRE", "NOUN", "NOUN"]
