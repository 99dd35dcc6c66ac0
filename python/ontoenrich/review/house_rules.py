"""What a maintainer would send back: the errors of `robot report` and ODK's checks, and doubtful practice."""

import re

from ontoenrich.ontology.retirement import former_name
from ontoenrich.ontology.snapshot import Entity, Property
from ontoenrich.ontology.vocabulary import OBO
from ontoenrich.review.draft import LABELS, Draft, Refused
from ontoenrich.review.iri_patterns import is_numbered


def check_label(draft: Draft, label: str) -> None:
    if former_name(label, OBO if draft.ontology.conventions.obo_style else "") != label:
        raise Refused("such a label marks a retired concept; rename it")
    if draft.ontology.conventions.obo_style and re.search("https?:", label):
        raise Refused("a label must not hold a web address; rename it")
    if draft.ontology.conventions.obo_style:  # No two entities share a label, whatever their kinds.
        for other in draft.ontology.properties.values():
            if not other.deprecated and any(
                name.text == label and name.kind == "label" for name in other.names
            ):
                raise Refused(f"it is the label of the property {other.iri}", "duplicate")


def labels_a_concept(draft: Draft, label: str, language: str) -> bool:
    """Whether OBO style forbids a property this label."""
    other = draft.ontology.conventions.obo_style and draft.named(label, language, LABELS)
    return bool(other and other.label(language) == label)


def definition_clash(draft: Draft, text: str, entity: Entity | None = None) -> str | None:
    """In OBO style a concept has one definition in all, and shares it with no other."""
    if not draft.ontology.conventions.obo_style:
        return None
    if entity and entity.definitions:
        return f"{draft.called(entity.iri)} has a definition"
    other = draft.defined_as(text)
    return other and f"{draft.called(other)} has the same definition"


def warn_of_language(draft: Draft, label: str, language: str) -> None:
    from ontoenrich.languages.scripts import is_written_in  # Its package is slow to load.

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
