from pathlib import Path

import click

import ontoenrich
from ontoenrich.cli.terminal import overwrite_option, printable, quoted


@click.command("report", short_help="Write one web page on which an expert can review a run.")
@click.argument("run")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="report.html",
    help="The page to write.",
)
@overwrite_option
def command(run: str, output: Path, overwrite: bool) -> None:
    """Write RUN as one self-contained web page, for a domain expert who has only a browser.

    The expert accepts and rejects suggestions on it, and downloads a file that `apply --decisions` reads.
    """
    ontoenrich.report(run, output, overwrite=overwrite)
    lines = (
        f"Wrote {printable(str(output))}. It quotes your documents. When its decisions come back:",
        f"  ontoenrich apply ONTOLOGY {quoted(run)} --decisions decisions.json",
    )
    click.echo("\n".join(lines), err=not output.is_file())
