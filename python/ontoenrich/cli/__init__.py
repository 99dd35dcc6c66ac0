"""The command line: commands that parse, call the API and print."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from ontoenrich.model.errors import OntoenrichError, naming_missing_runtime

# Each is the `command` of the module of its name.
COMMANDS = [
    "enrich",
    "place",
    "judge",
    "review",
    "apply",
    "report",
    "export",
    "inspect",
    "collect",
    "spontex",
    "profiles",
    "ontocube",
    "patterns",
    "protege",
    "cache",
]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with naming_missing_runtime():
                return super().invoke(ctx)
        except OntoenrichError as error:
            raise click.ClickException(" ".join(str(error).split())) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="ontoenrich")
def ontoenrich() -> None:
    """Find what an ontology lacks, from your documents, with evidence."""


def main() -> None:
    # Python's own handler waits for compiled code to return. Every write is atomic, so dying is safe.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A command is short-lived; walking the numeric libraries' objects for cycles would add 0.3 s to each.
    gc.set_threshold(10_000_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe on Windows cannot hold every letter.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        ontoenrich()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        # What the standard output still holds would fail again when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"Error: {error.filename or 'the output'}: cannot be written: {error.strerror}")
