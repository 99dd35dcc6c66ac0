"""The benchmarks' task builder and scorers, on a tiny repository with known answers."""

import importlib
import json
import subprocess

import pytest

ANIMALS = {"bird": "heron sparrow robin eagle", "fish": "trout salmon herring carp"}


@pytest.fixture
def script(request, monkeypatch):
    monkeypatch.syspath_prepend(request.config.rootpath / "benchmarks")
    return importlib.import_module


@pytest.fixture
def task(script, tmp_path):
    clone = tmp_path / "owner/zoo"
    clone.mkdir(parents=True)
    parents = {"bird": "animal", "fish": "animal"} | {
        name: kind for kind, names in ANIMALS.items() for name in names.split()
    }
    stanzas = [f"[Term]\nid: Z:{name}\nname: {name}\nis_a: Z:{parent}\n" for name, parent in parents.items()]
    (clone / "zoo.obo").write_text("\n".join(["[Term]\nid: Z:animal\nname: animal\n", *stanzas]))
    for name in "ab":
        (clone / f"{name}.txt").write_text(f"{name}: " + " and ".join(f"{one}s" for one in parents))
    for command in "init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm data":
        subprocess.run(["git", *command.split()], cwd=clone, check=True)
    source = {"repository": "owner/zoo", "commit": "HEAD"}
    parts = {
        "ontology": source | {"paths": ["zoo.obo"], "reader": "obo"},
        "corpus": source | {"paths": [r".*\.txt"], "reader": "plain_text"},
    }
    for use in "tuning/zoo", "set-aside/other":
        script("build_tasks").build(tmp_path / "data" / use, parts, tmp_path)
    (found,) = script("tasks").tasks_in(tmp_path / "data")
    return found


def offer(label, *parents, **more):
    iris = [f"http://purl.obolibrary.org/obo/Z_{parent}" for parent in parents]
    return {"label": label, "parents": [{"iri": iri, "confidence": 0.5} for iri in iris], **more}


def hidden_in(task):
    return [(one["label"], one["parents"][0].split("_")[-1]) for one in task.answers["concepts"]]


def test_half_of_the_leaves_are_hidden_and_leave_no_trace(task):
    labels = [label for label, _ in hidden_in(task)]
    assert task.name == "zoo" and len(labels) == 4
    assert not any(label in task.ontology.read_text() for label in labels)
    assert len(json.loads((task.folder / "concepts.json").read_text())) == 7


def test_recovery_counts_ranks_and_folds_plurals(script, task):
    (a, above_a), (b, above_b), *_ = hidden_in(task)
    concepts = [offer(f"{a.title()}s", above_a), offer(b, "animal", above_b)]
    placed, found = (
        script("scoring").recovery(task.answers, {"command": command, "concepts": concepts})
        for command in ("place", "enrich")
    )
    assert (placed["hit@1"], placed["hit@5"], placed["mrr"]) == (0.25, 0.5, 0.375)
    assert found == {"found@200": 0.5, "found@1000": 0.5, "found+placed": 0.25}


def test_a_young_cut_judges_each_place(script, task):
    young = script("young")
    whole = young.WholeOntology(task)
    cut = young.Cut(whole, {whole.named["animal"], whole.named["fish"]})
    concepts = [
        offer("bird", "animal"),
        offer("heron", under="wader"),
        offer("wader", under="bird"),
        offer("robin", "animal"),
        offer("eagle", "fish"),
        offer("fishes", "animal"),
    ]
    verdicts = [verdict for _, verdict in cut.verdicts({"concepts": concepts})]
    assert verdicts == ["right", "right", "unknown", "loose", "false", "repeated"]


def test_all_that_is_trained_on_is_pinned(script):
    clones = script("building.clones")
    sources = [part for entry in clones.SOURCES.values() for part in entry.values() if isinstance(part, dict)]
    assert all(len(source["commit"]) == 40 and source["licence"] for source in sources)
    pinned = {*clones.SOURCES, *(name.rpartition(".")[0] for name in clones.SOURCES[clones.ONTOLOGIES])}
    assert {name for group in script("folds").GROUPS for name in group} <= pinned


@pytest.mark.usefixtures("task")
def test_further_ontologies_are_copied_and_missing_clones_named(script, tmp_path):
    zoo = {"repository": "owner/zoo", "commit": "HEAD", "paths": ["zoo.obo"]}
    sources = {"farm.obo": zoo | {"repository": "owner/farm"}, "zoo.obo": zoo}
    with pytest.raises(script("building.clones").Unavailable, match=r"git clone .*owner/farm"):
        script("build_tasks").copy_ontologies(tmp_path / "out", sources, tmp_path)
    assert (tmp_path / "out/zoo.obo").read_bytes() == (tmp_path / "owner/zoo/zoo.obo").read_bytes()
