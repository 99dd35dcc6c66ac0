import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontoenrich
from curation import EX, PREFIXES
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Parent
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.suggest.names import Names
from ontoenrich.suggest.same_name import difference, spelling
from ontoenrich.suggest.scope import keep_branch

SAME = """β-catenin = beta-catenin; interferon-γ = Interferon gamma; TNFα = TNF-alpha; ß-lactam = beta lactam;
    γδ T cells = gamma-delta T cell; λ phage = lambda phage; type II diabetes = type 2 diabetes;
    type IIa fibre = type 2A fiber; Healthcare = Health care; data bases = database; IL2 = IL-2; mice = mouse;
    Crohn’s disease = Crohn disease; CO₂ = CO2; oesophagus = esophagus; FLASH FLOODS = flash_flood"""
ALIKE = """Sjogren syndrome = Sjögren's syndrome; Sjoegren = Sjögren; myeloid leukemia = leukemia, myeloid;
    cancer of the lung = lung cancer; CAT = cat; velvet = velvet (fabric); Bjerknes flow = Bjérknes flows"""
OTHER = """type I diabetes = type II diabetes; CD4+ T cell = CD4- T cell; CD4- cell = CD4 cell; C++ = C;
    α-catenin = beta-catenin; chromosome X = chromosome 10; PM2.5 = PM25; vitamin A = vitamin;
    (+)-menthol = (-)-menthol; type 1 alpha 2 = type 2 alpha 1; history of art = art of history;
    5' end = 5 end; bank (river) = bank (finance); काम = कम; non-ferrous metal = ferrous metal"""


def pairs(text):
    return [tuple(pair.strip().split(" = ")) for pair in text.split(";")]


@pytest.mark.parametrize(("one", "other"), pairs(SAME))
def test_the_same(one, other):
    assert difference(one, other, "en") == difference(other, one, "en") == ""


@pytest.mark.parametrize(("one", "other"), pairs(ALIKE))
def test_probably_the_same(one, other):
    assert difference(one, other, "en") == difference(other, one, "en") != None  # noqa: E711
    assert difference(one, other, "en")


@pytest.mark.parametrize(("one", "other"), pairs(OTHER))
def test_not_the_same(one, other):
    assert difference(one, other, "en") is None


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "archaea = archaeon; halophilic archaea = Halophilic archaeon; zorbia = zorbium"),
        ("en", "zorbi = zorbus; zorbidae = zorbida; zorbes = zorbis; archaea of soil = archaeon of soil"),
        ("de", "Bakterien = Bakterium; Bakterie = Bakterium; Mykobakterien = Mykobakterium"),
    ],
)
def test_a_classical_plural_is_probably_its_singular(language, text):
    for one, other in pairs(text):
        assert None not in (difference(one, other, language), difference(other, one, language))
        assert spelling(one, language).keys & spelling(other, language).keys


def test_a_singular_in_a_is_no_plural():
    text = "ammonia = ammonium; silica = silicon; plasma = plasmon; cornea = corneum; stratus = stratum"
    assert [pair for pair in pairs(text) if difference(*pair, "en") is not None] == []


def test_an_accent_can_change_a_meaning():
    assert difference("côte", "côté", "fr") == "its accents"
    assert difference("eaux usées", "Eau usée", "fr") == ""


NAMES = st.lists(st.sampled_from([*"aé β2-(),", "II", "of", "cells", "Cell", " (x)", "ö", "oe"]), max_size=5)


@given(NAMES.map("".join), NAMES.map("".join))
def test_the_index_misses_no_likeness(one, other):
    assert difference(one, one, "en") == ""
    assert difference(one, other, "en") is None or spelling(one, "en").keys & spelling(other, "en").keys


