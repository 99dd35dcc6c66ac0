"""Europe PMC's search: titles and abstracts, paged by a cursor."""

import html
import re
from collections.abc import Iterator

import msgspec

from ontoenrich.collecting.client import Busy, Client, QueryRejected
from ontoenrich.collecting.queries import Query
from ontoenrich.collecting.service import Article, Hit, Service, complete_hit

# Not a parser: abstracts mix a few tags with bare signs, as in "p<0.05".
BREAK = re.compile(r"<(h\d|title)>[^<]*</\1>|</?(?:p|br|sec) ?/?>")
TAG = re.compile(r"</?(?:[a-z]+\d?|a href=[^<>]*)>")


class Record(msgspec.Struct, rename="camel"):
    source: str
    id: str
    title: str = ""
    abstract_text: str = ""
    doi: str = ""
    pmid: str = ""


class Records(msgspec.Struct):
    result: list[Record] = []


class Answer(msgspec.Struct, rename="camel"):
    result_list: Records | None = None
    next_cursor_mark: str = ""
    err_msg: str = ""


def search(client: Client, query: Query, page_size: int) -> Iterator[Hit]:
    wording = query.written(lambda phrase: f"TITLE:{phrase} OR ABSTRACT:{phrase}") + " AND HAS_ABSTRACT:y"
    asked = {"query": wording, "format": "json", "resultType": "core"}
    cursor = "*"
    while True:
        records, following = client.get({**asked, "pageSize": page_size, "cursorMark": cursor}, _read)
        for record in records:
            url = f"https://europepmc.org/article/{record.source}/{record.id}"
            article = Article(_text(record.title), _text(record.abstract_text), url, record.doi, record.pmid)
            yield complete_hit(f"{record.source}-{record.id}", article)
        if not records or following in ("", cursor):
            return
        cursor = following


def _read(body: bytes) -> tuple[list[Record], str]:
    answer = msgspec.json.decode(body, type=Answer)
    if answer.err_msg:
        raise QueryRejected(answer.err_msg)
    if answer.result_list is None:
        raise Busy("an answer without results")
    return answer.result_list.result, answer.next_cursor_mark


def _text(markup: str) -> str:
    return TAG.sub("", BREAK.sub("\n\n", html.unescape(markup))).strip()


# The limits are 10 requests a second and 500 a minute.
SERVICE = Service(
    "https://www.ebi.ac.uk/europepmc/webservices/rest/search", search, 1000, 0.2, 0.2, also_transient=(404,)
)
