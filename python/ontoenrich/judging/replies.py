"""Reading a model's reply. Whatever is not a choice among those offered is no answer."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

import msgspec

from ontoenrich.judging.cases import Claim, TermCase
from ontoenrich.judging.questions import Question
from ontoenrich.model.suggestions import NewConcept

Support = Literal["yes", "trivial", "no"]
Kind = Literal["add", "maybe", "same", "individual", "vague", "off-topic", "fragment"]
DROPPING = {"vague": "too vague", "off-topic": "outside the ontology's field", "fragment": "not a whole term"}


class _Written(msgspec.Struct):
    verdict: Kind
    parent: str | None = None
    under: str | None = None
    same_as: str | None = None
    group: str | None = None
    sure: bool | None = None
    defines: bool | None = None
    definition: str | None = None


@dataclass(slots=True)
class Verdict:
    """On a term. An existing concept is an IRI.

    With no `parent`, none fits; or, if `skips_parent`, the model saw no need to name one.
    """

    kind: Kind
    parent: str | None = None
    under: NewConcept | None = None
    same_as: str | NewConcept | None = None
    sure: bool = False
    defines: bool = True
    group: str = ""
    definition: str = ""
    skips_parent: bool = False


@dataclass
class Answers:
    """A case that was asked and got no valid answer has None."""

    terms: dict[TermCase, Verdict | None] = field(default_factory=dict)
    claims: dict[Claim, Support | None] = field(default_factory=dict)

    def has(self, case: TermCase | Claim) -> bool:
        return bool(self.terms.get(case) if isinstance(case, TermCase) else self.claims.get(case))

    def take(self, question: Question, reply: str) -> bool:
        """Record a reply, unless it leaves most of its cases unanswered."""
        entries = _entries(reply, question)
        terms, claims = {}, {}
        for name, case in question.cases.items():
            entry = entries.get(name)
            if isinstance(case, TermCase):
                terms[case] = _verdict(entry, name, question)
            else:
                claims[case] = next((word for word in get_args(Support) if word == str(entry).lower()), None)
        usable = 2 * sum(map(bool, [*terms.values(), *claims.values()])) > len(question.cases)
        if usable:
            self.terms |= terms
            self.claims |= claims
        return usable


def _entries(reply: str, question: Question) -> dict[str, Any]:
    """The last JSON object about these cases: models wrap theirs in thoughts, prose and code fences."""
    for start in reversed([found.start() for found in re.finditer(r'\{\s*"[ns]\d+"', reply)]):
        with suppress(ValueError, RecursionError):
            entries: dict[str, Any] = json.JSONDecoder().raw_decode(reply, start)[0]
            if entries.keys() & question.cases.keys():
                return entries
    return {}


def _verdict(entry: Any, name: str, question: Question) -> Verdict | None:
    try:
        written = msgspec.convert(entry, _Written, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return None
    if written.verdict in DROPPING:
        return Verdict(written.verdict)
    named = [written.parent, written.under, written.same_as if written.verdict == "same" else None]
    if any(one and (one == name or one not in question.choices) for one in named):
        return None
    parent, under, same_as = (question.choices.get(one or "") for one in named)
    if same_as is None and (written.verdict == "same" or ("parent" not in entry and under is None)):
        return None
    return Verdict(
        written.verdict,
        parent=next((one for one in (under, parent) if isinstance(one, str)), None),
        under=next((one for one in (under, parent) if isinstance(one, NewConcept)), None),
        same_as=same_as,
        sure=bool(written.sure),
        defines=written.defines is not False,
        group=written.group or "",
        definition=written.definition or "",
        skips_parent=written.verdict == "same" or "parent" not in entry,
    )
