"""A run comes from the cache only if nothing that it depends on has changed."""

import shutil
import time

import pytest

import ontoenrich
from ontoenrich import cache
from ontoenrich.api import enrichment
from ontoenrich.model.run import Run
from ontoenrich.ranking import tables
from ontoenrich.suggest import wordnet

IMPORT = "<https://example.org/more> a <http://www.w3.org/2002/07/owl#Ontology> .\n"
CLASS = "<https://example.org/more#{}> a <http://www.w3.org/2002/07/owl#Class> .\n"


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_a_later_run_equals_the_first_and_is_its_own(ontology, docs, monkeypatch):
    first = ontoenrich.enrich(ontology, docs, model="none")
    saved = first.to_json()
    first.concepts.clear()
    monkeypatch.delattr(enrichment, "analyse")
    assert ontoenrich.enrich(ontology, docs, model="none").to_json() == saved


def test_every_input_counts(ontology, docs, monkeypatch, tmp_path):
    real = ontoenrich.enrich(ontology, docs, model="none")
    real.save(tmp_path / "run.json")
    made, options = [], {"model": "none"}
    monkeypatch.setattr(enrichment, "_enriched", lambda *_: made.append(1) or (Run("enrich"), ["en"]))

    def is_made_once():
        made.clear()
        for _ in range(2):
            ontoenrich.enrich(ontology, docs, **options)
        return made == [1]

    replace_in(docs / "dams.txt", "dam", "Dam")
    assert is_made_once()
    (docs / "dams.txt").rename(docs / "dams-2.txt")
    assert is_made_once()
    shutil.copy(docs / "wetlands.pdf", docs / "wetlands2.pdf")
    assert is_made_once()
    (docs / "picture.png").touch()
    assert is_made_once()
    (docs / "sources.csv").write_text("file,title\ncoasts.txt,On coasts\n")
    assert is_made_once()
    docs = docs.rename(tmp_path / "moved")
    assert is_made_once()

    review = ontoenrich.Review(tmp_path / "run.json")
    review.reject(real.concepts[0].id)
    assert is_made_once()
    replace_in(ontology, ">rain<", ">rainfall<")
    assert is_made_once()
    ontology = tmp_path / "top.ttl"
    ontology.write_text(
        "<urn:top> a <http://www.w3.org/2002/07/owl#Ontology> ; <http://www.w3.org/2002/07/owl#imports> "
        f"<more.ttl> .\n{CLASS.format('River')}"
    )
    assert is_made_once()
    for name in ("Lake", "Pond"):
        (tmp_path / "more.ttl").write_text(IMPORT + CLASS.format(name))
        assert is_made_once()

    reference = tmp_path / "water.owl"
    for change in (
        {"limit": 5},
        {"focus": "river"},
        {"language": "en"},
        {"known": reference},
        {"since": real},
    ):
        options |= change
        assert is_made_once()
    replace_in(reference, ">rainfall<", ">rain<")
    assert is_made_once()
    del real.concepts[0]
    assert is_made_once()

    options["model"] = None
    assert is_made_once()
    monkeypatch.setattr(enrichment.encoder_for(enrichment.enrichable(ontology), None, "en"), "revision", "2")
    assert is_made_once()
    monkeypatch.setattr(wordnet, "_copy", lambda: (tmp_path, "another"))
    assert is_made_once()
    monkeypatch.setattr(tables, "folder", tmp_path)
    assert is_made_once()
    monkeypatch.setattr(cache, "installation", lambda: "a later release")
    assert is_made_once()


@pytest.mark.parametrize("change", ["code", "library"])
def test_the_installation_is_its_code_and_its_libraries(change, monkeypatch, tmp_path):
    stamps = set()
    for number in "12":
        (package := tmp_path / number / "package").mkdir(parents=True)
        (package / "rules.toml").write_text(number if change == "code" else "")
        (package.parent / f"library-{number if change == 'library' else 0}.dist-info").mkdir()
        with monkeypatch.context() as patch:
            patch.setattr(cache, "__file__", str(package / "__init__.py"))
            patch.setattr(cache, "_LOADED", time.time() + 1)
            patch.syspath_prepend(package.parent)
            stamps.add(cache.installation.__wrapped__())
    assert len(stamps) == 2


def test_code_that_changed_under_a_running_program_shares_no_entries(monkeypatch, tmp_path):
    (module := tmp_path / "module.py").write_text("upgraded")
    running = cache.source_stamp.__wrapped__(module)
    monkeypatch.setattr(cache, "_LOADED", time.time() + 1)
    assert running != cache.source_stamp.__wrapped__(module) == cache.source_stamp.__wrapped__(module)


def test_wordnet_reads_alike_from_a_folder_and_from_nltks_archive(tmp_path):
    (folder := tmp_path / "wordnet").mkdir()
    (folder / "data.noun").write_text("01 05 n 01 animal 0 000 | x\n02 05 n 01 dog 0 001 @ 01 n 0000 | y\n")
    (folder / "index.noun").write_text("animal n 1 0 1 0 01\ndog n 1 1 @ 1 0 02\n")
    (folder / "data.adj").touch()
    archive = folder.with_name(shutil.make_archive(folder, "zip", tmp_path, "wordnet").rpartition("/")[2])
    assert wordnet._read(folder) == wordnet._read(archive)
    assert wordnet._read(archive).hypernyms == [(), (0,)]
