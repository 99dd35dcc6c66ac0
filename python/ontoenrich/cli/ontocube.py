from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.terminal import (
    deliver,
    language_option,
    output_option,
    overwriting,
    scheduler_option,
    showing_progress,
)

BY_SIZE = "  [default: by corpus size]"
FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("ontocube", short_help="Build a first ontology from documents alone.")
@click.argument("corpus")
@output_option
@language_option
@click.option("--ontology", metavar="FILE", help="Offer only what this ontology lacks.")
@click.option("--owl", type=FILE, help="Also write the result as an OWL ontology.")
@click.option("--iri", default="https://example.org/ontocube", help="The name of that ontology.")
@click.option("--database", type=FILE, help="Keep the tables in this DuckDB file.")
@click.option("--level", default=2, help="The number of keywords in a class.")
@click.option("--keywords", default=2000, help="How many of the most frequent keywords to combine.")
@click.option("--max-gap", default=6, help="The largest mean gap between the keywords of a class.")
@click.option("--min-documents", type=int, help="The documents that a class needs." + BY_SIZE)
@click.option("--min-correlation", type=float, help="The correlation that a class needs." + BY_SIZE)
@click.option("--min-lift", type=float, help="The lift that a class needs." + BY_SIZE)
@click.option("--link-correlation", type=float, help="The correlation that a link needs." + BY_SIZE)
@click.option("--link-lift", type=float, help="The lift that a link needs." + BY_SIZE)
@click.option(
    "--parent-margin", default=0.1, help="By what share of the documents parent and child may differ."
)
@click.option("--signed", is_flag=True, help="Let a parent be any amount rarer than its child.")
@click.option("--literal", is_flag=True, help="As in the paper: whole documents, one level, and every link.")
@click.option("--limit", type=click.IntRange(1), default=200, help="The most classes, and links, to offer.")
@scheduler_option
def command(corpus: str, output: Path, **options: Any) -> None:
    """Find classes, and "has a" links between them, in the documents of CORPUS.

    This is ONTOCUBE, by Garcia-Alvarado, Chen and Ordonez.
    """
    files = [path for path in (options["owl"], options["database"]) if path]
    if output.resolve() in [path.resolve() for path in files]:
        raise click.ClickException(f"{output}: is named for two outputs")
    with showing_progress():
        run = ontoenrich.ontocube(corpus, overwrite=overwriting(), **options)
    deliver(run, output)
    for path in files:
        click.echo(f"Also wrote {click.format_filename(path)}.", err=not output.is_file())
