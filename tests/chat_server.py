"""A local server that speaks the OpenAI chat API, and models for it that answer the judge's questions."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(text, finish_reason="stop", **more):
    message = {"role": "assistant", "content": text}
    return {
        "model": "mock",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        **more,
    }


@contextmanager
def chat_server(respond):
    """`respond` takes a request's body, and gives a reply's text, a completion, or (status, body, headers).

    The server has its `url`, and the `requests` that it got, as (headers, body).
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append(({name.lower(): value for name, value in self.headers.items()}, body))
            reply = respond(body)
            reply = completion(reply) if isinstance(reply, str) else reply
            status, content, headers = reply if isinstance(reply, tuple) else (200, reply, {})
            data = content if isinstance(content, bytes) else json.dumps(content).encode()
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in {
                    "Content-Type": "application/json",
                    "Content-Length": len(data),
                    **headers,
                }.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url, server.requests = f"http://127.0.0.1:{server.server_port}/v1", []
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


def read_question(body):
    """The ids of the labels in a request about terms, and the labels and `near` ids of those to judge."""
    text = body["messages"][-1]["content"]
    ids = {
        label: name for name, label in re.findall(r"^ *(c\d+) (.+?)(?: \((?:also )?under .*)?$", text, re.M)
    }
    others = re.search(r"OTHER PROPOSED TERMS\n(.*)", text)
    ids |= {label: name for name, label in re.findall(r"(n\d+) ([^;]+)", others[1] if others else "")}
    asked = {
        name: (label, near.split())
        for name, label, near in re.findall(r"^(n\d+) (.+) \| near: (.*)$", text, re.M)
    }
    return ids | {label: name for name, (label, _) in asked.items()}, asked


def knowing(parents, verdicts={}, supports=lambda claim: "yes"):  # noqa: B006
    """A model that knows each label's parent. `verdicts` are its entries for some, with labels for ids."""

    def respond(body):
        text = body["messages"][-1]["content"]
        if "TERMS TO JUDGE" not in text:
            return json.dumps(
                {
                    name: supports(json.loads(claim))
                    for name, claim in re.findall(r"^(s\d+) (.*)$", text, re.M)
                }
            )
        ids, asked = read_question(body)
        entries = {}
        for name, (label, near) in asked.items():
            entry = {"verdict": "add", "parent": parents.get(label), "sure": True} | verdicts.get(label, {})
            entries[name] = entry | {
                f: ids.get(entry[f], entry[f]) for f in ("parent", "under", "same_as") if entry.get(f)
            }
            if label not in parents and label not in verdicts:
                entries[name] = {"verdict": "maybe", "parent": near[0]}
        return json.dumps(entries)

    return respond
