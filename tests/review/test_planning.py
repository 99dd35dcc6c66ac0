import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curation import EX, ID_RANGES, OBO, PARENTS, PREFIXES
from ontoenrich import OntoenrichError, Review
from ontoenrich.model.suggestions import Parent
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.snapshot import Entity, Ontology
from ontoenrich.review.identifiers import Claim, Minter, Scheme, UnclearRange


def plan(project, *suggestions, edit=None, **options):
    review = project.review()
    return review.plan([review.acceptance(s, **edit or {}) for s in suggestions], project.read(), **options)


def said(plan, subject):
    return {
        (v.local_name(c.predicate) or c.axiom, c.value.text) for c in plan.changes if c.subject == subject
    }


def causes(plan):
    return [refusal.cause for refusal in plan.refused]


@pytest.mark.parametrize(
    ("home", "names", "minted"),
    [
        (None, "x/FlashFlood x/RiverFlood x/CWE-1 x/CWE-2", "x/BetaEteStorm"),
        (None, "x/flash_flood x/rain", "x/beta_ete_storm"),
        (None, "x/flash-flood/ x/rain/", "x/beta-ete-storm/"),
        (None, "x/FlashFlood x/BetaEteStorm", "x/BetaEteStorm2"),
        (None, "x/7 x/120 x/9", "x/121"),
        (None, "x/ont0007 x/ont0012 x/ont9999", "x/ont0013"),
        (None, "x/EX_0007 x/EX_1200 x/EX_1300", "x/EX_1301"),
        (None, "x/100-1 x/101-1 x/102-4", "x/103-1"),
        ("x", "x/A_01 y/B_01 y/B_02", "x/A_02"),
        ("x/part", "x/A_01 x/A_02 x/part/A_07", "x/A_03"),
        ("x", "", "x#BetaEteStorm"),
    ],
)
def test_identifiers_follow_the_pattern(owl, home, names, minted):
    iris = sorted(f"http://e.org/{name}" for name in names.split())
    concepts = {iri: Entity(iri) for iri in iris}
    ontology = Ontology("owl", concepts, iri=home and f"http://e.org/{home}", iris=iris)
    assert (
        Minter(Scheme(ontology), Claim()).concept(owl.concept("β-été storm"), None)
        == f"http://e.org/{minted}"
    )


def test_opaque_identifiers_are_new_and_repeatable(owl):
    iri = "http://e.org/x/02368aa6-ec4a-44a8-9153-9ab28bec1aa1"
    scheme = Scheme(Ontology("skos", {iri: Entity(iri)}, iris=[iri]))
    one, again, other = (Minter(scheme, Claim()).concept(owl.concept(term), None) for term in "aab")
    assert one == again != other
    assert list(map(len, one.split("-"))) == list(map(len, iri.split("-")))


def test_nothing_is_minted_in_a_borrowed_namespace(owl):
    iri = OBO + "ENVO_0000001"
    scheme = Scheme(Ontology("owl", {iri: Entity(iri)}, iri="http://e.org/x", iris=[iri]))
    assert Minter(scheme, Claim()).concept(owl.concept("tarn"), None) == "http://e.org/x#Tarn"


def test_numbers_go_above_obsolete_terms_and_alternative_ids(obo):
    assert plan(obo, obo.run.concepts[0]).decisions[0].iri == OBO + "EX_0000013"


def test_id_ranges(obo):
    (obo.folder / "ex-idranges.owl").write_text(ID_RANGES)
    assert [d.iri[-3:] for d in plan(obo, *obo.run.concepts[:2]).decisions] == ["100", "101"]
    for name in ("Editor-2", "2"):
        assert plan(obo, obo.run.concepts[0], id_range=name).decisions[0].iri == OBO + "EX_0000200"
    with pytest.raises(OntoenrichError, match="range of editor-1 is full"):
        plan(obo, *obo.run.concepts)
    stranger = Review(obo.run, curator="visitor")
    with pytest.raises(UnclearRange) as unclear:
        stranger.plan([stranger.acceptance(obo.run.concepts[0])], obo.read())
    assert unclear.value.owners == ["editor-1", "editor-2"]
    assert stranger.plan([stranger.acceptance(obo.run.synonyms[0])], obo.read()).changes


def test_a_longer_plan_starts_with_the_shorter_one(project):
    review, ontology, earlier = project.review(), project.read(), plan(project)
    for suggestion in reversed(list(project.run.suggestions())):
        later = review.plan([*earlier.decisions, *review.acceptances(suggestion)], ontology)
        assert later.changes[: len(earlier.changes)] == earlier.changes
        earlier = later
    assert len(earlier.added) == 9
    assert ontology == project.read()


