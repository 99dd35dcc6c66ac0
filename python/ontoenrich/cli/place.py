from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.curating import explain_table
from ontoenrich.cli.judge import deliver_judged, llm_option, url_option
from ontoenrich.cli.terminal import (
    language_option,
    model_option,
    output_option,
    overwriting,
    scheduler_option,
)


@click.command("place")
@click.argument("ontology")
@click.argument("corpus", required=False)
@click.option("--terms", metavar="FILE", help="One term a line, or a table with term and definition columns.")
@click.option("--term", metavar="TEXT", multiple=True, help="A term to place, in place of a file.")
@output_option
@click.option(
    "--table",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write what becomes of each term as a table: .xlsx, .csv or .tsv.",
)
@language_option
@model_option
@click.option("--focus", metavar="CONCEPT", help="Offer parents only under this label, IRI or OBO id.")
@click.option("--known", metavar="FILE", multiple=True, help="A reference ontology whose IRIs to reuse.")
@llm_option
@url_option
@scheduler_option
def command(
    ontology: str,
    corpus: str | None,
    terms: str | None,
    term: tuple[str, ...],
    output: Path,
    table: Path | None,
    llm: str | None,
    url: str | None,
    **options: Any,
) -> None:
    """Say of each term that you give whether ONTOLOGY has it, and else where it goes.

    CORPUS is optional: it adds evidence, and what the documents say about each term.
    """
    if bool(terms) == bool(term):
        raise click.UsageError("Give either --terms FILE or --term TEXT.")
    if output.suffix.lower() in (".xlsx", ".csv", ".tsv"):
        raise click.UsageError(f"-o names the run file. For a table, give --table {output}.")
    if table:
        from ontoenrich.model.outputs import check_output

        check_output(table, "", [ontology, terms, output], overwrite=True)
    deliver_judged(
        lambda: ontoenrich.place(ontology, corpus, terms=Path(terms) if terms else term, **options),
        output,
        llm,
        url,
    )
    if table:
        ontoenrich.export(output, "tsv", table, overwrite=overwriting())
        explain_table(output, table)
