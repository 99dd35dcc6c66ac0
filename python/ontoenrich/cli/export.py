"""ontoenrich export"""

from pathlib import Path
from typing import Any

import click

from ontoenrich.cli.curating import (
    asking_for_range,
    curator_options,
    explain_table,
    id_range_option,
    provenance_option,
    top_option,
)
from ontoenrich.cli.terminal import overwrite_option, printable


@click.command("export")
@click.argument("run", type=click.Path(path_type=Path))
@click.option(
    "--to", type=click.Choice(["robot", "kgcl", "tsv", "xlsx", "rdf"], case_sensitive=False), required=True
)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="[default: the standard output]"
)
@overwrite_option
@click.option("--ontology", type=click.Path(path_type=Path), help="[default: the run's]")
@top_option
@click.option("--all", "everything", is_flag=True, help="Also take the open suggestions.")
@id_range_option
@provenance_option
@curator_options
def command(run: Path, to: str, output: Path | None, id_range: str | None, **options: Any) -> None:
    """Export suggestions for ROBOT, KGCL, a spreadsheet or a triple store.

    A table (tsv or xlsx) has every suggestion, to decide on. The other formats have the accepted ones.
    """
    from ontoenrich.api.exporting import export

    result = asking_for_range(lambda chosen: export(run, to, output, id_range=chosen, **options), id_range)
    if output is None:
        click.echo(result.text.encode(), nl=False)
    for note in result.notes:
        click.echo(printable(note), err=True)
    click.echo(
        printable(f"Suggestions exported{f' to {output}' if output else ''}: {result.suggestions:,}."),
        err=True,
    )
    if to in ("tsv", "xlsx") and output:
        explain_table(run, output)
