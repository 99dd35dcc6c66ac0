"""ontoenrich apply"""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoenrich.cli.curating import (
    ROWS,
    asking_for_range,
    curator_options,
    id_range_option,
    missing_lines,
    provenance_option,
    top_option,
)
from ontoenrich.cli.terminal import overwrite_option, printable, showing_progress

if TYPE_CHECKING:
    from ontoenrich.api.applying import Applied

DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@click.command("apply")
@click.argument("ontology", type=click.Path(path_type=Path))
@click.argument("run", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a new file, and leave ONTOLOGY as it is.",
)
@overwrite_option
@top_option
@click.option("--restore", is_flag=True, help="Also bring back what was applied once and is missing now.")
@click.option(
    "--decisions",
    type=click.Path(path_type=Path),
    help="Take in a report's download or an edited table first.",
)
@click.option("--dry-run", is_flag=True, help="Show the diff, and write nothing.")
@id_range_option
@click.option("--reason", is_flag=True, help="Refuse what HermiT finds unsatisfiable. Needs Java.")
@click.option(
    "--imported", is_flag=True, help="Also write statements about imported concepts, into ONTOLOGY."
)
@provenance_option
@curator_options
def command(ontology: Path, run: Path, id_range: str | None, **options: Any) -> None:
    """Write the accepted suggestions into the ontology.

    Every original byte is kept. A suggestion that conflicts with the ontology is named and left out, the
    others are written, and the exit status is 1.
    """
    from ontoenrich.api.applying import RefusalWarning, apply

    def applying(id_range: str | None) -> Applied:
        with showing_progress(), warnings.catch_warnings():
            warnings.simplefilter("ignore", RefusalWarning)
            return apply(ontology, run, id_range=id_range, **options)

    result = asking_for_range(applying, id_range)
    for line in result.diff.split("\n")[:-1]:
        harmless = "".join(letter for letter in line if letter.isprintable() or letter == "\t")
        click.secho(harmless if sys.stdout.isatty() else line, fg=DIFF_COLOURS.get(line[:1]))
    target = options["output"] or ontology
    for line in _summary(result, target, options["dry_run"]):
        click.echo(line, err=options["dry_run"] or not target.is_file())
    for refusal in result.plan.refused:
        click.echo(printable(f"Not added: {refusal}"), err=True)
    if any(refusal.reason == "conflict" for refusal in result.plan.refused):
        raise SystemExit(1)


def _summary(result: Applied, target: Path, dry_run: bool) -> Iterator[str]:
    from ontoenrich.review.preview import statement

    yield from map(printable, result.notes)
    plan = result.plan
    added = plan.added
    for decision in added[:ROWS]:
        yield "  + " + printable(statement(decision.suggestion) + f"  <{decision.iri}>" * bool(decision.iri))
    if len(added) > ROWS:
        yield f"  and {len(added) - ROWS:,} more"
    yield from (printable(f"Note: {warning}") for warning in plan.warned)
    for iri, label in plan.new_properties.items():
        yield printable(f'New property: "{label}" <{iri}>')
    if present := len(plan.decisions) - len(added):
        yield f"Already in the ontology: {present:,}."
    if added:
        count = f"{len(added):,} suggestion{'s' if len(added) > 1 else ''}"
        yield printable(f"{'Would add' if dry_run else 'Added'} {count} to {target}.")
    elif plan.decisions or plan.refused or result.missing or result.notes:
        yield "Nothing to add."
    else:
        yield "Nothing to add: no accepted suggestion is waiting. Use `ontoenrich review`, or --top N."
    yield from missing_lines(result.missing)
