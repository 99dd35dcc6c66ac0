"""ontoenrich review"""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoenrich.cli.curating import curator_options, missing_lines
from ontoenrich.cli.terminal import printable, quoted, showing_progress

if TYPE_CHECKING:
    from ontoenrich.api.open_edits import Review


@click.command("review")
@click.argument("run", type=click.Path(path_type=Path))
@click.option("--ontology", type=click.Path(path_type=Path), help="[default: the run's]")
@click.option("--all", "everything", is_flag=True, help="Also show what is decided, to change it.")
@click.option(
    "--import",
    "answers",
    type=click.Path(path_type=Path),
    help="Take the decisions in a report's download or an edited table.",
)
@curator_options
def command(run: Path, everything: bool, answers: Path | None, **options: Any) -> None:
    """Accept, reject and edit suggestions, by keyboard.

    Each decision is saved at once, beside the ontology. The ontology itself changes only with `apply`.
    """
    from ontoenrich.api.open_edits import Review

    review = Review(run, **options)
    if answers:
        imported = review.import_file(answers)
        click.echo(f"New decisions: {imported:,}.")
        review.notes += imported.notes
    else:
        _converse(review, everything)

    for note in review.notes:
        click.echo(printable(note))
    counts = Counter[str](row.status for row in review.rows().values())
    statuses = ["accepted", "rejected", "applied", "open", *["missing"] * bool(counts["missing"])]
    click.echo(", ".join(f"{counts[status]:,} {status}" for status in statuses) + ".")
    if review.store.decisions:
        click.echo(printable(f"Decisions are in {_short(review.store.file or run)}."))
    for line in missing_lines(review.missing()):
        click.echo(line)
    if counts["accepted"]:
        ontology = quoted(_short(review.ontology_path)) if review.ontology_path else "ONTOLOGY"
        click.echo(f"Next:\n  ontoenrich apply {ontology} {quoted(run)}")


def _converse(review: Review, everything: bool) -> None:
    from ontoenrich.api.reviewing import WAITING
    from ontoenrich.cli.review_screen import show
    from ontoenrich.cli.review_session import Session

    with showing_progress():
        queue = [id_ for id_, row in review.rows().items() if everything or row.status in WAITING]
        queue.sort(key=lambda id_: review.status(id_) != "missing")
    if queue:
        session = Session(review, queue, everything)
        session.message = " ".join(review.notes)
        show(session)


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
