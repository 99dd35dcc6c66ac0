"""Loopback stand-ins for the three services, written from their documentation, on a simulated clock."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape


class StandIn:
    def __init__(self):
        self.now = 0.0
        self.page = 3  # Services may give fewer than was asked for.
        self.requests = []
        self.mishaps = {}  # By request number: (status, headers, body).
        self.articles = {
            n: (f"Article {n}", f"The {'rain' if n < 8 else 'lake'} was measured on day {n} of the year.")
            for n in range(1, 12)
        }

    def sleep(self, seconds):
        self.now += seconds

    def answer(self, path, headers):
        url = urlsplit(path)
        asked = dict(parse_qsl(url.query))
        self.requests.append(SimpleNamespace(time=self.now, asked=asked, agent=headers["User-Agent"]))
        return self.mishaps.get(len(self.requests)) or (200, {}, getattr(self, url.path[1:])(asked))

    def matching(self, query):
        phrases = re.findall(r'"([^"]+)"', query)
        return [n for n, (_, text) in self.articles.items() if any(phrase in text for phrase in phrases)]

    def cirrus(self, query):
        """An operator binds its two neighbours, the later one winning. A must makes the rest optional."""
        phrases, operators = re.findall(r'"([^"]+)"', query), re.findall(r'" (AND|OR) (?=")', query)
        operators = [*operators, operators[-1]] if operators else ["AND"]
        musts = [phrase for phrase, operator in zip(phrases, operators, strict=True) if operator == "AND"]
        return [n for n in self.matching(query) if all(must in self.articles[n][1] for must in musts)]

    def wikipedia(self, asked):
        assert (asked["action"], asked["formatversion"], asked["maxlag"]) == ("query", "2", "5")
        if "pageids" in asked:
            title, text = self.articles[number := int(asked["pageids"])]
            extract = f"{text}\n\n\n== Use ==\nIt is wet.\n  \\frac a b\n\n\n== References ==\nA book."
            page = {
                "pageid": number,
                "title": title,
                "extract": extract,
                "fullurl": f"https://example.org/{number}",
            }
            page |= {"pageprops": {"disambiguation": ""}} if "disambiguation" in title else {}
            return json.dumps({"batchcomplete": True, "query": {"pages": [page]}})
        assert int(asked["srlimit"]) <= 500 and ("sroffset" in asked) == ("continue" in asked)
        found, start = self.cirrus(asked["srsearch"]), int(asked.get("sroffset", 0))
        stop = start + min(self.page, int(asked["srlimit"]))
        answer = {"query": {"search": [{"ns": 0, "pageid": n} for n in found[start:stop]]}}
        return json.dumps(
            answer | ({"continue": {"sroffset": stop, "continue": "-||"}} if found[stop:] else {})
        )

    def europepmc(self, asked):
        assert (asked["format"], asked["resultType"]) == ("json", "core") and int(asked["pageSize"]) <= 1000
        found, start = self.matching(asked["query"]), len(asked["cursorMark"]) - 1
        stop = start + min(self.page, int(asked["pageSize"]))
        records = [
            {"id": str(n), "source": "MED", "pmid": str(n), "title": self.articles[n][0]}
            | {"abstractText": f"<h4>Results</h4>{self.articles[n][1]} It is <i>wet</i> (p<0.05)."}
            for n in found[start:stop]
        ]
        answer = {"hitCount": len(found), "resultList": {"result": records}}
        return json.dumps(answer | ({"nextCursorMark": "+" * stop + "="} if found[stop:] else {}))

    def arxiv(self, asked):
        assert int(asked["max_results"]) <= 2000
        found, start = self.matching(asked["search_query"]), int(asked["start"])
        entries = "".join(
            f"<entry><id>http://arxiv.org/abs/solv-int/{n}v{len(self.requests)}</id>"
            f"<title>{escape(self.articles[n][0])}</title>"
            f"<summary>\n  {self.articles[n][1]}\n</summary></entry>"
            for n in found[start : start + min(self.page, int(asked["max_results"]))]
        )
        return self.feed(len(found), entries)

    def feed(self, total, entries=""):
        count = f'<totalResults xmlns="http://a9.com/-/spec/opensearch/1.1/">{total}</totalResults>'
        return f'<feed xmlns="http://www.w3.org/2005/Atom">{count}{entries}</feed>'


@contextmanager
def stand_in_services():
    stand_in = StandIn()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = stand_in.answer(self.path, self.headers)
            if status:
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        stand_in.address = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        try:
            yield stand_in
        finally:
            http.shutdown()
