"""The methods on offer, and their main thresholds. Defaults and types are read off the API."""

import inspect
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

import msgspec

import ontoenrich
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich_bridge.messages import Answers, Choice, Field, Form

LANGUAGE = {"language": "Language"}
METHODS = {
    "enrich": (
        "Default",
        {"limit": "Most new concepts", "focus": "Only the branch of", "known": "Reference ontology"}
        | {"model": "Encoder model"}
        | LANGUAGE,
    ),
    "spontex": (
        "SPONTEX",
        {"min_support": "Minimum support", "min_closeness": "Minimum closeness"}
        | {"min_implication": "Minimum implication rate", "max_gap": "Maximum gap"}
        | LANGUAGE,
    ),
    "profiles": (
        "Statistical profiles",
        {"threshold": "Threshold", "window": "Window", "min_frequency": "Minimum frequency"}
        | {"distance": "Ontology distance"}
        | LANGUAGE,
    ),
    "ontocube": (
        "ONTOCUBE",
        {"min_documents": "Minimum documents", "max_gap": "Maximum gap"}
        | {"min_correlation": "Minimum correlation", "min_lift": "Minimum lift"}
        | {"link_correlation": "Correlation of a link", "link_lift": "Lift of a link"}
        | LANGUAGE,
    ),
}


def forms() -> list[Form]:
    return [
        Form(name, title, [_field(_parameters(name)[option], label) for option, label in options.items()])
        for name, (title, options) in METHODS.items()
    ]


def configured(name: str, answers: Answers) -> tuple[Callable[..., Run], dict[str, Any]]:
    """A method's function, and the keywords that a filled form stands for. A blank keeps the default."""
    if name not in METHODS:
        raise OntoenrichError(f"there is no method {name!r}")
    keywords = {}
    for option, label in METHODS[name][1].items():
        if text := str(answers.get(option, "")).strip():
            keywords[option] = _value(_parameters(name)[option], text, label)
    return getattr(ontoenrich, name), keywords


def _parameters(name: str) -> dict[str, inspect.Parameter]:
    return dict(inspect.signature(getattr(ontoenrich, name), eval_str=True).parameters)


def _field(parameter: inspect.Parameter, label: str) -> Field:
    if get_origin(parameter.annotation) is Literal:
        choices = [Choice(value, value) for value in get_args(parameter.annotation)]
        return Field(parameter.name, label, "choice", parameter.default, choices=choices)
    return Field(
        parameter.name, label, "text", "", "default" if parameter.default is None else str(parameter.default)
    )


def _value(parameter: inspect.Parameter, text: str, label: str) -> Any:
    types = get_args(parameter.annotation) or (parameter.annotation,)
    if float not in types and int not in types:
        return text
    try:
        # A support of 5 counts documents, and one of 0.05 is a share.
        return msgspec.convert(text, int | float if float in types else int, strict=False)
    except msgspec.ValidationError as error:
        wanted = "a number, such as 0.05" if float in types else "a whole number"
        raise OntoenrichError(f'Options: {label} must be {wanted}, not "{text}"') from error
