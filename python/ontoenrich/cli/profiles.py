from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.terminal import (
    deliver,
    language_option,
    output_option,
    scheduler_option,
    showing_progress,
)


@click.command("profiles", short_help="Propose terms that are used like existing concepts.")
@click.argument("ontology")
@click.argument("corpus")
@output_option
@language_option
@click.option(
    "--candidates",
    metavar="terms|nouns|FILE",
    default="terms",
    help="The likeliest new terms of the corpus, all its nouns, or a term list.",
)
@click.option(
    "--distance",
    type=click.Choice(["path", "reachable", "taxonomy"]),
    default="path",
    help="The distance between concepts that the weights are fitted to.",
)
@click.option("--max-path", default=2, help="The longest path that counts as reachable.")
@click.option("--window", default=5, help="How many words away a collocator may be.")
@click.option(
    "--steps", default=1, help="Fits in all. Each keeps the influential properties and widens the window."
)
@click.option(
    "--max-properties", type=int, help="The most collocators that a step adds.  [default: up to 1500]"
)
@click.option("--smoothing", default=0.5, help="The share of a profile that comes from all the concepts.")
@click.option(
    "--min-frequency", type=int, help="The mentions that a term needs.  [default: 2 to 5, by corpus size]"
)
@click.option(
    "--threshold",
    type=float,
    help="Propose under this divergence.  [default: the distance of related concepts]",
)
@click.option(
    "--literal",
    is_flag=True,
    help="As in the paper: collocators alone, and the nearest concept as the place.",
)
@scheduler_option
def command(ontology: str, corpus: str, output: Path, **options: Any) -> None:
    """Propose the terms of CORPUS that stand near the same words as a concept of ONTOLOGY.

    This is the method of statistical profiles, by Faatz, Seeberg and Steinmetz.
    """
    with showing_progress():
        run = ontoenrich.profiles(ontology, corpus, **options)
    deliver(run, output)
