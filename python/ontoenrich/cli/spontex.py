from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.patterns import SUPPORT_HELP, mining_options
from ontoenrich.cli.terminal import deliver, output_option, overwriting, scheduler_option, showing_progress


@click.command("spontex")
@click.argument("ontology")
@click.argument("corpus")
@output_option
@click.option(
    "--min-support",
    metavar="N",
    help=f"{SUPPORT_HELP} Passages count as documents.  [default: by corpus size]",
)
@click.option(
    "--literal", is_flag=True, help="As in the paper: any lemma is an item, and a sentence is an itemset."
)
@click.option(
    "--min-closeness",
    type=click.FloatRange(0, 1),
    help="To be a concept's neighbor.  [default: by corpus size; 0.4 with --literal]",
)
@click.option("--min-implication", type=click.FloatRange(0, 1), default=0.5, help="To be a rule.")
@click.option("--neighbors", type=click.IntRange(1), default=20, help="The most neighbors of a concept.")
@click.option("--limit", type=click.IntRange(1), default=1000, help="The most rules to offer.")
@mining_options
@click.option(
    "--reading",
    type=click.Choice(["siblings", "synonyms"]),
    default="siblings",
    help="Whether the new terms of an equivalence class are several concepts or one.",
)
@click.option(
    "--expanded",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a copy of ONTOLOGY with the likely rules and their terms added.",
)
@scheduler_option
def command(ontology: str, corpus: str, output: Path, expanded: Path | None, **options: Any) -> None:
    """Find labelled rules from sequential patterns (SPONTEX).

    Gives the neighbor sets of ONTOLOGY's concepts in CORPUS, rules such as rain –causes→ flood, their
    equivalence classes, and the new concepts that they bring.
    """
    if expanded and expanded.resolve() == output.resolve():
        raise click.ClickException(f"{output}: cannot be both the run file and the expanded ontology")
    with showing_progress():
        run = ontoenrich.spontex(ontology, corpus, expanded=expanded, overwrite=overwriting(), **options)
    deliver(run, output)
