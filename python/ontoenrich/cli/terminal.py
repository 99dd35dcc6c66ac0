"""What the commands that make a run share: options, progress, and the closing table."""

from __future__ import annotations

import functools
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoenrich.model.progress import watching

if TYPE_CHECKING:
    from rich.table import Table

    from ontoenrich.model.run import Run
    from ontoenrich.model.suggestions import NewConcept, Suggestion

ROWS = {"concepts": 15}
OTHER_ROWS = 5
TITLES = {"concepts": "new concepts", "is_a": "missing is-a links"}


overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace an output file, whatever it holds."
)


def output_option(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command that makes a run -o and --overwrite, and refuse its output before the work."""

    @functools.wraps(command)
    def guarded(output: Path, overwrite: bool, **options: Any) -> None:
        from ontoenrich.model.outputs import RUN, check_output

        given = [options.get(name) for name in ("ontology", "corpus", "terms", "candidates")]
        check_output(output, RUN, [*given, *options.get("known", ())], overwrite)
        command(output=output, **options)

    path = click.Path(dir_okay=False, path_type=Path)
    option = click.option("-o", "--output", type=path, default="run.json", help="The run file to write.")
    return option(overwrite_option(guarded))


def overwriting() -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.params.get("overwrite"))


language_option = click.option(
    "--language", metavar="CODE", help="Such as en, fr or de.  [default: detected]"
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Send the documents to this Dask cluster to be read."
)
model_option = click.option(
    "--model",
    metavar="NAME",
    help="The encoder: a Hugging Face name, a folder, or 'none'.  [default: by language]",
)


def printable(text: str) -> str:
    """Text on one line, with nothing that a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def quoted(path: str | Path) -> str:
    return subprocess.list2cmdline([str(path)]) if os.name == "nt" else shlex.quote(str(path))


@contextmanager
def showing_progress() -> Iterator[None]:
    """One line that follows the work, on a terminal only."""
    if not sys.stderr.isatty():
        yield
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=console, transient=True) as display:
        console.show_cursor()  # Ctrl-C leaves no time to restore it.
        task = display.add_task("Starting", total=None)

        def show(step: str, done: int, total: int) -> None:
            display.tasks[0].total = None
            display.update(
                task, description=printable(step), completed=done, total=(total and total + 1) or None
            )

        with watching(show):
            yield


def deliver(run: Run, output: Path) -> None:
    """Save a run, then show its best suggestions and what to type next."""
    from rich.console import Console

    run.save(output, overwrite=overwriting())
    console = Console(markup=False, emoji=False, highlight=False, stderr=not output.is_file())
    for name, suggestions in run.lists().items():
        if suggestions:
            console.print(_table(run, name, suggestions), "")
    for line in run.summary():
        console.print(printable(line), soft_wrap=True)
    if any(run.suggestions()):
        console.print(f"Wrote {printable(str(output))}. Next:", soft_wrap=True)
        console.print(f"  ontoenrich review {quoted(output)}", style="bold", soft_wrap=True)
        console.print(f"  ontoenrich report {quoted(output)} -o report.html", style="bold", soft_wrap=True)
    else:
        console.print(f"Nothing to suggest. Wrote {printable(str(output))}.", soft_wrap=True)


def _table(run: Run, name: str, suggestions: list[Suggestion]) -> Table:
    from rich import box
    from rich.table import Table

    shown = suggestions[: ROWS.get(name, OTHER_ROWS)]
    what = "terms" if (run.command, name) == ("place", "concepts") else TITLES.get(name, name)
    title = f"{what.capitalize()}: {len(shown)} of {len(suggestions):,}"
    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, show_edge=False)
    styled = {concept.label: concept.styled for concept in run.concepts if concept.styled}
    rows = [_cells(suggestion, styled) for suggestion in shown]
    for heading in rows[0]:
        table.add_column(heading, justify="right" if heading in ("Confidence", "Documents") else "left")
    for row in rows:
        table.add_row(*map(printable, row.values()))
    return table


def _cells(suggestion: Suggestion, styled: dict[str, str]) -> dict[str, str]:
    from ontoenrich.model.suggestions import DRAFTED, DROPPED, NewConcept, NewDefinition

    is_drafted = suggestion.drafted or (
        isinstance(suggestion, NewDefinition) and suggestion.definition.drafted
    )
    mark = f" ({DRAFTED})" * is_drafted + f" ({DROPPED})" * suggestion.is_dropped()
    if isinstance(suggestion, NewConcept):
        cells = {"Term": suggestion.in_house_style().label + mark, "Place": _place(suggestion, styled)}
    else:
        statement = suggestion.statement()
        cells = {"Suggestion": (statement if len(statement) <= 120 else statement[:119] + "…") + mark}
    is_certain = isinstance(suggestion, NewConcept) and suggestion.existing
    return cells | {
        "Confidence": "" if is_certain else f"{suggestion.confidence:.0%}",
        "Documents": f"{suggestion.documents:,}",
    }


def _place(concept: NewConcept, styled: dict[str, str]) -> str:
    if concept.same_as:
        twin = concept.twin().label or concept.same_as
        return f"{'already there' if concept.existing else 'probably the same'} as {twin}"
    if concept.under:
        return f"under {styled.get(concept.under, concept.under)} (new)"
    if concept.new_branch or not concept.parents:
        return "a new branch" if concept.new_branch else ""
    return f"under {concept.parents[0].label or concept.parents[0].iri}"
