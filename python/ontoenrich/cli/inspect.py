"""`ontoenrich inspect`"""

import json
from collections.abc import Iterator
from typing import Any

import click

from ontoenrich.cli.terminal import printable, showing_progress


@click.command("inspect", short_help="Show what is read from an ontology.")
@click.argument("ontology", type=click.Path())
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
def command(ontology: str, as_json: bool) -> None:
    """Show what is read from ONTOLOGY: its concepts, names, hierarchy and imports."""
    from ontoenrich.api.ontologies import inspect

    with showing_progress():
        facts = inspect(ontology)
    if as_json:
        click.echo(json.dumps(facts, indent=2))
        return
    for title, text in _rows(facts):
        click.echo(click.style(f"{title:<13}", bold=True) + printable(text))


def _rows(facts: dict[str, Any]) -> Iterator[tuple[str, str]]:
    from ontoenrich.ontology.text import SYNTAX_NAMES
    from ontoenrich.ontology.vocabulary import abbreviated

    def counts(**nouns: str) -> str:
        return ", ".join(f"{facts[key]:,} {noun}" for key, noun in nouns.items() if facts[key]) or "none"

    def written_with(role: str) -> str:
        return f" ({abbreviated(facts[role + '_property'])})"

    labels = [f"{count:,} {language or 'untagged'}" for language, count in facts["languages"].items()]
    labels += [counts(unlabelled="read from the IRI")] if facts["unlabelled"] else []
    yield "Ontology", facts["iri"] or "(no IRI)"
    yield "Form", f"{facts['idiom'].upper()}, read as {SYNTAX_NAMES[facts['syntax']]}"
    yield "Concepts", f"{facts['concepts']:,} declared in the file"
    yield (
        "In use",
        counts(current="current", imported="of them imported", deprecated="deprecated and left out"),
    )
    yield "Hierarchy", counts(is_a="links", roots="at the top")
    yield "Labels", (", ".join(labels) or "none") + written_with("label")
    yield "Synonyms", f"{facts['synonyms']:,}" + written_with("synonym")
    yield "Definitions", f"{facts['defined']:,}" + written_with("definition")
    yield "Other", counts(links="relations", properties="properties", individuals="individuals")
    for path in facts["imports"]:
        yield "Import", path
    for iri in facts["missing_imports"]:
        yield "Missing", f"{iri} (to read it, list its file in catalog-v001.xml)"
