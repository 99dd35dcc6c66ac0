"""A run as it stands in one editor, kept and indexed so that a click is answered at once."""

import functools
import secrets
from collections import defaultdict
from functools import cached_property
from pathlib import Path

import msgspec

from ontoenrich.api.editing import LIKELY, EditorReview, Ontology, read_copy
from ontoenrich.api.reviewing import Review, Standing
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import read_bytes
from ontoenrich.model.run import EquivalenceClass, Neighbor, Run
from ontoenrich.model.suggestions import IsA, NewConcept, Relation, Term, plain
from ontoenrich_bridge.messages import Editor, Row, Unsaved

NEIGHBOR = "neighbor "


class RunFile:
    """`edition` changes when the file does. Until there is one, the run is empty."""

    def __init__(self, path: str, stamp: object) -> None:
        self.path, self.edition = path, f"{path} {stamp}"
        self.run = Run.load(path) if stamp else Run("")
        self.run.ontology = None  # It may have been made for a copy, or on another machine.
        # The main table's last row for each id, after the standing and the place in the tree that it shows.
        self.rows_made: dict[str, tuple[Standing, list[str] | None, Row]] = {}

    def neighbor(self, topic: str) -> Neighbor:
        position = int(topic.removeprefix(NEIGHBOR))
        if position >= len(self.run.neighbor_sets):
            raise OntoenrichError("the run has changed; select the neighbor again")
        return self.run.neighbor_sets[position]

    @cached_property
    def new_terms(self) -> dict[str, str]:
        """The id of a new term, by any of its spellings."""
        terms = self.run.individuals + self.run.concepts
        return {plain(name): new.id for new in reversed(terms) for name in (*new.variants, new.label)}

    @cached_property
    def neighbors(self) -> dict[str, list[int]]:
        """By concept, positions in the run's `neighbor_sets`."""
        found = defaultdict(list)
        for position, neighbor in enumerate(self.run.neighbor_sets):
            found[neighbor.concept].append(position)
        return found

    @cached_property
    def classes(self) -> dict[str, list[EquivalenceClass]]:
        """By the id of a rule, its equivalence classes."""
        found = defaultdict(list)
        for group in self.run.equivalence_classes:
            for rule in group.rules:
                found[rule].append(group)
        return found


class Desk:
    """One moment of a review. `version` tells it from any other."""

    def __init__(self, file: RunFile, review: EditorReview) -> None:
        self.file, self.run, self.review = file, file.run, review
        self.version = secrets.token_hex(8)

    @cached_property
    def rows(self) -> dict[str, Standing]:
        return self.review.rows()

    def linked(self, term: Term, standing: Standing) -> Term:
        """A new term that the editor holds already has an IRI."""
        return (not term.iri and self.review.written(standing.needs.get(term.label, ""))) or term

    def parents(self, standing: Standing) -> list[Term]:
        """Where a term or an is-a link is put. The ontology has the last word on one that is in it."""
        result, concepts = standing.result, self.review.ontology.concepts
        if not isinstance(result, NewConcept):
            return [result.parent] if isinstance(result, IsA) else []
        written = self.review.written(result.id) if standing.status == "applied" else None
        if written and written.iri in concepts:
            return [Term(self.review.name(iri) or iri, iri) for iri in concepts[written.iri].parents]
        return [self.linked(Term(p.label or p.iri, p.iri or None), standing) for p in result.parents]

    @cached_property
    def ghosts(self) -> dict[str, list[str]]:
        """What each term of the tree hangs under. A new term that the editor holds goes by its IRI."""
        found = defaultdict(list)
        for key, ids in self.review.current.tree().items():
            written = self.review.written(key)
            for id_ in ids:
                found[id_].append((written and written.iri) or key)
        return found

    @cached_property
    def rules(self) -> dict[str | None, list[Standing]]:
        found = defaultdict(list)
        for standing in self.rows.values():
            if isinstance(rule := standing.result, Relation):
                for iri in {self.linked(end, standing).iri for end in (rule.subject, rule.object)}:
                    found[iri].append(standing)
        return found

    @cached_property
    def placements(self) -> dict[str | None, list[tuple[Standing, float]]]:
        """By parent, the new terms and existing concepts that may belong under it, and how likely that is."""
        found = defaultdict(list)
        for id_, standing in self.rows.items():
            chances = {parent.iri: standing.result.confidence for parent in self.parents(standing)}
            if isinstance(offered := self.review.current.suggestion(id_), NewConcept):
                ruled_out = {place.iri for place in standing.rejected_places}
                for parent in offered.parents:
                    if parent.iri in ruled_out or parent.confidence >= LIKELY:
                        chances.setdefault(
                            parent.iri, offered.measures.get("termhood", 1) * parent.confidence
                        )
            for iri, chance in chances.items():
                found[iri].append((standing, chance))
        return found


class _Drawer:
    """Holds a review's latest desk. A late question about an earlier moment gets that one too."""

    def __init__(self, file: RunFile, review: EditorReview) -> None:
        self._desk, self._version = Desk(file, review), -1

    def desk(self, editor: Editor) -> Desk:
        if editor.version > self._version:
            unsaved = Unsaved()
            if editor.unsaved:
                unsaved = msgspec.json.decode(read_bytes(editor.unsaved), type=Unsaved)
            self._desk.review.update(unsaved.accepted, unsaved.undone)
            self._desk, self._version = Desk(self._desk.file, self._desk.review), editor.version
        return self._desk


def ontology_of(editor: Editor) -> Ontology:
    return _read(editor.source, editor.path, editor.unsaved, editor.revision)


def review_of(editor: Editor, run: Run | None = None, ontology: Ontology | None = None) -> Review:
    if editor.decisions:
        Path(editor.decisions).parent.mkdir(parents=True, exist_ok=True)
    source, who = ontology or editor.path, (editor.curator, editor.orcid)
    return Review(run or Run(""), source, editor.decisions, *who, provenance=editor.provenance and None)


def desk_at(editor: Editor, run: str) -> Desk:
    path = Path(run)
    stamp = (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None
    return _drawer(msgspec.structs.replace(editor, version=0), _run_file(run, stamp)).desk(editor)


@functools.lru_cache(maxsize=2)
def _read(source: str, path: str | None, *moment: object) -> Ontology:
    return read_copy(source, path)


_run_file = functools.lru_cache(maxsize=4)(RunFile)


@functools.lru_cache(maxsize=4)
def _drawer(editor: Editor, file: RunFile) -> _Drawer:
    ontology = ontology_of(editor)
    return _Drawer(file, EditorReview(review_of(editor, file.run, ontology), ontology))
