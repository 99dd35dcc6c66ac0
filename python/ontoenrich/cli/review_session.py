"""What each key does in the terminal review."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

from ontoenrich.api.reviewing import Review
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import (
    NewConcept,
    NewDefinition,
    Relation,
    Scope,
    Suggestion,
    Synonym,
    plain,
)
from ontoenrich.review.edits import edited, one_line
from ontoenrich.review.planning import Plan

SCOPES = get_args(Scope)


@dataclass
class Question:
    """A line for the curator to type. `choices` complete it."""

    prompt: str
    answer: Callable[[str], None]
    default: str = ""
    choices: Iterable[str] = ()


@dataclass
class Key:
    key: str
    label: str
    action: Callable[[], None]


class Session:
    """`current` is the suggestion in view, with the edits made so far."""

    def __init__(self, review: Review, queue: list[Suggestion]) -> None:
        self.review, self.queue = review, queue
        self.position = 0
        self.message = ""
        self.question: Question | None = None
        self.is_finished = False
        self.preview: Plan | None = None
        self._edited: dict[int, Suggestion] = {}
        # Each step's position, and the edited suggestion before it; None for a decision.
        self._steps: list[tuple[int, Suggestion | None]] = []
        self._look()

    @property
    def offered(self) -> Suggestion:
        return self.queue[self.position]

    @property
    def current(self) -> Suggestion:
        return self._edited.get(self.position) or self.review.proposal(self.offered)

    def attempt(self, action: Callable[[], None]) -> None:
        self.message = ""
        try:
            action()
            self._look()
        except OntoenrichError as error:
            self.message = str(error)

    def _look(self) -> None:
        self.preview = self.review.preview(self.current)

    def keys(self) -> list[Key]:
        return [
            Key("a", "accept", self._accept),
            Key("r", "reject", self._reject),
            Key("s", "skip", lambda: self._move(1)),
            Key("b", "back", lambda: self._move(-1)),
            Key("u", "undo", self._undo),
            Key("tab", "next kind", self._next_kind),
            Key("/", "find", lambda: self._ask("Find", self._find)),
            Key("q", "quit", self._quit),
        ]

    def editing_keys(self) -> list[Key]:
        current = self.current
        rename = Key("n", "rename", lambda: self._ask_for("label", "Label", current.label))
        as_synonym = Key("y", "synonym of…", self._ask_synonym_of)
        match current:
            case NewConcept():
                return [rename, *self._concept_keys(current), as_synonym]
            case Synonym():
                scope = SCOPES[(SCOPES.index(current.scope) + 1) % len(SCOPES)]
                return [rename, Key("c", "scope", lambda: self._edit(scope=scope)), as_synonym]
            case Relation():
                return self._relation_keys(current)
            case NewDefinition():
                return [self._definition_key(current.definition.text)]
        return [Key("p", "parent…", lambda: self._ask("Parent", self._set_parents, choices=self._labels()))]

    def _definition_key(self, text: str) -> Key:
        return Key("d", "definition", lambda: self._ask_for("definition", "Definition", one_line(text)))

    def _concept_keys(self, concept: NewConcept) -> list[Key]:
        names = " | ".join(concept.synonyms + concept.abbreviations)
        parents = "Parents (numbers, or labels with | between them)"
        keys = [
            Key("p", "parents…", lambda: self._ask(parents, self._set_parents, choices=self._labels())),
            self._definition_key(concept.definition.text if concept.definition else ""),
            Key(
                "o",
                "other names",
                lambda: self._ask("Other names", lambda text: self._edit(synonyms=text.split("|")), names),
            ),
            Key("t", "translate", lambda: self._ask("Translation (such as fr: crue)", self._translate)),
            Key("i", "individual", lambda: self._edit(individual=not concept.individual)),
        ]
        if concept.definition:
            keys.insert(2, Key("x", "drop definition", lambda: self._edit(definition="")))
        if isinstance(self.offered, NewConcept) and (reuse := self.offered.reuse):
            keys.append(Key("e", "reuse", lambda: self._edit(reuse="" if concept.reuse else reuse)))
        return keys

    def _relation_keys(self, relation: Relation) -> list[Key]:
        ontology = self.review.ontology
        properties = ontology.properties.values() if ontology else []
        verbs = [
            prop.label(relation.language)
            for prop in properties
            if prop.kind == "object" and not prop.deprecated
        ]
        keys = [
            Key(
                "n", "change verb", lambda: self._ask_for("label", "Verb or property", relation.label, verbs)
            ),
            Key("v", "reverse", lambda: self._edit(reverse=True)),
        ]
        if not ontology or ontology.idiom != "skos":
            keys.append(
                Key("l", "link or restriction", lambda: self._edit(restriction=not relation.restriction))
            )
        return keys

    def pick(self, number: int) -> None:
        """Make the parent with this number the only one."""
        if isinstance(self.offered, NewConcept):
            self._set_parents(str(number))

    def _labels(self) -> list[str]:
        return sorted(self.review.lookup.labels.values(), key=len)

    def _ask(
        self, prompt: str, answer: Callable[[str], None], default: str = "", choices: Iterable[str] = ()
    ) -> None:
        self.question = Question(prompt, answer, default, choices)

    def _ask_for(self, field: str, prompt: str, default: str, choices: Iterable[str] = ()) -> None:
        self._ask(prompt, lambda text: self._edit(**{field: text}), default, choices)

    def _ask_synonym_of(self) -> None:
        offered = self.offered
        near = [other.label for other in offered.nearest] if isinstance(offered, NewConcept) else []
        self._ask(
            "Synonym of", lambda text: self._edit(synonym_of=self._named(text)), "", [*near, *self._labels()]
        )

    def _named(self, text: str) -> str:
        """A number stands for that parent."""
        parents = self.offered.parents if isinstance(self.offered, NewConcept) else []
        if not text.strip().isdecimal():
            return text.strip()
        if not 1 <= int(text) <= len(parents):
            raise OntoenrichError(f"There is no parent {int(text)}")
        return parents[int(text) - 1].iri

    def _set_parents(self, text: str) -> None:
        parts = re.split(r"[\s,;|]+" if re.fullmatch(r"[\d\s,;|]+", text) else r"\|", text)
        names = [self._named(part) for part in parts if part.strip()]
        if isinstance(self.current, Synonym):  # Back from "synonym of".
            self._replace(
                edited(self.offered, {"label": self.current.label, "parents": names}, self.review.lookup.find)
            )
        else:
            self._edit(parents=names)

    def _translate(self, text: str) -> None:
        language, colon, translation = text.partition(":")
        if not colon:
            raise OntoenrichError("Type a language, a colon and the translation, such as fr: crue")
        self._edit(translations={language.strip(): translation})

    def _edit(self, **edit: Any) -> None:
        self._replace(edited(self.current, edit, self.review.lookup.find))

    def _replace(self, suggestion: Suggestion) -> None:
        self._steps.append((self.position, self.current))
        self._edited[self.position] = suggestion

    def _accept(self) -> None:
        self.review.accept_as(self.current)
        self._decided(f"Accepted: {self.current.statement()}")

    def _reject(self) -> None:
        self.review.reject(self.offered)
        self._decided(f"Rejected: {self.offered.statement()}")

    def _decided(self, message: str) -> None:
        self._steps.append((self.position, None))
        self._move(1)
        self.message = f"{message}. {self.message}".strip()

    def _undo(self) -> None:
        if not self._steps:
            raise OntoenrichError("Nothing to undo")
        position, before = self._steps.pop()
        if before is None:
            self.review.undo()
        else:
            self._edited[position] = before
        self.position, self.message = position, "Undone."

    def _move(self, step: int) -> None:
        if self.position + step == len(self.queue):
            self.message = "That was the last one: q quits."
        self.position = min(max(self.position + step, 0), len(self.queue) - 1)

    def _go_to(self, wanted: Callable[[Suggestion], bool], otherwise: str) -> None:
        ahead = [*range(self.position + 1, len(self.queue)), *range(self.position)]
        found = next((position for position in ahead if wanted(self.queue[position])), None)
        if found is None:
            raise OntoenrichError(otherwise)
        self.position = found

    def _next_kind(self) -> None:
        kind = kind_of(self.offered)
        self._go_to(lambda other: kind_of(other) != kind, "There is no other kind")

    def _find(self, text: str) -> None:
        self._go_to(
            lambda other: plain(text) in plain(other.statement()), f'No other suggestion has "{text}"'
        )

    def _quit(self) -> None:
        self.is_finished = True


def kind_of(suggestion: Suggestion) -> str:
    if isinstance(suggestion, NewConcept):
        return "new individual" if suggestion.individual else "new concept"
    return suggestion.kind.replace("is_a", "is-a link")
