"""Building a corpus for an ontology."""

import re
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import httpx2

from ontoenrich.api.ranges import check_ranges
from ontoenrich.collecting import arxiv, europepmc, wikipedia
from ontoenrich.collecting.client import Client
from ontoenrich.collecting.folder import Folder
from ontoenrich.collecting.harvest import Collected, Harvest
from ontoenrich.collecting.queries import Query, label_language, phrase_of, queries_for
from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Entity
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.review.locking import locked
from ontoenrich.suggest.scope import branch_named

SERVICES = {"wikipedia": wikipedia.SERVICE, "europepmc": europepmc.SERVICE, "arxiv": arxiv.SERVICE}
FORMS = {
    "service": ("|".join(SERVICES), f"one of {', '.join(SERVICES)}"),
    "by": ("concept|branch", "concept or branch"),
    "language": ("[a-z]{2,3}", "a code such as en"),
    "contact": (r"[!-~]+@[!-~]+|https?://[!-~]+", "an e-mail or web address"),
    "address": (r"https?://[\w.-]+(:\d{1,5})?(/[!-~]*)?", "a web address"),
}


def collect(
    ontology: OntologySource,
    output: PathLike,
    *,
    service: str = "wikipedia",
    by: Literal["concept", "branch"] = "concept",
    per_query: int = 20,
    limit: int | None = None,
    focus: str | Entity | None = None,
    context: str = "",
    language: str | None = None,
    contact: str | None = None,
    address: str | None = None,
    dry_run: bool = False,
) -> Collected:
    """Send the ontology's labels to a service, and save the first hits of each in the folder `output`.

    A second call resumes, and each adds at most `limit` documents. Every hit must also hold the phrase
    `context`. `contact`, an e-mail or web address, goes to the service. `address` replaces the service's
    own, for a mirror. `dry_run` gives the queries and sends nothing.
    """
    check_ranges({"per_query": per_query, "limit": limit}, {"per_query": (1, 10_000), "limit": (1, 10**9)})
    _check_forms(service=service, by=by, contact=contact, address=address)
    snapshot = read_ontology(ontology)
    language = (
        language or (label_language(snapshot) if service == "wikipedia" else DEFAULT_LANGUAGE)
    ).lower()
    _check_forms(language=language)  # It becomes part of a host name.
    queries = _queries(snapshot, focus, language, by == "branch", phrase_of(context))
    folder, chosen = Path(output), SERVICES[service]
    if dry_run:
        searches = [str(search) for query in queries for search in chosen.searches(query)]
        return Collected(searches, len(searches))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OntoenrichError(f"{output}: cannot be made a folder: {error.strerror}") from error
    agent = f"ontoenrich/{version('ontoenrich')}" + (f" ({contact})" if contact else "")
    interval = chosen.interval if contact else chosen.anonymous_interval
    collection = f"{service}-{language}" if service == "wikipedia" else service
    with locked(folder / "sources.tsv"), httpx2.Client(headers={"User-Agent": agent}) as http:
        client = Client(
            http, address or chosen.address.format(language=language), interval, chosen.also_transient
        )
        return Harvest(chosen, client, Folder(folder), collection, per_query, limit).run(queries)


def _check_forms(**settings: str | None) -> None:
    for name, value in settings.items():
        form, wanted = FORMS[name]
        if value is not None and not re.fullmatch(form, value, re.ASCII):
            raise OntoenrichError(f"{name}: must be {wanted}, not {value!r}")


def _queries(
    ontology: Ontology, focus: str | Entity | None, language: str, by_branch: bool, context: str
) -> list[Query]:
    iris = {concept.iri for concept in ontology.current if not concept.imported}
    if focus:
        iris = branch_named(ontology, focus if isinstance(focus, str) else focus.iri)
    if queries := queries_for(ontology, iris, language, by_branch, context):
        return queries
    raise OntoenrichError(f"{ontology.path or 'the ontology'}: has no labels in {language} to search for")
