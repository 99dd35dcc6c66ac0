"""Changes in the Knowledge Graph Change Language."""

import re
from collections.abc import Iterator
from itertools import count, groupby

from ontoenrich.model.changes import Change, Value
from ontoenrich.model.suggestions import one_line
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.planning import Plan

PREFIX = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
SCOPES = {predicate: scope for scope, predicate in v.OBO_SYNONYMS.items()}
EDGES = {"subclass": v.SUBCLASS_OF, "type": v.RDF_TYPE}
# KGCL implies these, or has no place for them.
UNSAID = ("concept", "property", "provenance", "membership")


class Inexpressible(Exception):
    pass


def commands(plan: Plan, ontology: Ontology) -> tuple[str, int, list[str]]:
    """The commands, how many suggestions they cover, and notes on the rest and on the prefixes."""
    curies = _Curies(ontology)
    decisions = {decision.suggestion.id: decision for decision in plan.decisions}
    absent = dict.fromkeys(plan.new_properties, "it cannot create a property")
    lines, notes, covered = [], [], 0
    for id_, group in groupby(plan.changes, key=lambda change: change.suggestion):
        decision = decisions[id_]
        said: list[str] = []
        for change in _with_plain_labels(list(group)):
            is_creation = change.subject == decision.iri and not said
            try:
                said.append(_command(change, is_creation, absent, curies))
            except Inexpressible as cause:
                notes.append(f"Left out of KGCL: {decision.suggestion.statement()}: {cause}")
                if is_creation:
                    absent[change.subject] = "it needs a concept that is left out"
                    break
        lines += said
        covered += bool(said)
    notes += [f"The prefix {prefix}: stands for {namespace}" for prefix, namespace in curies.used.items()]
    return "".join(f"{line}\n" for line in lines), covered, notes


def _with_plain_labels(changes: list[Change]) -> Iterator[Change]:
    """The changes that KGCL says, with each name once: a SKOS-XL label stands for its text."""
    forms = {c.subject: c.value for c in changes if c.predicate == v.SKOS_XL + "literalForm"}
    seen = set()
    for change in changes:
        value = forms.get(change.value.text, change.value)
        if change.role not in UNSAID and (change.subject, change.role, value) not in seen:
            seen.add((change.subject, change.role, value))
            yield Change(change.axiom, change.role, change.subject, value, change.predicate)


def _command(change: Change, is_creation: bool, absent: dict[str, str], curie: "_Curies") -> str:
    if change.role == "individual":
        raise Inexpressible("it cannot create an individual")
    for iri in (change.predicate, change.subject, change.value.text):
        if iri in absent:
            raise Inexpressible(absent[iri])
    subject, value = curie(change.subject), change.value
    if is_creation:
        return f"create node {subject} {_name(value)}"
    if change.role == "definition":
        return f"add definition {_quoted(value.text)} to {subject}"
    if value.is_iri:
        return f"create edge {subject} {curie(EDGES.get(change.axiom, change.predicate))} {curie(value.text)}"
    return f"create {SCOPES.get(change.predicate, 'exact')} synonym {_name(value)} for {subject}"


def _quoted(text: str) -> str:
    if "'" in text:
        raise Inexpressible(f"it has no way to write the apostrophe in: {one_line(text)}")
    return f"'{one_line(text)}'"


def _name(literal: Value) -> str:
    return _quoted(literal.text) + (f"@{literal.language}" if literal.language else "")


class _Curies:
    """The KGCL parser silently drops an IRI in a namespace that it does not know, but keeps any CURIE."""

    def __init__(self, ontology: Ontology) -> None:
        self.used: dict[str, str] = {}
        self._prefixes = {p: ns for p, ns in (ontology.prefixes | v.PREFIXES).items() if PREFIX.fullmatch(p)}
        self._obo_ids = OboIds(ontology.prefixes)

    def __call__(self, iri: str) -> str:
        if iri.startswith(v.OBO) and re.fullmatch(r"\w+:\w+", short := self._obo_ids.id(iri)):
            return short
        fitting = [prefix for prefix, namespace in self._prefixes.items() if iri[:-1].startswith(namespace)]
        prefix = max(fitting, key=lambda prefix: len(self._prefixes[prefix])) if fitting else self._coin(iri)
        if prefix not in v.PREFIXES:
            self.used[prefix] = self._prefixes[prefix]
        return f"{prefix}:{iri.removeprefix(self._prefixes[prefix])}"

    def _coin(self, iri: str) -> str:
        namespace = iri[: iri.rindex(v.local_name(iri))]
        name = next(iter(PREFIX.findall(v.local_name(namespace))), "ns")
        prefix = next(p for n in count() if (p := f"{name}{n or ''}") not in self._prefixes)
        self._prefixes[prefix] = namespace
        return prefix
