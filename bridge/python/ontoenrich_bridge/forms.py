"""The review's editable fields, in the few kinds of input that the plugin draws."""

from ontoenrich.api import reviewing
from ontoenrich.model.suggestions import Suggestion
from ontoenrich_bridge.messages import Choice, Field, Form

CHECKLIST = "checklist"
NO_CHOICE = {"synonym_of": "(none: it is new)", "property": "(by the verb)"}


def form_for(review: reviewing.Review, id_: str, without: tuple[str, ...] = ()) -> Form:
    fields = [field for field in review.fields(id_) if field.name not in without]
    standing = review.standing(id_)
    optional = {"property"} | ({"synonym_of"} if standing.offered.kind == "concept" else set())
    return Form(id_, standing.result.label, [_input(field, field.name in optional) for field in fields])


def checklist(suggestions: list[Suggestion]) -> Form:
    """For leaving some of many out."""
    choices = [Choice(one.id, f"{one.statement()}  ({one.confidence:.0%})") for one in suggestions]
    ticked = [one.id for one in suggestions]
    return Form(CHECKLIST, "All", [Field(CHECKLIST, "", "checks", ticked, choices=choices)])


def _input(field: reviewing.Field, is_optional: bool) -> Field:
    choices = [
        Choice(one.value, one.label if one.confidence is None else f"{one.label}  ({one.confidence:.0%})")
        for one in field.choices
    ]
    if field.kind == "toggle":
        shown = Field(field.name, field.hint, "toggle", field.value)
    elif field.kind == "concepts":
        choices.sort(key=lambda choice: choice.value not in field.value)  # The list scrolls.
        shown = Field(field.name, field.title, "concepts", field.value, field.hint, choices)
    elif field.kind in ("choice", "concept") or is_optional:
        known = {"", *(choice.value for choice in choices)}
        present = [Choice(field.value, field.value.rpartition("#")[2])] * (field.value not in known)
        choices = [Choice("", NO_CHOICE.get(field.name, ""))] * is_optional + present + choices
        shown = Field(field.name, field.title, "choice", field.value, choices=choices)
        shown.type = "concept" if field.kind == "concept" else "choice"
    else:
        shown = Field(field.name, field.title, "text", field.text, field.hint)
        shown.type = "paragraph" if field.kind == "paragraph" else "text"
    shown.if_empty = "synonym_of" if field.only == "new" else None
    shown.if_set = "synonym_of" if field.only == "synonym" else None
    return shown
