"""What accepting would do, in words. Every front end shows this before an acceptance counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import DRAFTED, NewConcept, NewDefinition, Relation, Suggestion, Synonym
from ontoenrich.review.edits import restriction_words
from ontoenrich.review.planning import Plan, Refusal


@dataclass(frozen=True)
class Line:
    """About the suggestion `id`. After a "problem" it would not be written; after a "warning" it would."""

    id: str
    role: Literal["statement", "detail", "property", "warning", "problem"]
    text: str


@dataclass
class Preview:
    """`decisions` are what confirming records: first the open new terms that the picks name, which are the
    `needed` ones, then the picks. With no ontology there is no `plan`. It cannot be confirmed with `faults`.
    """

    decisions: list[Decision]
    needed: list[str]
    plan: Plan | None
    faults: list[Refusal] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for decision in self.decisions for line in self._lines(decision.suggestion)]

    def _lines(self, suggestion: Suggestion) -> Iterator[Line]:
        id_, plan = suggestion.id, self.plan or Plan(refused=self.faults)
        yield Line(id_, "statement", statement(suggestion))
        yield from (Line(id_, "detail", detail) for detail in details(suggestion))
        used = {change.subject for change in plan.changes if change.suggestion == id_}
        for iri, label in plan.new_properties.items():
            if iri in used:
                yield Line(id_, "property", f'the new property "{label}"')
        verb = plan.verbs.get(id_, suggestion.label)
        if verb != suggestion.label and used.isdisjoint(plan.new_properties):
            yield Line(id_, "warning", f'it is written with the property "{verb}"')
        if not used and any(decision.suggestion.id == id_ for decision in plan.decisions):
            yield Line(id_, "warning", "the ontology says this already")
        yield from (Line(id_, "warning", warning) for warning in plan.warnings.get(id_, []))
        yield from (Line(id_, "problem", refusal.cause) for refusal in plan.refused if refusal.id == id_)

    def __str__(self) -> str:
        return "\n".join(("" if line.role == "statement" else "  ") + line.text for line in self.lines)


def statement(result: Suggestion) -> str:
    """What an accepted suggestion says, with all its parents, and with its logical force."""
    if isinstance(result, Relation) and result.restriction:
        return restriction_words(result)
    others = result.parents[1:] if isinstance(result, NewConcept) else []
    return result.statement() + "".join(f" and of {parent.label or parent.iri}" for parent in others)


def details(result: Suggestion) -> Iterator[str]:
    """All else that is written with it."""
    if result.drafted or (isinstance(result, NewDefinition) and result.definition.drafted):
        yield DRAFTED
    if isinstance(result, Synonym) and result.scope != "exact":
        yield f"scope: {result.scope}"
    if isinstance(result, NewConcept):
        if definition := result.definition:
            yield f"definition{f', {DRAFTED}' * definition.drafted}: {definition.text}"
        if names := result.synonyms + result.abbreviations:
            yield f"other names: {', '.join(names)}"
        yield from (f"in {tag}: {text}" for tag, text in result.translations.items())
        if result.reuse:
            yield f"under the IRI {result.reuse}"
