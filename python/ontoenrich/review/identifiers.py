"""Minting IRIs that follow the ontology's pattern and were never used."""

import hashlib
import re
import uuid
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, takewhile

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import NewConcept, plain
from ontoenrich.ontology.idranges import IdRange, IdRanges, read_id_ranges
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.iri_patterns import Pattern, concept_pattern, pattern_of, property_pattern, spelled

NUMBER = re.compile(r"\d+")


class UnclearRange(OntoenrichError):
    """The ontology has ID ranges, and none is plainly this user's."""

    def __init__(self, message: str, owners: list[str]) -> None:
        super().__init__(message)
        self.owners = owners


@dataclass
class Claim:
    """Who mints, from which ID range, and the IRIs that are reserved outside the ontology.

    `id_range` is an owner or a range's number. Without it, the range is that of the curator who decided, or
    else the one that one of `names` owns. For a preview, which `is_trial`, any range will do.
    `minted` is the ledger, and `reserved` holds other IRIs that must not be given out.
    """

    names: Sequence[str] = ()
    id_range: str | None = None
    minted: Mapping[str, str] = field(default_factory=dict)
    reserved: Sequence[str] = ()
    is_trial: bool = False


def meaning_of(concept: NewConcept) -> str:
    """A digest of a concept, by which the ledger gives it the same IRI in every export and branch."""
    return _digest("concept", plain(concept.label), *sorted(p.iri or p.label for p in concept.parents))


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


class Scheme:
    """What an ontology's identifiers look like, and which it uses."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology

    @cached_property
    def ranges(self) -> IdRanges | None:
        return read_id_ranges(self.ontology.path, self.ontology.iris) if self.ontology.path else None

    @cached_property
    def concepts(self) -> Pattern:
        if self.ranges:
            namespace, stem = re.split(r"(?<=[/#:])(?=[^/#:]*$)", self.ranges.prefix)
            return Pattern("number", namespace, stem, digits=self.ranges.digits)
        return concept_pattern(self.ontology)

    @cached_property
    def properties(self) -> Pattern:
        return property_pattern(self.ontology, self.concepts)

    @cached_property
    def xl_labels(self) -> Pattern:
        samples = (iri for concept in self.ontology.current for iri in concept.xl_labels)
        pattern = pattern_of(next(samples, "")) or self.concepts
        return (
            pattern
            if pattern.kind in ("uuid", "hex")
            else Pattern("hex", pattern.namespace, "xl_", digits=12)
        )

    @cached_property
    def numbers(self) -> set[int]:
        iris, prefix = self.ontology.iris, self.concepts.prefix
        following = iris[bisect_left(iris, prefix) :]
        return set(_numbers(takewhile(lambda iri: iri.startswith(prefix), following), prefix))

    def uses(self, iri: str) -> bool:
        at = bisect_left(self.ontology.iris, iri)
        return self.ontology.iris[at : at + 1] == [iri]


def _numbers(iris: Iterable[str], prefix: str) -> Iterator[int]:
    for iri in iris:
        if iri.startswith(prefix) and (match := NUMBER.match(iri, len(prefix))):
            yield int(match[0])


class Minter:
    """Gives out the IRIs of one plan. `minted` holds the numbered ones, for the ledger.

    `decider` has the name and ORCID of the curator whose decision is being planned.
    """

    def __init__(self, scheme: Scheme, claim: Claim, held: Iterable[str] = ()) -> None:
        """`held` are the IRIs that the plan's decisions have already."""
        self.minted: dict[str, str] = {}
        self._scheme, self._claim = scheme, claim
        self._taken = {*claim.reserved, *held}
        self._numbers: dict[tuple[IdRange, ...], Iterator[int]] = {}
        self.decider: Sequence[str] = ()

    @property
    def namespace(self) -> str:
        return self._scheme.concepts.namespace

    def concept(self, concept: NewConcept, earlier: str | None) -> str:
        """`earlier` is the IRI that its decision has already."""
        if earlier is None or self._scheme.uses(earlier):
            return self._mint(self._scheme.concepts, concept.label, meaning_of(concept))
        return earlier

    def new_property(self, label: str) -> str:
        return self._mint(self._scheme.properties, label, _digest("property", plain(label)))

    def xl_label(self, concept: str, text: str, tag: str) -> str:
        return self._mint(self._scheme.xl_labels, text, _digest("label", concept, text, tag))

    def _mint(self, pattern: Pattern, label: str, meaning: str) -> str:
        if pattern.kind == "number":
            iri = self._numbered(pattern, meaning)
            self.minted[iri] = meaning
        else:
            iris = (pattern.prefix + _name(pattern, label, meaning, n) + pattern.ending for n in count(1))
            iri = next(filter(self._is_free, iris))
        self._taken.add(iri)
        return iri

    def _is_free(self, iri: str) -> bool:
        return iri not in self._taken and not self._scheme.uses(iri)

    def _numbered(self, pattern: Pattern, meaning: str) -> str:
        spans = self._spans()
        for iri in self._earlier.get(meaning, []):
            numbers = _numbers([iri], pattern.prefix)
            if self._is_free(iri) and any(r.first <= n <= r.last for n in numbers for r in spans):
                return iri
        free = self._numbers.setdefault(spans, self._free_numbers(spans))
        iris = (f"{pattern.prefix}{number:0{pattern.digits}}{pattern.ending}" for number in free)
        return next(filter(self._is_free, iris))

    @cached_property
    def _earlier(self) -> dict[str, list[str]]:
        earlier: dict[str, list[str]] = {}
        for iri, meaning in self._claim.minted.items():
            earlier.setdefault(meaning, []).append(iri)
        return earlier

    def _spans(self) -> tuple[IdRange, ...]:
        if self._scheme.ranges:
            return tuple(_own_ranges(self._scheme.ranges, self._claim, self.decider))
        return (IdRange("", "", 1, 10 ** (self._scheme.concepts.digits or 30) - 1),)

    def _free_numbers(self, spans: Sequence[IdRange]) -> Iterator[int]:
        """Numbers above the highest in use: one in a gap may have named a concept that was deleted."""
        ranges, prefix = self._scheme.ranges, self._scheme.concepts.prefix
        used = self._scheme.numbers | set(_numbers([*self._claim.minted, *self._claim.reserved], prefix))
        for span in spans:
            last = span.last
            while not ranges and last in used:  # An id such as EX:9999999 is a sentinel, not the latest.
                last -= 1
            highest = max((number for number in used if span.first <= number <= last), default=span.first - 1)
            yield from range(max(highest, 0) + 1, last + 1)
        if ranges:
            raise OntoenrichError(f"{ranges.path}: the ID range of {spans[0].owner} is full")
        yield from count(max(used | {spans[0].last}) + 1)


