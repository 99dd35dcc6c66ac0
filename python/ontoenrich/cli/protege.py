"""`ontoenrich protege`: put the plugin where Protégé looks, and be its backend."""

import io
import os
import sys
from pathlib import Path

import click

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import read_bytes, write_bytes

BUNDLE = b"Bundle-SymbolicName: org.ontoenrich.protege"
BACKEND_NOTE = "ontoenrich-backend.txt"


@click.group("protege")
def command() -> None:
    """Install the plugin for Protégé Desktop 5.6."""


@command.command()
@click.argument("jar", required=False, type=click.Path(path_type=Path))
def install(jar: Path | None) -> None:
    """Put the plugin in your Protégé plugin folder, and tell it where this backend is.

    JAR is the plugin to install; by default, this release's. Unless the wheel carries it ready-made, it is
    built, which needs Maven and a JDK.
    """
    from ontoenrich_bridge import plugin

    bundle = _checked(jar) if jar else plugin.jar(click.echo)
    folder = Path.home() / ".Protege" / "plugins"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OntoenrichError(f"{folder}: cannot be made: {error.strerror}") from error
    write_bytes(folder / plugin.JAR, bundle)
    write_bytes(folder.parent / BACKEND_NOTE, os.fsencode(sys.executable) + b"\n")
    click.echo(f"Installed {folder / plugin.JAR}\nStart Protégé, or restart it, and choose Tools > Enrich.")


@command.command(hidden=True)
def serve() -> None:
    """Serve one editor, until standard input closes. The plugin runs this."""
    from ontoenrich_bridge import server

    server.serve()


def _checked(jar: Path) -> bytes:
    import zipfile

    data = read_bytes(jar)
    try:
        if BUNDLE in zipfile.ZipFile(io.BytesIO(data)).read("META-INF/MANIFEST.MF"):
            return data
    except (zipfile.BadZipFile, KeyError) as error:
        raise OntoenrichError(f"{jar}: not a jar, or a damaged one") from error
    raise OntoenrichError(f"{jar}: not the ontoenrich plugin")