def test_a_relation_waits_for_its_new_end_and_follows_it(owl):
    relation, flash = owl.run.relations[0], owl.run.concepts[0]
    waiting = plan(owl, relation)
    assert (waiting.changes, [refusal.reason for refusal in waiting.refused]) == ([], ["waiting"])
    owl.review().accept(flash, label="spate")
    assert ("causes", EX + "Spate") in said(plan(owl, relation), EX + "Rain")
    owl.review().accept(flash, synonym_of="flood")
    assert ("causes", EX + "Flood") in said(plan(owl, relation), EX + "Rain")
    owl.review().reject(flash)
    assert causes(plan(owl, relation)) == ['it needs the concept "flash flood", which was rejected']


def test_a_new_end_is_checked_in_its_place(owl):
    result = plan(owl, owl.relation("rain", "feeds", "flash flood"), owl.run.concepts[0])
    assert causes(result) == ['"flash flood" is not under "water body", the range of "feeds"']
    assert [decision.suggestion.label for decision in result.decisions] == ["flash flood"]


def test_a_relation_is_logical_only_when_accepted_as_a_restriction(owl):
    def relations(result):
        return [(c.axiom, c.predicate) for c in result.changes if c.role == "relation"]

    owl.review().accept(owl.run.concepts[0])
    link = plan(owl, *owl.run.relations)
    assert relations(link) == [("annotation", EX + "causes"), ("annotation", EX + "feedsInformal")]
    assert list(link.new_properties.values()) == ["causes", "feeds (informal)"]
    logical = plan(owl, *owl.run.relations, edit={"restriction": True})
    assert relations(logical) == [("restriction", EX + "causes"), ("restriction", EX + "feeds")]
    assert ("declare", v.OBJECT_PROPERTY) in said(logical, EX + "causes")


def test_a_domain_may_be_a_union(owl):
    owl.append(":feeds rdfs:domain [ a owl:Class ; owl:unionOf ( :Rain :Lake ) ] .\n")
    result = plan(owl, owl.relation("rain", "feeds", "pond"), owl.relation("flood", "feeds", "pond"))
    assert causes(result) == ['"flood" is not under "lake" or "rain", the domain of "feeds"']


def test_a_label_is_repeated_where_the_thesaurus_repeats_it(skos):
    skos.append("".join(f':c{n} rdfs:label "{label}"@en .\n' for n, label in enumerate(PARENTS, 1)))
    assert said(plan(skos, skos.run.concepts[1]), EX + "c9") >= {("prefLabel", "tarn"), ("label", "tarn")}


def test_a_loose_synonym_that_is_another_concepts_label_is_added_with_a_warning(owl):
    synonym = owl.synonym("lake", "pond")
    synonym.scope = "narrow"
    result = plan(owl, synonym)
    assert (len(result.added), result.warnings) == (1, {synonym.id: [f"it is also the label of {EX}Lake"]})


def test_conflicts_are_named_and_spare_the_others(owl):
    owl.append(':Mere a owl:Class ; rdfs:label "mere"@en ; owl:deprecated true .\n')
    gone, retired = owl.concept("a", "lake"), owl.concept("b", "lake")
    gone.parents, retired.parents = [Parent(EX + "Sea", 1, "sea")], [Parent(EX + "Mere", 1, "mere")]
    links = [owl.is_a("flood", "hazard"), owl.is_a("hazard", "river flood"), owl.is_a("rain", "lake")]
    result = plan(owl, gone, retired, *links, owl.concept("Ponds", "rain"), owl.synonym("lake", "pond"))
    assert causes(result) == [
        f'"sea" ({EX}Sea) is not in the ontology',
        '"mere" is deprecated',
        'it would make a cycle: "river flood" is under "hazard"',
        '"water body" and "event" are disjoint',
        f'the ontology has it as "pond" ({EX}Pond)',
        f"it is the label of {EX}Lake",
    ]
    assert [decision.suggestion.id for decision in result.added] == [links[0].id]
    assert "disjoint" in causes(plan(owl, owl.concept("c"), edit={"parents": ["rain", "lake"]}))[0]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.permutations(list(PARENTS)).map(lambda labels: labels[:2]), max_size=12))
