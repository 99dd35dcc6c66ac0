"""Additions to OBO: stanzas in the order of their ids, and clauses in the order of their tags."""

import re
from collections.abc import Iterator

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import obo
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Triple
from ontoenrich.ontology.text import SourceText
from ontoenrich.ontology.writers.layout import Block, Insertion, Layout, UnwritableError, Writer, by_subject
from ontoenrich.ontology.writers.obo_clauses import BUILT_IN, Clause, Clauses, as_obo, escape

_STANZAS = {iri: kind for kind, iri in obo.STANZA_TYPES.items()} | {
    v.ANNOTATION_PROPERTY: "Typedef",
    v.DATA_PROPERTY: "Typedef",
}
_TERM_TAGS = """id is_anonymous name namespace alt_id def comment subset synonym xref builtin instance_of is_a
    intersection_of union_of equivalent_to disjoint_from relationship property_value is_obsolete replaced_by
    consider created_by creation_date"""
_TYPEDEF_TAGS = """id is_anonymous name namespace alt_id def comment subset synonym xref property_value domain
    range builtin holds_over_chain is_metadata_tag is_class_level is_a relationship is_obsolete created_by
    creation_date"""
_HEADER_TAGS = "format-version data-version date saved-by auto-generated-by subsetdef synonymtypedef"
_TAG_ORDER = {"Term": _TERM_TAGS, "Instance": _TERM_TAGS, "Typedef": _TYPEDEF_TAGS, "header": _HEADER_TAGS}
_RANKS = {kind: {tag: rank for rank, tag in enumerate(tags.split())} for kind, tags in _TAG_ORDER.items()}
_SYNONYM_TYPE = Value(obo.SYNONYM_TYPE_PROPERTY, is_iri=True)
_ONLY_ONCE = ("name", "namespace", "def", "comment", "created_by", "creation_date")


