"""The changes for each kind of suggestion but relations. What the ontology says already needs none."""

from dataclasses import replace

from ontoenrich.model.changes import Change
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Synonym, plain
from ontoenrich.ontology.naming import language_of
from ontoenrich.ontology.snapshot import Entity, Name
from ontoenrich.review import house_rules, provenance
from ontoenrich.review.draft import LABELS, Draft, Refused
from ontoenrich.review.identifiers import Minter
from ontoenrich.review.idiom import Idiom
from ontoenrich.review.membership import Membership, home_of
from ontoenrich.suggest.names import explained


class Additions:
    def __init__(self, draft: Draft, idiom: Idiom, minter: Minter, membership: Membership) -> None:
        self._draft, self._idiom, self._minter, self._membership = draft, idiom, minter, membership
        self._ontology = draft.ontology

    def twin(self, concept: NewConcept, decision: Decision) -> Entity | None:
        """The entity that already is what this concept would be. Another with its name is a refusal."""
        if known := self._draft.entity(decision.iri or ""):
            return known
        twin = self._draft.entity(concept.reuse or "") or self._draft.named(concept.label, concept.language)
        if twin is None:
            if not concept.distinct and (alike := self._draft.matches(concept.label, concept.language)):
                doubt = explained(alike[0], self._ontology, concept.language)
                raise Refused(f"{doubt}; to add it, accept it as a distinct concept", "doubtful")
            return None
        label = twin.label(concept.language)
        is_placed = all(not parent.iri or parent.iri in self._draft.above(twin) for parent in concept.parents)
        if is_placed and not twin.deprecated and plain(label) == plain(concept.label):
            return twin
        raise Refused(f'the ontology has it as "{label}" ({twin.iri})', "duplicate")

    def concept(self, concept: NewConcept, decision: Decision, parents: list[Entity]) -> list[Change]:
        """Also gives the decision its IRI."""
        individual = concept.individual and self._ontology.idiom != "skos"
        if individual and self._ontology.idiom == "obo" and not self._ontology.individuals:
            self._draft.warn(
                "it is written as a term, since Protégé and ROBOT cannot read individuals in OBO"
            )
            individual = False
        parent_iris = [parent.iri for parent in parents]
        self._draft.check_parents(parent_iris)
        house_rules.check_label(self._draft, concept.label)
        if concept.definition and (
            clash := house_rules.definition_clash(self._draft, concept.definition.text)
        ):
            self._draft.warn(f"its definition is left out: {clash}")
            concept, decision.definition_source = replace(concept, definition=None), ""
        iri = decision.iri = concept.reuse or self._minter.concept(concept, decision.iri)
        house_rules.warn_of_language(self._draft, concept.label, concept.language)
        home = self._minter.namespace if concept.reuse else home_of(iri)
        house_rules.warn_of_foreign_parents(self._draft, home, [] if concept.reuse else parents)
        language, idiom, synonyms = concept.language, self._idiom, self._other_names(concept)

        entity = replace(self._membership.model(home, parents), iri=iri, parents=parent_iris)
        entity.names = [Name(concept.label, language, "label")]
        entity.names += [Name(text, language_of(tag), "label") for tag, text in concept.translations.items()]
        entity.names += [Name(text, language, "exact") for text in synonyms]
        entity.definitions = {language: concept.definition.text} if concept.definition else {}
        self._draft.put(entity, individual)

        changes = [*idiom.entity(entity, individual), *idiom.label(iri, concept.label, language)]
        for tag, text in concept.translations.items():
            changes += idiom.translation(iri, text, tag)
        for parent in parents:
            changes += idiom.parent(iri, parent, individual)
        for text in synonyms:
            changes += idiom.synonym(iri, text, language, "exact", text in concept.abbreviations)
        if concept.definition:
            definition = idiom.definition(iri, concept.definition.text, language)
            changes.append(provenance.quoted_from(definition, decision, self._ontology))
        return changes + provenance.on_entity(iri, decision, self._ontology)

    def _other_names(self, concept: NewConcept) -> list[str]:
        """Each once, and none that is a label."""
        names = {plain(text): text for text in reversed(concept.synonyms + concept.abbreviations)}
        names.pop(plain(concept.label), None)
        return sorted(
            text for text in names.values() if not self._draft.named(text, concept.language, LABELS)
        )

    def synonym(self, synonym: Synonym) -> list[Change]:
        entity = self._draft.current(synonym.iri, synonym.concept)
        text, language = synonym.label, synonym.language
        names = entity.names_in(language) if language else entity.names
        if any(plain(name.text) == plain(text) for name in names):
            return []
        other = self._draft.named(text, language, LABELS)
        if other and other.iri != entity.iri:
            if synonym.scope == "exact":
                raise Refused(f"it is the label of {other.iri}", "duplicate")
            self._draft.warn(f"it is also the label of {other.iri}")
        self._draft.check_own(entity)
        house_rules.warn_of_language(self._draft, text, language)
        if tags := [name.language for name in entity.names if plain(name.text) == plain(text)]:
            self._draft.warn(f'it is the concept\'s name in "{tags[0]}", and is added as one in "{language}"')
        self._draft.put(replace(entity, names=[*entity.names, Name(text, language, synonym.scope)]))
        return self._idiom.synonym(entity.iri, text, language, synonym.scope, synonym.abbreviation)

    def is_a(self, link: IsA) -> list[Change]:
        child = self._draft.current(link.iri, link.label)
        parent = self._draft.current(link.parent.iri or "", link.parent.label)
        if parent.iri in self._draft.above(child):
            return []
        is_individual = child.iri not in self._ontology.concepts
        self._draft.check_parents([parent.iri], None if is_individual else child.iri)
        self._draft.check_own(child)
        if child.top_of:
            self._draft.warn(
                f"{self._draft.called(child.iri, link.language)} is a top concept, and gets a parent"
            )
        self._draft.put(replace(child, parents=[*child.parents, parent.iri]))
        return self._idiom.parent(child.iri, parent, is_individual)

    def definition(self, new: NewDefinition) -> list[Change]:
        entity, text = self._draft.current(new.iri, new.label), new.definition.text
        if old := entity.definition(new.language):
            if plain(old) == plain(text):
                return []
            raise Refused(f"{self._draft.called(entity.iri, new.language)} has a definition", "duplicate")
        if clash := house_rules.definition_clash(self._draft, text, entity):
            raise Refused(clash, "duplicate")
        self._draft.check_own(entity)
        self._draft.put(replace(entity, definitions=entity.definitions | {new.language: text}))
        return [self._idiom.definition(entity.iri, text, new.language)]