def _name(pattern: Pattern, label: str, meaning: str, attempt: int) -> str:
    if pattern.kind == "name":
        return spelled(label if attempt == 1 else f"{label} {attempt}", pattern.spelling)
    code = uuid.uuid5(uuid.NAMESPACE_URL, f"{pattern.prefix} {meaning} {attempt}")
    if pattern.kind == "uuid":
        return str(code).replace("-", pattern.spelling)
    return hashlib.sha256(code.bytes).hexdigest()[: pattern.digits]


def _own_ranges(ranges: IdRanges, claim: Claim, decider: Sequence[str]) -> list[IdRange]:
    if claim.is_trial:
        return [IdRange("", "", 1, 10**ranges.digits - 1)]
    for names in [[claim.id_range]] if claim.id_range else [decider, claim.names]:
        wanted = {name.strip().casefold() for name in names if name}
        if unclear := [owner for owner in ranges.unclear if owner.strip().casefold() in wanted]:
            cause = f"the range of {unclear[0]} has the name of another's; give each range a name of its own"
            raise OntoenrichError(f"{ranges.path}: {cause}")
        if own := [span for span in ranges.ranges if span.owner.strip().casefold() in wanted]:
            return own
    numbered = [span for span in ranges.ranges if span.name.casefold() == (claim.id_range or "").casefold()]
    if len(shared := list(dict.fromkeys(span.owner for span in numbered))) > 1:
        cause = f"range {claim.id_range} has several owners; name one with --id-range: {', '.join(shared)}"
        raise UnclearRange(f"{ranges.path}: {cause}", shared)
    if numbered:
        return numbered
    owners = list(dict.fromkeys(span.owner or span.name for span in ranges.ranges))
    who = claim.id_range or next(filter(None, claim.names), "you")
    raise UnclearRange(
        f'{ranges.path}: no ID range belongs to "{who}"; choose one with --id-range: {", ".join(owners)}',
        owners,
    )
