from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.terminal import deliver, language_option, model_option, output_option, showing_progress


@click.command("enrich")
@click.argument("ontology")
@click.argument("corpus")
@output_option
@language_option
@model_option
@click.option("--focus", metavar="CONCEPT", help="Keep to the branch under this label, IRI or OBO id.")
@click.option("--known", metavar="FILE", multiple=True, help="A reference ontology whose IRIs to reuse.")
@click.option("--since", metavar="RUN", help="Show only what is new or better supported than in this run.")
@click.option("--limit", type=click.IntRange(1), default=1000, help="The most new concepts to offer.")
def command(ontology: str, corpus: str, output: Path, **options: Any) -> None:
    """Suggest what ONTOLOGY lacks, from the documents in CORPUS.

    CORPUS is a folder, a zip archive or one file, such as JSON Lines with an id and a text on each line.
    """
    with showing_progress():
        run = ontoenrich.enrich(ontology, corpus, **options)
    deliver(run, output)
