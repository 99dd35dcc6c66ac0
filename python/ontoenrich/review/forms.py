"""The editable fields of one suggestion, with their present values and the likely choices."""

from collections.abc import Mapping
from dataclasses import replace

from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import IsA, NewConcept, NewParent, Relation, Synonym
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.fields import FIELDS, NOT_IN_SKOS, Choice, Field
from ontoenrich.review.standing import Standing


def form(
    standing: Standing, new_parents: Mapping[str, NewParent], run: Run, ontology: Ontology | None
) -> list[Field]:
    offered, values = standing.offered, standing.values
    described = ontology or run.ontology
    unfit = list(NOT_IN_SKOS) if described and described.idiom == "skos" else []
    if isinstance(offered, NewConcept) and offered.same_as:  # Taking it as new says so already.
        unfit.append("distinct")
    choices = _choices(standing, new_parents, ontology)
    return [
        replace(field, value=values[field.name], choices=choices.get(field.name, field.choices))
        for field in FIELDS[offered.kind]
        if field.name not in unfit
    ]


def _choices(
    standing: Standing, new_parents: Mapping[str, NewParent], ontology: Ontology | None
) -> dict[str, list[Choice]]:
    offered, result = standing.offered, standing.result
    twins = [Choice(result.iri, result.concept or result.iri)] if isinstance(result, Synonym) else []
    match offered:
        case NewConcept():
            taken = (result if isinstance(result, NewConcept) else offered.placed()).parents
            ranked = [Choice(p.iri, p.label or p.iri, p.confidence or None) for p in offered.parents if p.iri]
            ranked += [Choice(id_, f"{p.label} (new)", p.confidence) for id_, p in new_parents.items()]
            ranked.sort(key=lambda choice: -(choice.confidence or 1))
            new = [Choice(standing.needs.get(p.label, p.label), p.label) for p in taken if not p.iri]
            others = [Choice(parent.iri, parent.label or parent.iri) for parent in taken if parent.iri]
            twins += [Choice(near.iri, near.label) for near in offered.nearest]
            twins += [Choice(parent.iri, parent.label) for parent in offered.parents if parent.iri]
            return {
                "parents": _distinct([*new, *ranked, *others]),
                "synonym_of": _distinct(twins),
                "reuse": [Choice(offered.reuse, offered.reuse)] if offered.reuse else [],
            }
        case Relation() if ontology:
            usable = [p for p in ontology.properties.values() if p.kind != "data" and not p.deprecated]
            properties = (Choice(prop.iri, prop.label(offered.language)) for prop in usable)
            return {"property": sorted(properties, key=lambda choice: choice.label)}
        case IsA() if isinstance(result, IsA):
            return {
                "parents": _distinct([Choice(p.iri or "", p.label) for p in (result.parent, offered.parent)])
            }
    return {"synonym_of": twins}


def _distinct(choices: list[Choice]) -> list[Choice]:
    first: dict[str, Choice] = {}
    for choice in choices:
        first.setdefault(choice.value, choice)
    return list(first.values())