class Obo(Writer):
    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        super().__init__(source, document, stated)
        self._file = obo.OboFile(self.text)
        # With a line break in front, every line starts with one. Offsets into `_lines` are one too high.
        self._lines = "\n" + self.text.replace("\ufeff", " ", self.text.startswith("\ufeff"))
        heads = list(obo.STANZA.finditer(self._lines))
        ends = [head.start() for head in heads] + [len(self._lines)]
        self._header = self._block("header", 0, ends[0])
        stanzas = [self._block(head[1], head.start(), end) for head, end in zip(heads, ends[1:], strict=True)]
        self._layout = Layout(self.text, stanzas, self._header.end)
        self._stanzas = {self._file.ids.iri(stanza.subject): stanza for stanza in reversed(stanzas)}

    def _block(self, kind: str, start: int, end: int) -> Block:
        """A stanza's subject is its id as written, since that is what the file is sorted by."""
        identifier = re.compile(r"\n[ \t]*id:(.*)").search(self._lines, start, end)
        content = self._lines[start:end].rstrip()
        return Block(
            obo.unquoted(identifier[1].strip()) if identifier else "",
            start,
            max(0, start + len(content) - 1),
            kind,
        )

    def expressible(self, changes: list[Change]) -> list[Change]:
        changes = [as_obo(change) for change in changes if not _is_built_in(change.subject)]
        types = _synonym_types(changes)
        expressible = [change for change in changes if change.subject not in types]
        for subject, own in by_subject(changes):
            if subject in types:
                expressible += self._header_line_says(subject, own)
            elif subject not in self._stanzas:
                expressible += self._new_stanza_says(subject, own)
        return expressible

    def _header_line_says(self, subject: str, changes: list[Change]) -> Iterator[Change]:
        """A synonym type is a line of the header, which holds its name and nothing else."""
        if (subject, v.SUBPROPERTY_OF, obo.SYNONYM_TYPE_PROPERTY) not in self.stated:
            name = _labels(changes).get(subject, v.local_name(subject))
            yield Change("declare", "property", subject, Value(v.ANNOTATION_PROPERTY, is_iri=True))
            yield Change("annotation_subproperty", "property", subject, _SYNONYM_TYPE)
            yield Change("annotation", "property", subject, Value(name), v.RDFS_LABEL)

    def _new_stanza_says(self, subject: str, changes: list[Change]) -> Iterator[Change]:
        """A stanza declares its entity and puts it in the default namespace."""
        if not any(change.axiom == "declare" for change in changes):
            yield Change("declare", "concept", subject, Value(v.OWL_CLASS, is_iri=True))
        namespace = self._file.default_namespace
        if namespace and not any(change.predicate == v.OBO_NAMESPACE for change in changes):
            yield Change("annotation", "membership", subject, Value(namespace), v.OBO_NAMESPACE)

    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        labels = {iri: text for iri, (text, _, _) in self.document.graph.texts(v.RDFS_LABEL)}
        labels |= _labels(changes)
        spelling, types = Clauses(self._file.ids, labels), _synonym_types(changes)
        default_namespace = Clause("namespace", self._file.default_namespace)
        for subject, own in by_subject(changes):
            identifier = self._file.ids.id(subject)
            clauses = [spelling.of(change) for change in own if change.axiom != "declare"]
            declared = [change.value.text for change in own if change.axiom == "declare"]
            if subject in types:
                line = Clause("synonymtypedef", f'{identifier} "{escape(labels[subject])}"')
                yield from self._add(self._header, [line])
            elif subject in self._stanzas:
                yield from self._add(self._stanzas[subject], clauses)
            elif declared:
                yield self._new_stanza(
                    identifier, declared[0], [c for c in clauses if c != default_namespace]
                )
            else:
                raise UnwritableError(f"it has no stanza whose first id is {identifier}")

    def _new_stanza(self, identifier: str, declared: str, clauses: list[Clause]) -> Insertion:
        kind, layout = _STANZAS[declared], self._layout
        if kind == "Instance" and not layout.peers(kind):
            raise UnwritableError("Protégé and ROBOT stop reading OBO at an individual; add it as a class")
        clauses = [Clause("id", identifier), *clauses]
        if declared == v.ANNOTATION_PROPERTY:
            clauses.append(Clause("is_metadata_tag", "true"))
        _check_once(identifier, [clause.tag for clause in clauses])
        clauses.sort(key=lambda clause: _order(kind, clause))
        block = layout.neighbor(identifier, kind)
        peers = layout.peers(kind)
        offset = block.end if block else self._header.end
        if peers and peers[0].start and identifier < peers[0].subject < peers[-1].subject:
            offset = max(0, len(self.text[: peers[0].start].rstrip()))
        lines = "".join(f"\n{clause}" for clause in clauses)
        return Insertion(offset, f"\n\n[{kind}]{lines}", rank=1 + list(obo.STANZA_TYPES).index(kind))

    def _add(self, block: Block, clauses: list[Clause]) -> Iterator[Insertion]:
        """Each clause follows the last one that sorts before it."""
        ranks = _RANKS.get(block.kind, _RANKS["Term"])
        found = list(obo.CLAUSE.finditer(self._lines, block.start, block.end + 1))
        present = [(Clause(line[1], line[2]), line.end() - 1) for line in found]
        _check_once(block.subject, [c.tag for c in clauses] + list({c.tag for c, _ in present}))
        for clause in sorted(clauses, key=lambda clause: _order(block.kind, clause)):
            order = _order(block.kind, clause)
            before = [
                end for other, end in present if other.tag in ranks and _order(block.kind, other) <= order
            ]
            same_tag = [end for other, end in present if other.tag == clause.tag]
            if same_tag:  # Other tools order tags otherwise; a tag's lines stay together all the same.
                before = [end for end in before if end <= same_tag[-1]]
            yield Insertion(before[-1], f"\n{clause}") if before else Insertion(block.start, f"{clause}\n")


def _labels(changes: list[Change]) -> dict[str, str]:
    return {change.subject: change.value.text for change in changes if change.predicate == v.RDFS_LABEL}


def _synonym_types(changes: list[Change]) -> set[str]:
    return {change.subject for change in changes if change.value == _SYNONYM_TYPE}


def _is_built_in(iri: str) -> bool:
    return iri in BUILT_IN or iri.startswith(v.OBO_IN_OWL)


def _order(kind: str, clause: Clause) -> tuple[int, str, str]:
    quoted = obo.QUOTED.match(clause.value)
    first = obo.unescape(quoted[1]) if quoted else clause.value
    return _RANKS.get(kind, _RANKS["Term"]).get(clause.tag, 99), first.lower(), first


def _check_once(identifier: str, tags: list[str]) -> None:
    for tag in _ONLY_ONCE:
        if tags.count(tag) > 1:
            raise UnwritableError(f"{identifier} would get a second '{tag}', and OBO allows one")