def test_no_choice_of_links_makes_a_cycle_or_breaks_skos(skos, pairs):
    suggestions = [
        skos.is_a(a, b) if at % 3 else skos.relation(a, "meets", b) for at, (a, b) in enumerate(pairs)
    ]
    added = [decision.suggestion for decision in plan(skos, *suggestions).added]
    under = {pair for pair in PARENTS.items() if pair[1]}
    under |= {(s.label, s.parent.label) for s in added if s.kind == "is_a"}
    for _ in PARENTS:
        under |= {(a, d) for a, b in under for c, d in under if b == c}
    related = {("rain", "hazard")} | {
        (s.subject.label, s.object.label) for s in added if s.kind == "relation"
    }
    assert not any(a == b or (a, b) in related or (b, a) in related for a, b in under)


def test_a_skos_concept_takes_what_its_siblings_share(skos):
    result = plan(skos, skos.concept("tarn", "water body"), skos.concept("cloud"))
    shared = {("type", v.SKOS_CONCEPT), ("type", EX + "Descriptor"), ("inScheme", EX + "scheme")}
    assert shared | {("broader", EX + "c6"), ("prefLabel", "tarn")} <= said(result, EX + "c9")
    assert said(result, EX + "c6") == {("narrower", EX + "c9")}
    assert said(result, EX + "waters") == {("member", EX + "c9")}
    assert shared | {("topConceptOf", EX + "scheme")} <= said(result, EX + "c10")


def test_skos_relations_are_kinds_of_related(skos):
    result = plan(skos, skos.relation("rain", "worsens", "hazard", names_link=v.SKOS + "related"))
    assert ("annotation_subproperty", v.SKOS + "related") in said(result, EX + "worsens")
    assert [change.value.text for change in result.changes if change.role == "link_label"] == [EX + "c5"]
    assert "no restrictions" in causes(plan(skos, skos.run.relations[1], edit={"restriction": True}))[0]


def test_skos_xl_labels_are_written_where_the_thesaurus_has_only_those(skos):
    skos.path.write_text(
        PREFIXES + ':c7 a skos:Concept ; xl:prefLabel :l7 .\n:l7 xl:literalForm "lake"@en-GB .\n'
    )
    result = plan(
        skos, skos.concept("tarn", "lake", synonyms=["Tarn", "lochan"]), edit={"translations": {"fr": "lac"}}
    )
    forms = {c.subject: c.value for c in result.changes if c.predicate == v.SKOS_XL + "literalForm"}
    names = [(c.predicate, forms[c.value.text]) for c in result.changes if c.role in ("label", "synonym")]
    assert [(p.removeprefix(v.SKOS_XL), form.text, form.language.lower()) for p, form in names] == [
        ("prefLabel", "tarn", "en-gb"),
        ("prefLabel", "lac", "fr"),
        ("altLabel", "lochan", "en-gb"),
    ]


def test_an_obo_files_first_individual_is_a_term(obo):
    result = plan(obo, obo.concept("Lake Geneva", "lake", individual=True))
    assert {("declare", v.OWL_CLASS), ("subclass", obo.iri("lake"))} <= said(result, OBO + "EX_0000013")


def test_a_reference_iri_is_reused(owl):
    known = owl.concept("tarn", "lake", reuse=OBO + "ENVO_00000488")
    assert plan(owl, known).decisions[0].iri == OBO + "ENVO_00000488"
    assert plan(owl, known, edit={"reuse": ""}).decisions[0].iri == EX + "Tarn"


def test_statements_about_imported_concepts_wait_for_leave(owl):
    base = "https://example.org/base"
    (owl.folder / "base.ttl").write_text(f'{PREFIXES}<{base}#Sea> a owl:Class ; rdfs:label "sea"@en .\n')
    (owl.folder / "catalog-v001.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">'
        f'<uri name="{base}" uri="base.ttl"/></catalog>'
    )
    owl.append(f"<{EX[:-1]}> owl:imports <{base}> .\n")
    synonym = owl.run.synonyms[0]
    assert [r.reason for r in plan(owl, synonym, edit={"synonym_of": "sea"}).refused] == ["imported"]
    assert plan(owl, synonym, edit={"synonym_of": "sea"}, imported=True).added
    assert plan(owl, owl.concept("inland sea"), edit={"parents": ["sea"]}).added


def test_provenance_never_puns_a_logical_property(owl, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_ORCID", "0000-0000-0000-000x")
    owl.append(f"<{v.DCTERMS}date> a owl:DatatypeProperty .\n")
    result = plan(owl, owl.run.concepts[1])
    assert said(result, EX + "Tarn") >= {
        ("provenance", "machine-suggested by ontoenrich"),
        ("creation_date", f"{result.decisions[0].date}T00:00:00Z"),
        ("contributor", "https://orcid.org/0000-0000-0000-000X"),
        ("source", "DOI:10.1000/flood"),
    }
