"""arXiv's query interface: titles and abstracts in an Atom feed, paged by offset."""

from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree

from ontoenrich.collecting.client import Busy, Client, QueryRejected
from ontoenrich.collecting.queries import Query
from ontoenrich.collecting.service import Article, Hit, Service, complete_hit

LAST_RESULT = 30_000


def search(client: Client, query: Query, page_size: int) -> Iterator[Hit]:
    asked = {
        "search_query": query.written(lambda phrase: f"ti:{phrase} OR abs:{phrase}"),
        "sortBy": "relevance",
    }
    start, total = 0, LAST_RESULT
    while start < total:
        size = min(page_size, total - start)
        entries, total = client.get({**asked, "start": start, "max_results": size}, partial(_read, start))
        for entry in entries:
            versioned = _text(entry, "id").partition("/abs/")[2]
            name, _, version = versioned.rpartition("v")
            name = name if version.isdecimal() else versioned
            url = f"https://arxiv.org/abs/{name}"
            yield complete_hit(
                name, Article(_text(entry, "title"), _text(entry, "summary"), url, _text(entry, "doi"))
            )
        start += len(entries)


def _read(start: int, body: bytes) -> tuple[list[ElementTree.Element], int]:
    feed = ElementTree.fromstring(body)
    entries = feed.findall("{*}entry")
    if entries and "/api/errors" in _text(entries[0], "id"):
        raise QueryRejected(_text(entries[0], "summary"))
    if not _text(feed, "totalResults").isdecimal():
        raise ElementTree.ParseError("it has no count of results")
    total = min(int(_text(feed, "totalResults")), LAST_RESULT)
    if not entries and start < total:
        raise Busy("an empty page before the last")
    return entries, total


def _text(element: ElementTree.Element, name: str) -> str:
    return " ".join(element.findtext(f"{{*}}{name}", "").split())


# The limit is one request every three seconds.
SERVICE = Service("https://export.arxiv.org/api/query", search, 2000, 3, 3, also_transient=(406,))
