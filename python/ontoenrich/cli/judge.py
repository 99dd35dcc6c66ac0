"""`ontoenrich judge`, and the options that add it to `enrich` and `place`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import ontoenrich
from ontoenrich.cli.terminal import (
    deliver,
    overwrite_option,
    overwriting,
    printable,
    quoted,
    showing_progress,
)
from ontoenrich.judging import MAX_TOKENS
from ontoenrich.model.errors import OntoenrichError

if TYPE_CHECKING:
    from ontoenrich.model.run import Run

FILE = click.Path(dir_okay=False, path_type=Path)
llm_option = click.option("--llm", metavar="MODEL", help="Let this language model judge the suggestions.")
url_option = click.option(
    "--url", metavar="URL", help="The model's OpenAI-compatible endpoint.  [default: OPENAI_BASE_URL]"
)


@click.command("judge")
@click.argument("run", type=FILE)
@llm_option
@url_option
@click.option("-o", "--output", type=FILE, help="The run file to write.  [default: RUN-judged.json]")
@click.option("--ontology", metavar="FILE", help="The run's ontology, if it has moved.")
@click.option(
    "--max-tokens", type=click.IntRange(1), default=MAX_TOKENS, help="The most input tokens to send."
)
@click.option("--questions", type=FILE, help="Send nothing: write the requests in OpenAI's Batch format.")
@click.option("--answers", type=FILE, help="Send nothing: read the replies to --questions.")
@overwrite_option
def command(
    run: Path, output: Path | None, questions: Path | None, url: str | None, overwrite: bool, **options: Any
) -> None:
    """Let your own language model check, place and order the suggestions of RUN."""
    from ontoenrich.model.outputs import RUN, check_output

    answers = options.pop("answers")
    if sum(map(bool, (questions, answers, url))) > 1 or (questions and output):
        raise click.UsageError("Give one of --url, --questions and --answers; --questions takes no -o.")
    if questions:
        with showing_progress():
            tokens = ontoenrich.write_questions(run, questions, overwrite=overwrite, **options)
        click.echo(
            f"Wrote {printable(str(questions))}, about {round(tokens, -2):,} tokens. With the replies:"
        )
        moved = f" --ontology {quoted(options['ontology'])}" if options["ontology"] else ""
        click.echo(f"  ontoenrich judge {quoted(run)}{moved} --answers FILE")
        return
    output = output or run.with_name(f"{run.stem}-judged.json")
    check_output(output, RUN, [run, answers, options["ontology"]], overwrite)
    with showing_progress():
        judged = ontoenrich.judge(run, url=url, answers=answers, **options)
    deliver(judged, output)


def deliver_judged(make: Callable[[], Run], output: Path, llm: str | None, url: str | None) -> None:
    """Make a run, and judge it if asked. It is saved before, so that a judge's failure loses nothing."""
    from ontoenrich.api.judging import judge_for

    finish = judge_for(None, llm, url)
    with showing_progress():
        run = make()
        if llm:
            run.save(output, overwrite=overwriting())
            try:
                run = finish(run)
            except OntoenrichError as error:
                raise OntoenrichError(f"{error}. The run is in {output}, not judged") from error
    deliver(run, output)
