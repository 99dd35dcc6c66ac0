"""What each service provides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ontoenrich.collecting.client import Client
from ontoenrich.collecting.queries import Query


@dataclass(frozen=True)
class Article:
    title: str
    text: str
    url: str
    doi: str = ""
    pmid: str = ""


@dataclass(frozen=True)
class Hit:
    """`id` is the service's own. `fetch` gives None for a page with no prose, and may cost a request."""

    id: str
    fetch: Callable[[], Article | None]


@dataclass(frozen=True)
class Service:
    """`search` gives hits best first, asking for pages of the given size only as they are needed.

    The intervals are the seconds between requests, with and without a contact address. `also_transient` are
    the statuses that this service gives, against their meaning, when it is merely busy. `searches` splits a
    query into those that the service can understand.
    """

    address: str
    search: Callable[[Client, Query, int], Iterator[Hit]]
    largest_page: int
    interval: float
    anonymous_interval: float
    also_transient: tuple[int, ...] = ()
    searches: Callable[[Query], list[Query]] = lambda query: [query]


def complete_hit(id_: str, article: Article) -> Hit:
    """For a service whose search results hold the text."""
    return Hit(id_, lambda: article if article.text else None)