@pytest.fixture
def path(tmp_path):
    (tmp_path / "units.ttl").write_text(PREFIXES + '<urn:u:1> a owl:Class ; rdfs:label "rain gauge"@en .')
    labels = {
        "Thing1": '"protein"@en',
        "Catenin": '"beta-catenin"@en ; rdfs:subClassOf :Thing1',
        "Sjogren1": '"Sjögren syndrome"@en',
        "Climate": '"Climate change"@eng, "Changement climatique"@fre',
        "Bread": '"bread"@en, "pain"@fr',
        "Old": '"juvenile diabetes (obsolete)"@en ; <http://purl.org/dc/terms/isReplacedBy> :Older',
        "Older": '"IDDM"@en ; owl:deprecated true ; <http://schema.org/supersededBy> :Type1',
        "Type1": '"type 1 diabetes"@en',
        "Gone": '"dropsy"@en ; owl:deprecated true',
        "Bank1": '"bank"@en ; rdfs:subClassOf :Climate',
        "Bank2": '"bank"@en ; rdfs:subClassOf :Bread',
    }
    text = "".join(f":{name} a owl:Class ; rdfs:label {said} .\n" for name, said in labels.items())
    header = f"<{EX[:-1]}> a owl:Ontology ; owl:imports <units.ttl> .\n"
    (tmp_path / "o.ttl").write_text(PREFIXES + header + text, encoding="utf-8")
    return tmp_path / "o.ttl"


KNOWN = {
    "β-catenin": (EX + "Catenin", True),
    "Changement climatique": (EX + "Climate", True),
    "climate changes": (EX + "Climate", True),
    "rain gauges": ("urn:u:1", True),
    "Sjogren syndrome": (EX + "Sjogren1", False),
    "pain": (EX + "Bread", False),
    "juvenile diabetes": (EX + "Type1", False),
    "dropsy": (None, False),
}


def test_place_says_what_is_there(path):
    run = ontoenrich.place(path, terms=[*KNOWN, "type II diabetes"], model="none", language="en")
    placed = {new.label: new for new in run.concepts}
    assert {label: (placed[label].same_as, placed[label].existing) for label in KNOWN} == KNOWN
    assert [label for label, new in placed.items() if not new.flags] == ["type II diabetes"]
    assert placed["Sjogren syndrome"].statement().endswith("is probably the same as Sjögren syndrome")
    assert placed["juvenile diabetes"].flags[0].endswith('replaced by "type 1 diabetes"')
    assert EX + "Catenin" not in [parent.iri for parent in placed["β-catenin"].parents]
    assert [new.existing for new in run.concepts] == [False] * 5 + [True] * 4


@pytest.mark.parametrize("label", KNOWN)
def test_apply_mints_a_doubtful_name_only_when_told(path, label):
    def added(**fields):
        new = NewConcept(label=label, language="en", parents=[Parent(EX + "Thing1", 1)], **fields)
        with warnings.catch_warnings(action="ignore"):
            return len(ontoenrich.apply(path, new, dry_run=True))

    assert (added(), added(distinct=True)) == (0, not KNOWN[label][1])


def test_enrich_offers_no_name_that_is_there(path):
    terms = ["β-catenin", "Sjogren syndrome", "levee breach", "dropsy"]
    frames = ["We measured {} in the serum.", "The role of {} is debated.", "Little is known about {}."]
    run = ontoenrich.enrich(path, [" ".join(map(frame.format, terms)) for frame in frames], model="none")
    offered = {new.label.lower(): new.same_as for new in run.concepts + run.individuals}
    assert not {"β-catenin", "dropsy"} & offered.keys()
    assert (offered["sjogren syndrome"], offered["levee breach"]) == (EX + "Sjogren1", None)


def test_namesakes_are_told_apart(path):
    run = ontoenrich.place(path, terms=["steep bank"], model="none")
    names = {"bank (Climate change)", "bank (bread)"}
    assert names <= {parent.label for parent in run.concepts[0].parents}
    assert names <= {node.label for node in run.hierarchy.values()}
    assert len(run.candidates("bank")) == 2
    focused = ontoenrich.place(path, terms=["steep bank"], model="none", focus="bank (bread)")
    assert [parent.iri for parent in focused.concepts[0].parents] == [EX + "Bank2"]
    assert Names.of(read_ontology(path)).the_one("bank", "en") is None


