from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import ontoenrich
from ontoenrich.cli.terminal import language_option, overwrite_option, printable, showing_progress

SHOWN = 15
SUPPORT_HELP = "A count of documents, such as 5, or a share, such as 0.01 or 1%."


def mining_options(function: Callable[..., None]) -> Callable[..., None]:
    """The options that `spontex` has too."""
    count = click.IntRange(1)
    for option in (
        language_option,
        click.option("--items", type=count, default=1500, help="How many words to keep, by tf-idf."),
        click.option("--hierarchy", is_flag=True, help="A concept also counts for its ancestors."),
        click.option("--window", type=count, help="The most sentences that a pattern may span."),
        click.option("--max-gap", type=count, help="The most sentences from one itemset to the next."),
    ):
        function = option(function)
    return function


@click.command("patterns")
@click.argument("source", metavar="INPUT")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write them all: a table if the name ends in .tsv, else SPMF's format.",
)
@overwrite_option
@click.option("--min-support", default="0.05", metavar="N", help=SUPPORT_HELP)
@click.option("--max-length", type=click.IntRange(1), help="The most items in a pattern.")
@click.option("--maximal", is_flag=True, help="Only patterns that no other frequent pattern contains.")
@click.option("--ontology", metavar="FILE", help="Keep each of its terms as one item.")
@mining_options
@click.option(
    "--max-patterns", type=click.IntRange(1, 2**31 - 2), default=50_000_000, help="Refuse a larger result."
)
def command(source: str, output: Path | None, **options: Any) -> None:
    """Mine the frequent sequential patterns of INPUT.

    INPUT is a corpus, in which a document is a sequence and a sentence an itemset, or a .spmf file.
    """
    with showing_progress():
        found = ontoenrich.patterns(source, output=output, **options)
    lines = []
    if commonest := found.commonest(SHOWN, min_length=2) or found.commonest(SHOWN):
        lines += ["Support  Pattern", *(f"{one.support:>7,}  {printable(str(one))}" for one in commonest), ""]
    lines += map(printable, found.notes)
    lines.append(
        f"{len(found):,} patterns, each in {found.min_support:,} or more of {found.sequences:,} sequences."
    )
    if found:
        lines.append(
            "By length: " + "; ".join(f"{n}: {count:,}" for n, count in found.lengths().items()) + "."
        )
        lines.append(
            f"Wrote {printable(str(output))}." if output else "To keep them all, add -o patterns.tsv."
        )
    click.echo("\n".join(lines), err=output is not None and not output.is_file())
