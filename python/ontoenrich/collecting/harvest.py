"""Running the queries that a folder has not had yet."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from ontoenrich.collecting.client import Client, QueryRejected
from ontoenrich.collecting.folder import Folder, file_name
from ontoenrich.collecting.queries import Query
from ontoenrich.collecting.service import Hit, Service
from ontoenrich.model.progress import progress

REJECTIONS_IN_A_ROW = 5


@dataclass
class Collected:
    """`documents` counts all in the folder's table, `added` the new ones, and `waiting` the queries left.

    `rejected` gives the service's reason for each query that it would not answer.
    """

    queries: list[str]
    waiting: int
    documents: int = 0
    added: int = 0
    rejected: dict[str, str] = field(default_factory=dict)


@dataclass
class Harvest:
    """`collection` begins the name of each file. The work stops once `limit` documents are added."""

    service: Service
    client: Client
    folder: Folder
    collection: str
    per_query: int
    limit: int | None

    def run(self, queries: list[Query]) -> Collected:
        waiting = [query for query in queries if not self.folder.is_finished(self._search(query))]
        result = Collected(list(map(str, queries)), len(waiting))
        in_a_row = 0
        for query in waiting:
            try:
                if not self._take(query, result):
                    break
                self.folder.finish(self._search(query))
                in_a_row = 0
            except QueryRejected as rejection:
                result.rejected[str(query)] = str(rejection)
                if (in_a_row := in_a_row + 1) == REJECTIONS_IN_A_ROW:
                    raise self.client.failure(f"rejected {in_a_row} queries in a row ({rejection})") from None
            result.waiting -= 1
        result.documents = len(self.folder.files)
        return result

    def _search(self, query: Query) -> str:
        return f"{self.collection} {self.per_query} {query}"

    def _hits(self, query: Query) -> Iterator[Hit]:
        """The hits of the query's searches in turn, each once."""
        page_size, seen = min(self.per_query, self.service.largest_page), set()
        searches = deque(
            self.service.search(self.client, one, page_size) for one in self.service.searches(query)
        )
        while searches:
            search = searches.popleft()
            if hit := next((hit for hit in search if hit.id not in seen), None):
                seen.add(hit.id)
                searches.append(search)
                yield hit

    def _take(self, query: Query, result: Collected) -> bool:
        """Save the first hits that the folder lacks. False if the limit came first."""
        if result.added == self.limit:
            return False
        done, total = len(result.queries) - result.waiting, len(result.queries)
        for hit in islice(self._hits(query), self.per_query):
            progress(f"{len(self.folder.files):,} documents; query {done + 1:,} of {total:,}", done, total)
            if (name := file_name(self.collection, hit.id)) in self.folder.files:
                continue
            if result.added == self.limit:
                return False
            if article := hit.fetch():
                self.folder.add(name, article, " | ".join(query.phrases))
                result.added += 1
        return True
