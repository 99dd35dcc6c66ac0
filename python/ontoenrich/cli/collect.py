from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.terminal import printable, quoted, showing_progress


@click.command("collect")
@click.argument("ontology")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The folder to fill.")
@click.option(
    "--service",
    type=click.Choice(["wikipedia", "europepmc", "arxiv"]),
    default="wikipedia",
    help="Where to search.",
)
@click.option("--by", type=click.Choice(["concept", "branch"]), default="concept", help="What gets a query.")
@click.option(
    "--per-query", type=click.IntRange(1, 10_000), default=20, help="How many hits to take from each."
)
@click.option("--limit", type=click.IntRange(1), help="Stop after adding this many documents.")
@click.option("--focus", metavar="CONCEPT", help="Keep to the branch under this label, IRI or OBO id.")
@click.option("--context", metavar="PHRASE", default="", help="A phrase that every document must also hold.")
@click.option(
    "--language", metavar="CODE", help="Which labels, and which Wikipedia.  [default: the ontology's]"
)
@click.option(
    "--contact",
    metavar="EMAIL",
    envvar="ONTOENRICH_CONTACT",
    show_envvar=True,
    help="Sent to the service; Wikipedia then allows 20 times the requests.",
)
@click.option("--address", metavar="URL", help="The address of a mirror of the service.")
@click.option("--dry-run", is_flag=True, help="Print the queries, and send nothing.")
def command(ontology: str, output: Path, **options: Any) -> None:
    """Build a corpus from Wikipedia, Europe PMC or arXiv.

    Sends the labels of ONTOLOGY to the service as queries. Stop it at any time: the same command resumes.
    """
    if options["service"] == "wikipedia" and not (options["contact"] or options["dry_run"]):
        click.echo("Wikipedia allows 10 requests a minute; with --contact EMAIL, it allows 200.", err=True)
    with showing_progress():
        result = ontoenrich.collect(ontology, output, **options)
    if options["dry_run"]:
        click.echo("\n".join(map(printable, result.queries)))
        return
    for query, cause in result.rejected.items():
        click.echo(printable(f"The service rejected {query}: {cause}"))
    click.echo(
        f"Added {result.added:,} documents; {printable(str(output))} has had {result.documents:,} in all."
    )
    if result.waiting:
        click.echo(
            f"{result.waiting:,} of {len(result.queries):,} queries are left; the same command goes on."
        )
    if result.documents:
        click.echo(f"Next:\n  ontoenrich enrich {quoted(ontology)} {quoted(output)}")
