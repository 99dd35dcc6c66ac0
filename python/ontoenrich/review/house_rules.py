"""What a maintainer would send back: the errors of `robot report` and ODK's checks, and doubtful practice."""

import re

from ontoenrich.languages.scripts import is_written_in
from ontoenrich.ontology.retirement import former_name
from ontoenrich.ontology.snapshot import Entity, Property
from ontoenrich.ontology.vocabulary import OBO
from ontoenrich.review.draft import Draft, Refused
from ontoenrich.review.iri_patterns import is_numbered


def check_label(draft: Draft, label: str) -> None:
    if former_name(label, OBO if draft.ontology.conventions.obo_style else "") != label:
        raise Refused("such a label marks a retired concept; rename it")
    if draft.ontology.conventions.obo_style and re.search("https?:", label):
        raise Refused("a label must not hold a web address; rename it")
    if other := label_clash(draft, label):
        raise Refused(f"it is the label of {other}", "duplicate")


def label_clash(draft: Draft, label: str) -> str | None:
    """In OBO style no two entities share a label, whatever their kinds."""
    if not draft.ontology.conventions.obo_style:
        return None
    entities = [*draft.ontology.properties.values(), *(match.entity for match in draft.matches(label, ""))]
    labels = ((name.text, one) for one in entities for name in one.names if name.kind == "label")
    return next((one.iri for text, one in labels if text == label and not one.deprecated), None)


def definition_clash(draft: Draft, text: str, entity: Entity | None = None) -> str | None:
    """In OBO style a concept has one definition in all, and shares it with no other."""
    if not draft.ontology.conventions.obo_style:
        return None
    if entity and entity.definitions:
        return f"{draft.called(entity.iri)} has a definition"
    other = draft.defined_as(text)
    return other and f"{draft.called(other)} has the same definition"


def warn_of_language(draft: Draft, label: str, language: str) -> None:
    if not (language and draft.ontology.conventions.tagged.get("label")):
        return
    if not is_written_in(label, language):
        draft.warn(f'its label is tagged "{language}", and is not in the script of that language')
    elif not draft.has_labels_in(language):
        draft.warn(f'its label is tagged "{language}", a language in which the ontology has no labels')


def warn_of_foreign_parents(draft: Draft, home: str, parents: list[Entity]) -> None:
    for parent in parents:
        if parent.imported or not parent.iri.startswith(home):
            draft.warn(
                f"its parent {draft.called(parent.iri)} belongs to another ontology ({parent.iri}), "
                "whose editors may want the term"
            )


def warn_of_numbered_property(draft: Draft, new: Property) -> None:
    if is_numbered(new.iri):
        draft.warn(
            f'it spends an identifier on the new property "{new.names[0].text}"; an existing one may fit'
        )
