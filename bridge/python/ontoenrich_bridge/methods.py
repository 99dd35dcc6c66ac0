"""The methods on offer, and their main thresholds. Defaults and types are read off the API."""

import inspect
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

import ontoenrich
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich_bridge.messages import Answers, Choice, Field, Form

METHODS = {
    "enrich": ("Default", "limit focus known model language"),
    "spontex": ("SPONTEX", "min_support min_closeness min_implication language"),
    "profiles": ("Statistical profiles", "threshold window min_frequency distance language"),
    "ontocube": (
        "ONTOCUBE",
        "min_documents max_gap min_correlation min_lift link_correlation link_lift language",
    ),
}
BY_CORPUS = "by the size of the corpus"
# Each option's label, and what a blank means where the API's default is no value.
OPTIONS = {
    "limit": ("Most new concepts", ""),
    "focus": ("Only the branch of", "a concept's label or IRI; blank for all"),
    "known": ("Reuse IRIs from", "the path of a reference ontology"),
    "model": ("Encoder model", "by the language"),
    "language": ("Language", "detected; or a code, such as fr"),
    "min_support": ("Minimum support", BY_CORPUS),
    "min_closeness": ("Minimum closeness", BY_CORPUS),
    "min_implication": ("Minimum implication rate", ""),
    "max_gap": ("Maximum gap", "no limit"),
    "threshold": ("Distance threshold", "that of related concepts"),
    "window": ("Window", ""),
    "min_frequency": ("Minimum frequency", BY_CORPUS),
    "distance": ("Ontology distance", ""),
    "min_documents": ("Minimum documents", BY_CORPUS),
    "min_correlation": ("Minimum correlation", BY_CORPUS),
    "min_lift": ("Minimum lift", BY_CORPUS),
    "link_correlation": ("Correlation of a link", BY_CORPUS),
    "link_lift": ("Lift of a link", BY_CORPUS),
}


def forms() -> list[Form]:
    return [Form(name, title, list(map(_field, _parameters(name)))) for name, (title, _) in METHODS.items()]


def configured(name: str, answers: Answers) -> tuple[Callable[..., Run], dict[str, Any]]:
    """A method's function, and the keywords that a filled form stands for. A blank keeps the default."""
    if name not in METHODS:
        raise OntoenrichError(f"there is no method {name!r}")
    keywords = {}
    for parameter in _parameters(name):
        if text := str(answers.get(parameter.name, "")).strip():
            keywords[parameter.name] = _value(parameter, text)
    return getattr(ontoenrich, name), keywords


def _parameters(name: str) -> list[inspect.Parameter]:
    signature = inspect.signature(getattr(ontoenrich, name), eval_str=True)
    return [signature.parameters[option] for option in METHODS[name][1].split()]


def _field(parameter: inspect.Parameter) -> Field:
    label, blank = OPTIONS[parameter.name]
    if get_origin(parameter.annotation) is Literal:
        choices = [Choice(value, value) for value in get_args(parameter.annotation)]
        return Field(parameter.name, label, "choice", parameter.default, choices=choices)
    return Field(
        parameter.name,
        label,
        "text",
        "",
        blank if parameter.default in (None, ()) else str(parameter.default),
    )


def _value(parameter: inspect.Parameter, text: str) -> Any:
    types = get_args(parameter.annotation) or (parameter.annotation,)
    if float not in types and int not in types:
        return text
    try:
        # A support of 5 counts documents, and one of 0.05 is a share.
        return float(text) if float in types and not text.isdecimal() else int(text)
    except ValueError as error:
        wanted = "a number, such as 0.05" if float in types else "a whole number"
        raise OntoenrichError(
            f'Options: {OPTIONS[parameter.name][0]} must be {wanted}, not "{text}"'
        ) from error
