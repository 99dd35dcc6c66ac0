"""The terminal review's screen and keyboard."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    ConditionalContainer,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.utils import get_cwidth

from ontoenrich.cli import review_card
from ontoenrich.cli.review_card import DIM, FIELD_WIDTH, Line
from ontoenrich.cli.review_session import Session

ALIASES = {"c-i": "tab", "c-m": "enter", "c-c": "q", "c-d": "q", "c-z": "u"}
SCROLLING = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15}
COMPLETIONS = 30


def show(session: Session) -> None:
    with suppress(EOFError):  # Piped keys ran out.
        Screen(session).application.run()


class Screen(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._scroll = 0
        self._line = Buffer(completer=self, complete_while_typing=True, multiline=False)
        self._is_asking = Condition(lambda: session.question is not None)
        self._card = Window(FormattedTextControl(self._card_text, focusable=True, show_cursor=False))
        rows = [
            Window(FormattedTextControl(lambda: [*review_card.heading(session)]), height=1, style="reverse"),
            self._card,
            Window(FormattedTextControl(self._footer), dont_extend_height=True),
            ConditionalContainer(
                Window(BufferControl(self._line), wrap_lines=True, dont_extend_height=True), self._is_asking
            ),
        ]
        menu = Float(CompletionsMenu(max_height=10), xcursor=True, ycursor=True)
        layout = Layout(FloatContainer(HSplit(rows), [menu]), self._card)
        self.application: Application[None] = Application(
            layout, key_bindings=self._bindings(), full_screen=True
        )
        self.application.ttimeoutlen = 0.05

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key in (Keys.Any, "right", "left", "escape", *SCROLLING, *ALIASES):
            bindings.add(key, filter=~self._is_asking, eager=key == "escape")(self._pressed)
        bindings.add("enter", filter=self._is_asking)(self._answered)
        for key in ("escape", "c-c"):
            bindings.add(key, filter=self._is_asking, eager=True)(lambda _: self._close_question())
        return bindings

    def _pressed(self, event: KeyPressEvent) -> None:
        session, key = self._session, event.key_sequence[0].key
        name = key.value if isinstance(key, Keys) else key
        actions = {one.key: one.action for row in session.key_rows() for one in row}
        if action := actions.get(ALIASES.get(name, name)):
            self._scroll = 0
            session.attempt(action)
        else:
            self._scroll = max(0, self._scroll + SCROLLING.get(name, 0))
        self._follow()

    def _follow(self) -> None:
        session = self._session
        if session.is_finished and not self.application.is_done:
            self.application.exit()
        elif session.question:
            self._line.document = Document(session.question.default)
            self.application.layout.focus(self._line)

    def _answered(self, _: KeyPressEvent) -> None:
        question, text = self._session.question, self._line.text
        self._close_question()
        if question and (text.strip() or question.default):
            self._session.attempt(partial(question.answer, text))
            self._follow()

    def _close_question(self) -> None:
        self._session.question = None
        self._line.reset()
        self.application.layout.focus(self._card)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.rpartition("|")[2].lstrip()
        choices = self._session.question.choices if self._session.question and not typed[:1].isdigit() else ()
        fitting = dict.fromkeys(choice for choice in choices if typed.casefold() in choice.casefold())
        return (Completion(choice, -len(typed)) for choice in islice(fitting, COMPLETIONS))

    def _card_text(self) -> StyleAndTextTuples:
        session, size = self._session, self.application.output.get_size()
        height = size.rows - 2 - len(self._footer_lines())
        if session.shows_tree and not session.batch:
            marked, rows = session.outline.marked, session.outline.visible(max(height - 1, 1))
            tree = (review_card.branch(row, has_cursor, row.key in marked) for has_cursor, row in rows)
            return _joined([[], *(next(_wrapped(line, size.columns - 1)) for line in tree)])
        lines: list[Line] = [[]]
        for line in review_card.batch(session.batch) if session.batch else ():
            lines += [[("", " "), *piece] for piece in _wrapped(line, size.columns - 2)]
        for number, (field, line) in enumerate(() if session.batch else review_card.card(session, size.rows)):
            margin = FIELD_WIDTH if number else 0
            for at, piece in enumerate(_wrapped(line, size.columns - margin - 2)):
                lines.append([(DIM, " " + ("" if at else field).ljust(margin)), *piece])
        self._scroll = max(0, min(self._scroll, len(lines) - height))
        lines = lines[self._scroll :]
        if len(lines) > height + 1:
            lines[height:] = [[(DIM, f" ↓ {len(lines) - height:,} more lines")]]
        return _joined(lines)

    def _footer(self) -> StyleAndTextTuples:
        return _joined(self._footer_lines())

    def _footer_lines(self) -> list[Line]:
        session = self._session
        if session.question:
            lines: list[Line] = [[("bold", session.question.prompt), (DIM, "  Enter confirms, Esc cancels")]]
        else:
            lines = [[("italic", session.message)], *map(review_card.key_line, session.key_rows())]
        width = self.application.output.get_size().columns - 2
        return [[("", " "), *piece] for line in lines for piece in _wrapped(line, width)]


def _wrapped(line: Line, width: int) -> Iterator[Line]:
    """Broken at spaces, and with nothing that a terminal would obey."""
    letters = [(style, c if c.isprintable() or c == "\xa0" else " ") for style, text in line for c in text]
    piece: Line = []
    used = 0
    for word in re.finditer(f"[^ ]{{1,{max(width // 2, 1)}}}| +", "".join(c for _, c in letters)):
        if used + get_cwidth(word[0]) > width and word[0].strip():
            yield piece
            piece, used = [], 0
        piece += [(style, c.replace("\xa0", " ")) for style, c in letters[word.start() : word.end()]]
        used += get_cwidth(word[0])
    yield piece


def _joined(lines: Iterable[Line]) -> StyleAndTextTuples:
    parts: StyleAndTextTuples = [part for line in lines for part in (*line, ("", "\n"))]
    return parts[:-1]
