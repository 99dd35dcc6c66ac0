"""What review, apply and export share."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ontoenrich.cli.terminal import printable, quoted

if TYPE_CHECKING:
    from ontoenrich.model.decisions import Decision

Result = TypeVar("Result")
ROWS = 30

top_option = click.option(
    "--top",
    type=click.IntRange(min=0),
    default=0,
    show_default=False,
    metavar="N",
    help="Also take the first N new concepts, each in the place that the run gives it.",
)
id_range_option = click.option(
    "--id-range",
    metavar="OWNER",
    help="The owner or number of a range in *-idranges.owl.  [default: the curator's]",
)

provenance_option = click.option(
    "--provenance/--no-provenance",
    default=None,
    help="Say who added what, when and from where.  [default: on, or ONTOENRICH_PROVENANCE]",
)


def curator_options(command: Callable[..., Any]) -> Callable[..., Any]:
    name = click.option(
        "--curator", metavar="NAME", help="Who decides.  [default: ONTOENRICH_CURATOR, or git's user]"
    )
    orcid = click.option("--orcid", metavar="ID", help="Their ORCID.  [default: ONTOENRICH_ORCID]")
    return name(orcid(command))


def explain_table(run: Path, table: Path) -> None:
    click.echo(printable(f"Write accept or reject in the decision column of {table}, then:"), err=True)
    click.echo(f"  ontoenrich review {quoted(run)} --import {quoted(table)}", err=True)


def missing_lines(missing: list[Decision]) -> Iterator[str]:
    from ontoenrich.review.preview import statement

    if missing:
        yield "Applied once, and no longer in the ontology:"
        yield from ("  - " + printable(statement(decision.suggestion)) for decision in missing[:ROWS])
        if len(missing) > ROWS:
            yield f"  and {len(missing) - ROWS:,} more"
        yield "Bring them back with `ontoenrich apply --restore`, or reject them in `ontoenrich review`."


def asking_for_range(work: Callable[[str | None], Result], id_range: str | None) -> Result:
    """Do work that mints identifiers; on a terminal, ask if it is unclear whose range to use."""
    from ontoenrich.review.identifiers import UnclearRange

    try:
        return work(id_range)
    except UnclearRange as unclear:
        if id_range or not unclear.owners or not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise
        for number, owner in enumerate(unclear.owners, 1):
            click.echo(f"{number:3} {printable(owner)}", err=True)
        choice = click.prompt(
            "Which ID range is yours?", type=click.IntRange(1, len(unclear.owners)), err=True
        )
        return work(unclear.owners[choice - 1])
