"""The requests: which cases go together, in what order, and in what words."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache as once
from functools import cached_property
from importlib.resources import files
from itertools import chain, islice

from ontoenrich import cache
from ontoenrich.judging.cases import (
    Claim,
    Proposer,
    TermCase,
    claim_lists,
    find_candidates,
    name_of,
    term_cases,
)
from ontoenrich.judging.outline import outline
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Evidence, NewConcept, one_line
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.names import Names

SIZES = 24, 6, 1  # Cases in a request, then in the pieces that it is cut into for a model that cannot cope.
TERM_REQUESTS_A_ROUND = 2
SMALL_ONTOLOGY = 300
NEAR_LISTED, POSSIBLE_PARENTS, EXAMPLES = 8, 120, 8
SENTENCES, LONGEST_SENTENCE = 2, 260
BYTES_PER_TOKEN = 3.4
HIERARCHIES = {
    True: "This is a thesaurus: a term goes under its broader topic, kind or whole.",
    False: "In this ontology, a term goes only under what it is a kind of: a part, property or process is "
    "no kind of its whole.",
}


@dataclass(eq=False)
class Question:
    """One request. `choices` gives the IRI or the new term that each id in its text stands for."""

    prompt: str
    text: str
    cases: dict[str, TermCase | Claim]
    choices: dict[str, str | NewConcept] = field(default_factory=dict)
    cut_from: tuple[str, ...] = ()  # The ids of the larger questions that it is a piece of.

    @property
    def messages(self) -> list[dict[str, str]]:
        return [{"role": "system", "content": self.prompt}, {"role": "user", "content": self.text}]

    @cached_property
    def id(self) -> str:
        return cache.key(self.prompt, self.text)[:24]

    @property
    def tokens(self) -> int:
        return round(len((self.prompt + self.text).encode(errors="replace")) / BYTES_PER_TOKEN)

    @property
    def has_controls(self) -> bool:
        return any(isinstance(case, TermCase) and case.held_out for case in self.cases.values())


class Questionnaire:
    """The same run and ontology give the same questions, so that answers can be matched to them later."""

    def __init__(self, run: Run, ontology: Ontology, names: Names, propose: Proposer) -> None:
        self._run, self._ontology, self._propose = run, ontology, propose
        self._terms = term_cases(run, ontology, names, propose)
        self._new = {case.term.label: case.term for case in self._terms if not case.held_out}

    def __iter__(self) -> Iterator[Question]:
        """Those with controls first, then rounds that take the best that is left of every list."""
        terms = map(self.about, _chunks(self._terms, SIZES[0]))
        last_control = max(number for number, case in enumerate(self._terms) if case.held_out)
        yield from islice(terms, last_control // SIZES[0] + 1)
        claims = [map(self.about, _chunks(kind, SIZES[0])) for kind in claim_lists(self._run, self._ontology)]
        while turn := [*chain(*(islice(kind, 1) for kind in claims)), *islice(terms, TERM_REQUESTS_A_ROUND)]:
            yield from turn

    def within(self, max_tokens: int) -> list[Question]:
        chosen: list[Question] = []
        spent = 0
        for question in self:
            spent += question.tokens
            if spent > max_tokens and not question.has_controls:
                break
            chosen.append(question)
        if (needed := sum(question.tokens for question in chosen)) > max_tokens:
            raise OntoenrichError(
                f"{max_tokens:,} tokens are too few: testing the model on this ontology takes {needed:,}"
            )
        return chosen

    def pieces(self, question: Question) -> list[Question]:
        """The same cases in smaller requests; none for a single case."""
        size = next((size for size in SIZES[1:] if size < len(question.cases)), None)
        chunks = _chunks(list(question.cases.values()), size) if size else ()
        return [replace(self.about(cases), cut_from=(*question.cut_from, question.id)) for cases in chunks]

    def about(self, cases: Sequence[TermCase | Claim]) -> Question:
        terms = [case for case in cases if isinstance(case, TermCase)]
        return (
            self._about_terms(terms) if terms else _about_claims([c for c in cases if isinstance(c, Claim)])
        )

    def _about_terms(self, cases: list[TermCase]) -> Question:
        ontology, language = self._ontology, self._run.language
        find_candidates(cases, ontology, self._propose)
        tree, concept_ids = outline(ontology, self._shown(cases), language)
        # Ids follow the alphabet, so that they tell neither a term's rank nor a control from the rest.
        others = self._possible_parents(cases)
        terms = sorted(
            [case.term for case in cases] + others, key=lambda term: (term.label.casefold(), term.id)
        )
        term_ids = {term.id: f"n{number}" for number, term in enumerate(terms, 1)}
        asked = {term_ids[case.term.id]: case for case in sorted(cases, key=lambda c: terms.index(c.term))}
        sections = {
            HIERARCHIES[ontology.idiom == "skos"] + "\n\nTREE": tree,
            **self._house_style(cases, concept_ids),
            "OTHER PROPOSED TERMS": "; ".join(
                f"{term_ids[term.id]} {one_line(term.label)}" for term in terms if term in others
            ),
            "TERMS TO JUDGE": "\n".join(_entry(name, case, concept_ids) for name, case in asked.items()),
        }
        choices: dict[str, str | NewConcept] = {name: iri for iri, name in concept_ids.items()}
        choices |= {term_ids[term.id]: term for term in terms}
        # A term that goes under a control goes under that existing concept.
        choices |= {name: case.held_out.iri for name, case in asked.items() if case.held_out}
        text = "\n\n".join(f"{title}\n{body}" for title, body in sections.items() if body)
        return Question(_prompt("terms"), text, dict(asked), choices)

    def _shown(self, cases: list[TermCase]) -> set[str]:
        concepts = self._ontology.concepts
        if len(self._ontology.current) <= SMALL_ONTOLOGY and len(cases) > 1:
            shown = {concept.iri for concept in self._ontology.current}
        else:
            shown = {iri for case in cases for iri in case.candidates}
            nearest = [iri for case in cases for iri in case.candidates[:NEAR_LISTED]]
            shown |= {p for iri in nearest for p in concepts[iri].parents if not concepts[p].deprecated}
        return shown - {case.held_out.iri for case in cases if case.held_out}

    def _possible_parents(self, cases: list[TermCase]) -> list[NewConcept]:
        labels = list(islice(self._new, POSSIBLE_PARENTS * len(cases) // SIZES[0]))
        labels += [parent.label for case in cases for parent in case.term.new_parents]
        unasked = self._new.keys() - {case.term.label for case in cases}
        return [self._new[label] for label in dict.fromkeys(labels) if label in unasked]

    def _house_style(self, cases: list[TermCase], concept_ids: dict[str, str]) -> dict[str, str]:
        """How the concepts around these terms are named and defined."""
        language, count = self._run.language, EXAMPLES * len(cases) // SIZES[0]
        drawn = sorted(concept_ids, key=lambda iri: zlib.crc32(iri.encode(errors="replace")))
        likely = {iri for case in cases for iri in case.candidates[:1]}
        concepts = [self._ontology.concepts[iri] for iri in drawn]
        names = (
            f"{one_line(name.text)} = {concept_ids[concept.iri]}"
            for concept in concepts
            for name in concept.names_in(language)[1:][-1:]
            if name.kind not in ("label", "iri")
        )
        siblings = sorted(concepts, key=lambda concept: likely.isdisjoint(concept.parents))
        definitions = (
            f"{one_line(name_of(concept, language))}: {_quoted(concept.definition(language))}"
            for concept in siblings
            if concept.definition(language)
        )
        return {
            "EXAMPLES OF ITS OTHER NAMES": "; ".join(islice(names, 2 * count)),
            "EXAMPLES OF ITS DEFINITIONS": "\n".join(islice(definitions, count // 2)),
        }


def _entry(name: str, case: TermCase, concept_ids: dict[str, str]) -> str:
    term = case.term
    near = [concept_ids[iri] for iri in case.candidates if iri in concept_ids][:NEAR_LISTED]
    near.sort(key=lambda concept: int(concept[1:]))
    lines = [f"{name} {one_line(term.label)} | near: {' '.join(near)}"]
    if term.definition:
        lines.append(f" definition: {_quoted(term.definition.text)}")
    return "\n".join(lines + _sentences(term.evidence[: SENTENCES - bool(term.definition)]))


def _about_claims(claims: list[Claim]) -> Question:
    ordered = sorted(
        claims, key=lambda claim: zlib.crc32((claim.beginning + claim.ending).encode(errors="replace"))
    )
    asked = {f"s{number}": claim for number, claim in enumerate(ordered, 1)}
    lines = chain.from_iterable(
        [f"{name} {_quoted(f'{claim.beginning} {claim.ending}')}", *_sentences(claim.evidence[:SENTENCES])]
        for name, claim in asked.items()
    )
    return Question(_prompt("claims"), "\n".join(lines), dict(asked))


def _sentences(evidence: Iterable[Evidence]) -> list[str]:
    """A long sentence is cut down to what lies around its marks."""
    lines = []
    for passage in evidence:
        first, last = (min(passage.marks)[0], max(passage.marks)[1]) if passage.marks else (0, 0)
        margin = max(LONGEST_SENTENCE - (last - first), 80) // 2
        start = max(0, min(first - margin, len(passage.text) - LONGEST_SENTENCE))
        stop = max(last + margin, start + LONGEST_SENTENCE)
        text = "…" * (start > 0) + passage.text[start:stop] + "…" * (stop < len(passage.text))
        lines.append(f" - {_quoted(text)}")
    return lines


def _quoted(text: str) -> str:
    return json.dumps(one_line(text)[: 2 * LONGEST_SENTENCE], ensure_ascii=False)


def _chunks(cases: Sequence[TermCase | Claim], size: int) -> Iterator[Sequence[TermCase | Claim]]:
    return (cases[start : start + size] for start in range(0, len(cases), size))


@once
def _prompt(kind: str) -> str:
    return files(__package__).joinpath(f"{kind}_prompt.txt").read_text(encoding="utf-8")
