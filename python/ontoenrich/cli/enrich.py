from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.judge import deliver_judged, llm_option, url_option
from ontoenrich.cli.terminal import language_option, model_option, output_option, scheduler_option
from ontoenrich.garbage import keep_freed_memory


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
@llm_option
@url_option
@scheduler_option
def command(
    ontology: str, corpus: str, output: Path, llm: str | None, url: str | None, **options: Any
) -> None:
    """Suggest what ONTOLOGY lacks, from the documents in CORPUS.

    CORPUS is a folder, a zip archive or one file, such as JSON Lines with an id and a text on each line.
    """
    keep_freed_memory()
    deliver_judged(lambda: ontoenrich.enrich(ontology, corpus, **options), output, llm, url)