def test_a_guessed_language_is_said(path):
    run = ontoenrich.place(
        path, terms=["crater lake", "kettle lake", "мокрый снег", "crue subite"], model="none"
    )
    languages = {new.label: (new.language, bool(new.flags)) for new in run.concepts}
    assert languages == {
        "crater lake": ("en", False),
        "kettle lake": ("en", False),
        "мокрый снег": ("ru", True),
        "crue subite": ("fr", True),
    }
    assert 'guessed to be in "en"' in run.notes[0]
    [new] = ontoenrich.place(path, terms=["crue subite"], model="none", language="en").concepts
    assert (new.language, new.flags) == ("en", ['it looks like "fr", but is taken to be in "en"'])


def test_a_branch_keeps_the_terms_whose_place_is_in_it():
    def term(label, parent, **place):
        return NewConcept(label=label, parents=[Parent(parent, 1)], **place)

    inside = [term("a", "in"), term("b", "out", under="a"), term("c", "out", same_as="in")]
    outside = [term("d", "out"), term("e", "in", under="d"), term("f", "in", new_branch=True)]
    run = Run("enrich", concepts=inside + outside, individuals=[term("G", "in", individual=True)])
    keep_branch(run, {"in"})
    assert [[new.label for new in terms] for terms in (run.concepts, run.individuals)] == [list("abc"), ["G"]]


def test_a_script_that_passes_every_placed_term_adds_only_the_new(path):
    run = ontoenrich.place(path, terms=[*KNOWN, "steep slope"], model="none", language="en")
    with warnings.catch_warnings(action="ignore"):
        result = ontoenrich.apply(path, run.concepts, dry_run=True)
    assert result == [EX + "SteepSlope"]
    assert not {"β-catenin", "Changement climatique"} & {change.value.text for change in result.plan.changes}


def test_two_spellings_of_a_new_name_are_one_suggestion():
    text = "β-lakes are lakes. The β-lake is old. Beta-lakes are deep. A beta-lake is cold."
    run = ontoenrich.enrich("examples/water.owl", [text], model="none")
    (term,) = (term for term in run.concepts if term.label.endswith("-lake"))
    assert {"β-lake", "beta-lake"} <= {term.label, *term.variants}


def test_a_doubtful_tag_is_said():
    run = ontoenrich.place("examples/water.owl", terms=["кратерное озеро", "factor VII"], model="none")
    assert 'Check the language: "кратерное озеро" looks like ru, and is tagged ru.' in run.notes


def test_other_numbers_make_another_name(tmp_path):
    names = ["thing", "2,4-dichlorophenol", "collagen type IV", "omega-3 fatty acid"]
    terms = (
        f"[Term]\nid: X:{at}\nname: {name}\n" + "is_a: X:0\n" * bool(at) for at, name in enumerate(names)
    )
    (tmp_path / "o.obo").write_text("format-version: 1.2\n\n" + "\n".join(terms))
    given = ["2,5-dichlorophenol", "type 4 collagen", "type V collagen", "omega-6 fatty acid"]
    run = ontoenrich.place(tmp_path / "o.obo", terms=given, model="none")
    assert [term.label for term in run.concepts if term.same_as] == ["type 4 collagen"]


def test_one_plainly_foreign_word_is_said_and_jargon_is_not():
    terms = ["Hochwasser", "sécheresse", "sequía", "thalweg", "regolith", "graben"]
    run = ontoenrich.place("examples/water.owl", terms=terms, model="none")
    doubts = {new.label: flag for new in run.concepts for flag in new.flags if "looks like" in flag}
    assert doubts == {
        term: f'it looks like "{code}", but is taken to be in "en"'
        for term, code in zip(terms, ["de", "fr", "es"], strict=False)
    }
    assert any(note.startswith("Check the language") for note in run.notes)
