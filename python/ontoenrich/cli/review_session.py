"""What each key does in the terminal review."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ontoenrich.api.reviewing import WAITING, Field, Preview, Review, Standing, Unknown
from ontoenrich.cli.review_outline import Outline
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import NewConcept, Relation, Suggestion, Synonym, one_line, plain
from ontoenrich.review.fields import YES, split
from ontoenrich.review.preview import statement

PAGE = 15


@dataclass
class Question:
    """A line for the curator to type. `choices` complete it."""

    prompt: str
    answer: Callable[[str], None]
    default: str = ""
    choices: Iterable[str] = ()


@dataclass
class Key:
    """One with no label is not listed."""

    key: str
    label: str
    action: Callable[[], None]


class Session:
    """Shows the card of one suggestion of the `queue`, or the tree, or a `batch` that awaits confirming."""

    def __init__(self, review: Review, queue: list[str], shows_all: bool = False) -> None:
        self.review, self.queue, self._shows_all = review, queue, shows_all
        self.position = 0
        self.message = ""
        self.question: Question | None = None
        self.batch: Preview | None = None
        self.outline = Outline(review)
        self.shows_tree = self.is_finished = False
        self._steps: list[str] = []  # The suggestion that was in view at each step that can be undone.
        self.preview = review.preview(queue[0])

    @property
    def standing(self) -> Standing:
        return self.review.standing(self.queue[self.position])

    def attempt(self, action: Callable[[], None]) -> None:
        self.message = ""
        try:
            action()
        except OntoenrichError as error:
            self.message = str(error)
        if self.shows_tree:
            self.outline.refresh()
            self.shows_tree = bool(self.outline.rows)
        if not self.shows_tree:
            self.preview = self.review.preview(self.queue[self.position])

    def key_rows(self) -> list[list[Key]]:
        quit_ = Key("q", "quit", self._quit)
        if self.batch:
            return [
                [Key("a", "accept all this", self._confirm), Key("escape", "cancel", self._cancel), quit_]
            ]
        undo = Key("u", "undo", self._undo)
        if self.shows_tree:
            return [
                self._tree_keys(),
                [*self._cursor_keys(), undo, Key("h", "cards", self._open_card), quit_],
            ]
        deciding = [
            Key("a", "accept", self._accept),
            Key("r", "reject", lambda: self._reject([self.standing.offered.id])),
            *(
                Key(key, label, partial(self._move, 1))
                for key, label in (("s", "skip"), ("right", ""), (" ", ""))
            ),
            *(Key(key, label, partial(self._move, -1)) for key, label in (("b", "back"), ("left", ""))),
            undo,
            Key("tab", "next kind", self._next_kind),
            Key("/", "find", lambda: self._ask("Find", self._find)),
            Key("h", "tree", self._open_tree),
            quit_,
        ]
        return [self._card_keys(), deciding]

    # The card

    def _card_keys(self) -> list[Key]:
        standing = self.standing
        offered, result, keys = standing.offered, standing.result, []
        if standing.status == "applied":
            return []
        if isinstance(offered, NewConcept) and offered.parents:
            keys += [Key(str(n % 10), "", partial(self._set_parents, str(n))) for n in range(1, 11)]
            keys.append(Key("1-9", "pick parent", lambda: None))
        absent = "new" if isinstance(result, Synonym) else "synonym"
        for field in self.review.fields(offered.id):
            if (field.only != absent or field.name == "parents") and self._is_offered(field):
                keys.append(Key(field.key, field.title.lower(), partial(self._change, field)))
        if isinstance(result, NewConcept) and result.definition:
            keys.append(Key("x", "drop definition", lambda: self._edit(definition="")))
        if standing.needs:
            keys.append(Key("g", "go to its new term", self._go_to_needed))
        if len(group := self._together()) > 1:
            what = offered.group if isinstance(offered, Synonym) else "of this branch"
            keys.append(Key("A", f"accept all {len(group):,} {what}", lambda: self._propose(group)))
        return keys

    def _is_offered(self, field: Field) -> bool:
        refusals = self.preview.plan.refused if self.preview.plan else []
        if field.name == "distinct":
            return field.value or any(refusal.reason == "doubtful" for refusal in refusals)
        return field.name != "reuse" or bool(field.choices)

    def _together(self) -> list[str]:
        standing = self.standing
        is_term = isinstance(standing.result, NewConcept) and standing.status in ("open", "accepted")
        return (self.review.branch if is_term else self.review.group)(standing.offered.id)

    def _change(self, field: Field) -> None:
        def answer(text: str) -> None:
            self._edit(**{field.name: text})

        values = [choice.value for choice in field.choices]
        names = {choice.label: choice.value for choice in field.choices}
        match field.name, field.kind:
            case _, "toggle":
                self._edit(**{field.name: not field.value})
            case _, "choice":
                answer(values[(values.index(field.value) + 1) % len(values)])
            case "reuse", _:
                answer("" if field.value else values[0])
            case "property", _:
                self._ask(field.title, lambda text: answer(names.get(text, text)), choices=names)
            case "parents", "concept":
                self._ask(field.title, answer, choices=self.review.lookup.labels.values())
            case "parents", _:
                prompt = f"{field.title} (numbers, or names with | between them; - for none)"
                self._ask(prompt, self._set_parents, choices=self._names())
            case "synonym_of", _:
                self._ask(
                    field.title, lambda text: answer(self._named(text)), choices=[*names, *self._names()]
                )
            case _:
                hint = f" ({field.hint})" if field.hint else ""
                self._ask(
                    field.title + hint, answer, one_line(field.text), self._verbs() * (field.name == "label")
                )

    def _verbs(self) -> list[str]:
        relation, ontology = self.standing.result, self.review.ontology
        if not (isinstance(relation, Relation) and ontology):
            return []
        usable = (p for p in ontology.properties.values() if p.kind == "object" and not p.deprecated)
        return [prop.label(relation.language) for prop in usable]

    def _names(self) -> list[str]:
        terms = (self.review.standing(id_).result for ids in self.review.tree(True).values() for id_ in ids)
        new = sorted({term.label for term in terms if isinstance(term, NewConcept)})
        return sorted([*self.review.lookup.labels.values(), *new], key=len)

    def _ask(
        self, prompt: str, answer: Callable[[str], None], default: str = "", choices: Iterable[str] = ()
    ) -> None:
        self.question = Question(prompt, answer, default, choices)

    def _named(self, text: str) -> str:
        """A number stands for that parent of the card."""
        offered = self.standing.offered
        if self.shows_tree or not isinstance(offered, NewConcept) or not text.strip().isdecimal():
            return text.strip()
        if not 1 <= int(text) <= len(offered.parents):
            raise OntoenrichError(f"There is no parent {int(text)}")
        return offered.parents[int(text) - 1].iri

    def _set_parents(self, text: str) -> None:
        parts = re.findall(r"\d+", text) if re.fullmatch(r"[\d\s,;|]+", text) else split(text)
        names = [self._named(part) for part in parts if part != "-"]
        try:
            if self.shows_tree:
                self._move_picked(names)
            else:
                self._edit(parents=names)
        except Unknown as unknown:
            prompt = f'No concept is called "{unknown.name}". Add it as a new concept? (y or n)'
            self._ask(prompt, partial(self._add_parent, unknown.name, text))

    def _add_parent(self, label: str, parents: str, answer: str) -> None:
        if answer.strip().casefold() in YES:
            self._enqueue(self.review.propose(label).id, self.position + 1)
            self._set_parents(parents)

    def _edit(self, **edit: Any) -> None:
        self.review.edit(self.standing.offered.id, **edit)
        self._steps.append(self.standing.offered.id)

    def _enqueue(self, id_: str, position: int) -> None:
        """Put it there, and keep the same suggestion in view."""
        current = self.queue[self.position]
        if id_ != current:
            before, after = self.queue[:position], self.queue[position:]
            self.queue = [*(one for one in before if one != id_), id_, *(one for one in after if one != id_)]
            self.position = self.queue.index(current)

    def _go_to_needed(self) -> None:
        """It comes just before this one, so that deciding or skipping it leads back. Two take turns."""
        last, needed = self.queue[self.position - 1 : self.position], self.standing.needs.values()
        self._enqueue(min(needed, key=lambda id_: id_ in last), self.position)
        self.position -= 1

    def _move(self, step: int) -> None:
        if self.position + step == len(self.queue):
            self.message = "That was the last one: q quits."
        self.position = min(max(self.position + step, 0), len(self.queue) - 1)

    def _go_to(self, wanted: Callable[[Suggestion], bool], otherwise: str) -> None:
        ahead = [*range(self.position + 1, len(self.queue)), *range(self.position)]
        found = next((at for at in ahead if wanted(self.review.standing(self.queue[at]).result)), None)
        if found is None:
            raise OntoenrichError(otherwise)
        self.position = found

    def _next_kind(self) -> None:
        kind = kind_of(self.standing.offered)
        self._go_to(lambda other: kind_of(self.review.suggestion(other.id)) != kind, "There is no other kind")

    def _find(self, text: str) -> None:
        self._go_to(
            lambda other: plain(text) in plain(other.statement()), f'No other suggestion has "{text}"'
        )

    # The tree

    def _open_tree(self) -> None:
        """From the card of an unlikely term, or with no other to show, it has the unlikely ones too."""
        id_, likely = self.standing.offered.id, self.review.tree()
        is_term = isinstance(self.standing.offered, NewConcept) and self.standing.status == "open"
        if not likely or (is_term and all(id_ not in ids for ids in likely.values())):
            self.outline.shows_unlikely = True
        self.outline.refresh(id_)
        self.outline.top = 0
        if not self.outline.rows:
            raise OntoenrichError("There are no new terms to show in a tree")
        self.shows_tree = True

    def _open_card(self) -> None:
        if self.outline.current.standing:
            self._show(self.outline.current.key)
        self.shows_tree = False

    def _show(self, id_: str) -> None:
        if id_ not in self.queue:
            self._enqueue(id_, self.position)
        self.position = self.queue.index(id_)

    def _tree_keys(self) -> list[Key]:
        outline, prompt = self.outline, "Move under (names with | between them; - for the top)"
        return [
            Key(" ", "mark", outline.mark),
            Key("m", "move", lambda: self._ask(prompt, self._set_parents, choices=self._names())),
            Key("a", "accept", lambda: self._propose(outline.picked())),
            Key("A", "accept branch", lambda: self._propose(outline.branch())),
            Key("r", "reject", lambda: self._reject(outline.picked())),
        ]

    def _cursor_keys(self) -> list[Key]:
        steps = {"up": -1, "down": 1, "pageup": -PAGE, "pagedown": PAGE}
        return [
            *(Key(key, "", partial(self.outline.step, rows)) for key, rows in steps.items()),
            Key("left", "fold", partial(self.outline.fold, True)),
            Key("right", "unfold", partial(self.outline.fold, False)),
            Key("/", "find", lambda: self._ask("Find", self._find_row)),
            Key(
                "l",
                f"{'hide' if self.outline.shows_unlikely else 'show'} unlikely",
                self.outline.toggle_unlikely,
            ),
            *(Key(key, "", self._open_card) for key in ("enter", "escape")),
        ]

    def _find_row(self, text: str) -> None:
        rows, cursor = self.outline.rows, self.outline.cursor
        ahead = (
            at
            for at in (*range(cursor + 1, len(rows)), *range(cursor))
            if plain(text) in plain(rows[at].label)
        )
        if (found := next(ahead, None)) is None:
            raise OntoenrichError(f'No other row has "{text}"')
        self.outline.cursor = found

    def _move_picked(self, parents: list[str]) -> None:
        self.review.move(terms := self._some(self.outline.picked()), parents)
        self._done(f"Moved {_counted(terms, 'term')}")
        self.outline.refresh(terms[0])

    # Deciding

    def _some(self, ids: list[str]) -> list[str]:
        if not ids:
            raise OntoenrichError("There is no open new term here")
        return ids

    def _propose(self, ids: list[str]) -> None:
        self.batch = self.review.preview(*self._some(ids))

    def _cancel(self) -> None:
        self.batch = None

    def _confirm(self) -> None:
        batch, self.batch = self.batch, None
        if batch:
            self.review.confirm(batch)
            self._decided(f"Accepted {_counted(batch.decisions)}")

    def _accept(self) -> None:
        if self.standing.status == "applied":
            raise OntoenrichError("It is in the ontology already")
        if len(self.preview.needed) > 1:  # More than the card is sure to have room for.
            self.batch = self.preview
            return
        self.review.confirm(self.preview)
        more = f", with {_counted(self.preview.needed, 'new term')}" if self.preview.needed else ""
        self._decided(f"Accepted: {statement(self.standing.result)}{more}")

    def _reject(self, ids: list[str]) -> None:
        if any(self.review.status(id_) == "applied" for id_ in self._some(ids)):
            raise OntoenrichError("It is in the ontology already; remove it there")
        words = self.review.standing(ids[0]).result.statement() if len(ids) == 1 else _counted(ids)
        reopened = [id_ for id_ in self.review.reject(*ids) if id_ not in ids]
        for id_ in reversed(reopened):
            self._enqueue(id_, self.position + 1)
        self._decided(
            f"Rejected: {words}" + f". Reopened {_counted(reopened, 'term')} under it" * bool(reopened)
        )

    def _decided(self, message: str) -> None:
        """Only what lies ahead is ranked anew, and what is reopened, edited or missing comes first."""
        self._done(message)
        review, ahead = self.review, self.position + 1
        ranks = {
            id_: -1 if row.edited or row.status == "missing" else rank
            for rank, (id_, row) in enumerate(review.rows().items())
        }
        self.queue[ahead:] = sorted(self.queue[ahead:], key=lambda id_: ranks.get(id_, -1))
        if not self.shows_tree:
            later = range(ahead, len(self.queue))
            waiting = (at for at in later if self._shows_all or review.status(self.queue[at]) in WAITING)
            if (position := next(waiting, None)) is None:
                self.message += " That was the last one: q quits."
            else:
                self.position = position

    def _done(self, message: str) -> None:
        self._steps.append(self.outline.current.key if self.shows_tree else self.standing.offered.id)
        self.outline.marked.clear()
        self.message = f"{message}."

    def _undo(self) -> None:
        if not self._steps:
            raise OntoenrichError("Nothing to undo")
        key = self._steps.pop()
        self.review.undo()
        if self.shows_tree:
            self.outline.refresh(key)
        elif key in self.queue:
            self.position = self.queue.index(key)
        self.message = "Undone."

    def _quit(self) -> None:
        self.is_finished = True


def _counted(items: list[Any], noun: str = "suggestion") -> str:
    return f"{len(items):,} {noun}{'s' * (len(items) != 1)}"


def kind_of(suggestion: Suggestion) -> str:
    if isinstance(suggestion, NewConcept):
        return "new individual" if suggestion.individual else "new concept"
    return suggestion.kind.replace("is_a", "is-a link")
