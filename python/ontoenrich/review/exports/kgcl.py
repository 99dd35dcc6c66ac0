"""Changes in the Knowledge Graph Change Language."""

import re
from itertools import count

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.edits import one_line
from ontoenrich.review.planning import Plan

PREFIX = re.compile(r"[A-Za-z0-9_]+")
SCOPES = {predicate: scope for scope, predicate in v.OBO_SYNONYMS.items()}


class Inexpressible(Exception):
    pass


def commands(plan: Plan, ontology: Ontology) -> tuple[str, list[str]]:
    """The commands, and notes on what KGCL cannot say and on the prefixes used."""
    writer = _Writer(plan, ontology)
    statements = {decision.suggestion.id: decision.suggestion.statement() for decision in plan.decisions}
    lines, notes = [], []
    for change in plan.changes:
        try:
            lines.append(writer.command(change))
        except Inexpressible as cause:
            if str(cause):
                notes.append(f"Left out of KGCL: {statements[change.suggestion]}: {cause}")
    notes += [f"The prefix {prefix}: stands for {namespace}" for prefix, namespace in writer.used.items()]
    return "".join(f"{line}\n" for line in dict.fromkeys(lines) if line), list(dict.fromkeys(notes))


class _Writer:
    def __init__(self, plan: Plan, ontology: Ontology) -> None:
        self.used: dict[str, str] = {}
        self._prefixes = {p: ns for p, ns in (ontology.prefixes | v.PREFIXES).items() if PREFIX.fullmatch(p)}
        self._obo_ids = OboIds(ontology.prefixes)
        self._new_properties = plan.new_properties
        self._individuals = {change.subject for change in plan.changes if change.role == "individual"}
        # The new entities that no command has created yet, each with its suggestion.
        self._absent = {c.subject: c.suggestion for c in plan.changes if c.role in ("concept", "individual")}
        self._xl_forms = {
            c.subject: c.value for c in plan.changes if c.predicate == v.SKOS_XL + "literalForm"
        }
        self._said: set[tuple[str, Value]] = set()

    def command(self, change: Change) -> str:
        """Nothing for what KGCL implies or has no place for, such as declarations and provenance."""
        if change.role in ("concept", "individual", "property", "provenance", "membership"):
            return ""
        value = self._xl_forms.get(change.value.text, change.value)
        if change.role == "label" and self._absent.get(change.subject):
            return self._node(change.subject, value)
        for end in (change.subject, value.text):
            if end in self._absent:
                raise Inexpressible(
                    ""
                    if change.role != "relation" and end == change.subject
                    else "it needs a concept that is left out"
                )
        subject = self._curie(change.subject)
        if change.role == "definition":
            return f"add definition {_quoted(value.text)} to {subject}"
        if not value.is_iri:
            scope = SCOPES.get(change.predicate, "exact")
            return (
                ""
                if (change.subject, value) in self._said
                else f"create {scope} synonym {_name(value)} for {subject}"
            )
        if change.predicate in self._new_properties:
            raise Inexpressible("it cannot create a property")
        predicate = {"subclass": v.SUBCLASS_OF, "type": v.RDF_TYPE}.get(change.axiom, change.predicate)
        return f"create edge {subject} {self._curie(predicate)} {self._curie(value.text)}"

    def _node(self, iri: str, label: Value) -> str:
        self._absent[iri] = ""  # One try: a translation must not stand in for the label.
        if iri in self._individuals:
            raise Inexpressible("it cannot create an individual")
        name = _name(label)
        del self._absent[iri]
        self._said.add((iri, label))
        return f"create node {self._curie(iri)} {name}"

    def _curie(self, iri: str) -> str:
        """The parser silently drops an IRI in a namespace that it does not know."""
        if iri.startswith(v.OBO) and re.fullmatch(r"\w+:\w+", short := self._obo_ids.id(iri)):
            return short
        fitting = [
            prefix
            for prefix, namespace in self._prefixes.items()
            if iri.startswith(namespace) and iri != namespace
        ]
        if fitting:
            prefix = max(fitting, key=lambda prefix: len(self._prefixes[prefix]))
        else:
            namespace = iri[: iri.rindex(v.local_name(iri))]
            name = next(iter(PREFIX.findall(v.local_name(namespace))), "ns")
            prefix = next(p for n in count() if (p := f"{name}{n or ''}") not in self._prefixes)
            self._prefixes[prefix] = namespace
        if prefix not in v.PREFIXES:
            self.used[prefix] = self._prefixes[prefix]
        return f"{prefix}:{iri.removeprefix(self._prefixes[prefix])}"


def _quoted(text: str) -> str:
    if "'" in text:
        raise Inexpressible(f"it has no way to write the apostrophe in: {one_line(text)}")
    return f"'{one_line(text)}'"


def _name(literal: Value) -> str:
    return _quoted(literal.text) + (f"@{literal.language}" if literal.language else "")
