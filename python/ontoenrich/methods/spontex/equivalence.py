"""Definition 8: rules that share a label and one end."""

from collections.abc import Iterable
from typing import Literal

from ontoenrich.model.run import EquivalenceClass
from ontoenrich.model.suggestions import Relation, plain

ROLES: tuple[Literal["acting", "receiving"], ...] = ("acting", "receiving")


def equivalence_classes(rules: Iterable[Relation]) -> list[EquivalenceClass]:
    """The classes of both kinds that hold two rules or more, largest first. Members keep the rules' order."""
    classes: dict[tuple[str, ...], EquivalenceClass] = {}
    for rule in rules:
        for role, anchor, member in zip(
            ROLES, (rule.subject, rule.object), (rule.object, rule.subject), strict=True
        ):
            key = role, anchor.iri or plain(anchor.label), plain(rule.label)
            group = classes.setdefault(key, EquivalenceClass(anchor, rule.label, role, [], []))
            group.members.append(member)
            group.rules.append(rule.id)
    shared = (group for group in classes.values() if len(group.rules) > 1)
    return sorted(shared, key=lambda group: -len(group.rules))
