"""Wikipedia's Action API: a search, then a request for each article, as extracts cannot be batched."""

import re
from collections.abc import Iterator
from functools import partial

import msgspec

from ontoenrich.collecting.client import Busy, Client, QueryRejected
from ontoenrich.collecting.queries import Query
from ontoenrich.collecting.service import Article, Hit, Service
from ontoenrich.languages import any_word

COMMON: dict[str, str | int] = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
BUSY_CODES = {
    "maxlag",
    "ratelimited",
    "readonly",
    "cirrussearch-too-busy-error",
    "cirrussearch-backend-error",
}
BACK_MATTER = re.compile(
    rf"^== ({any_word('wikipedia_appendices')}) ==$",
    re.MULTILINE,
)


class Page(msgspec.Struct):
    pageid: int = 0
    title: str = ""
    extract: str = ""
    fullurl: str = ""
    pageprops: dict[str, str] = {}


class Results(msgspec.Struct):
    search: list[Page] = []
    pages: list[Page] = []


class Failure(msgspec.Struct):
    code: str
    info: str = ""


class Answer(msgspec.Struct):
    query: Results | None = None
    error: Failure | None = None
    continuation: dict[str, str | int] = msgspec.field(default_factory=dict, name="continue")


def searches(query: Query) -> list[Query]:
    """CirrusSearch has no brackets, and reads `a OR b AND c` as "b and c, and perhaps a"."""
    return [Query((phrase,), query.context) for phrase in query.phrases] if query.context else [query]


def search(client: Client, query: Query, page_size: int) -> Iterator[Hit]:
    asked = COMMON | {"list": "search", "srsearch": str(query), "srlimit": str(page_size), "srprop": ""}
    continuation: dict[str, str | int] = {}
    while True:
        results, following = client.get(asked | continuation, _read)
        for page in results.search:
            yield Hit(str(page.pageid), partial(_article, client, page.pageid))
        if not results.search or following in ({}, continuation):
            return
        continuation = following


def _article(client: Client, page_id: int) -> Article | None:
    asked = {
        "prop": "extracts|info|pageprops",
        "explaintext": "1",
        "inprop": "url",
        "ppprop": "disambiguation",
    }
    results, _ = client.get(COMMON | asked | {"pageids": str(page_id)}, _read)
    page = results.pages[0] if results.pages else Page()
    # A line that opens with "=" is a heading, and one that opens with a space is part of a formula.
    lines = BACK_MATTER.split(page.extract)[0].splitlines()
    text = "\n\n".join(line for line in lines if line and not line.startswith(("=", " ")))
    return (
        Article(page.title, text, page.fullurl) if text and "disambiguation" not in page.pageprops else None
    )


def _read(body: bytes) -> tuple[Results, dict[str, str | int]]:
    answer = msgspec.json.decode(body, type=Answer)
    if answer.error:
        raise (Busy if answer.error.code in BUSY_CODES else QueryRejected)(
            answer.error.info or answer.error.code
        )
    if answer.query is None:
        raise msgspec.DecodeError("it has no results")
    return answer.query, answer.continuation


# The limits are 200 requests a minute with a contact address, and 10 without.
SERVICE = Service("https://{language}.wikipedia.org/w/api.php", search, 500, 0.35, 6.1, searches=searches)
