"""Each feature through the command line, the API and the bridge, for speed.py.

The judge's model and the collector's service are the tests' local stand-ins, which answer at once.
"""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measuring import CLI, measured, row, seconds

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from chat_server import chat_server, knowing
from services import stand_in_services

DECISIONS, ARTICLES, TERMS = 20, 500, 21


class Feature(NamedTuple):
    words: list
    api: Callable
    bridge: Callable | None = None
    keys: str = ""


def table(inputs, only):
    """With the inputs in the cache, and the API's and the bridge's modules loaded."""
    from ontoenrich.ontology.sources import read_ontology
    from ontoenrich_bridge.client import Backend

    os.environ["no_proxy"] = "127.0.0.1"
    row("Input", "Feature", "CLI, s", "CLI, MB", "API, s", "Bridge, s", "Bridge, MB so far")
    for name, (source, corpus, terms) in inputs.items():
        Path(name).mkdir()
        os.chdir(name)
        ontology = Path(shutil.copyfile(source, source.name)).resolve()
        measured(*CLI, "enrich", ontology, corpus, "-o", "run.json")
        concepts = read_ontology(ontology).concepts
        parents = {c.label("en"): concepts[c.parents[0]].label("en") for c in concepts.values() if c.parents}
        with Backend() as backend, chat_server(knowing(parents)) as model, stand_in_services() as service:
            leaf = next(label for label in parents if label not in parents.values())
            service.page = ARTICLES
            service.articles = {n: (f"Article {n}", f"On {leaf}, part {n}. " * 50) for n in range(ARTICLES)}
            editor = {"source": ontology, "path": ontology}
            ask = partial(backend.call, editor=editor, run=Path("bridge.json").resolve())
            backend.call("open", run=Path("bridge.json").resolve(), file=Path("run.json").resolve())
            features = _on_a_run(ontology, ask, model.url) | _collecting(ontology, leaf, service.address)
            for feature, ways in (features | _on_documents(ontology, corpus, terms, ask)).items():
                if feature in only or not only:
                    row(name, feature, *_timed(feature, ways, ontology, backend))
        os.chdir("..")


def _timed(feature, ways, ontology, backend):
    def afresh(function, *arguments, **keywords):
        result = function(*arguments, **keywords)
        Path(f"{ontology}.decisions.jsonl").unlink(missing_ok=True)
        return result

    elapsed, megabytes, _ = afresh(measured, *CLI, feature, *ways.words, keys=ways.keys)
    cells = [elapsed, round(megabytes), afresh(seconds, ways.api)]
    return cells + ([afresh(seconds, ways.bridge), _peak_megabytes(backend.pid)] if ways.bridge else ["", ""])


def _on_a_run(ontology, ask, url):
    """A review opens the run and makes twenty decisions. Each door names its own model, to share no reply."""
    import ontoenrich

    def review_in_python():
        review = ontoenrich.Review("run.json")
        for decide in [review.accept, review.reject] * (DECISIONS // 2):
            decide(review.open()[0])

    def review_in_an_editor():
        page = ask("page")
        for version, topic in enumerate(page["order"][:DECISIONS], 1):
            editor = {"source": ontology, "path": ontology, "version": version}
            ask("reject", picks=[{"id": topic}])
            page = ask("page", editor=editor, since=page["version"])

    return {
        "inspect": Feature([ontology], partial(ontoenrich.inspect, ontology)),
        "review": Feature(["run.json"], review_in_python, review_in_an_editor, "ar" * (DECISIONS // 2) + "q"),
        "report": Feature(["run.json", "-o", "report.html"], partial(ontoenrich.report, "run.json")),
        "export": Feature(
            ["run.json", "--to", "robot", "-o", "robot.csv"], partial(ontoenrich.export, "run.json", "robot")
        ),
        "apply": Feature(
            [ontology, "run.json", "--top", "10", "--dry-run"],
            partial(ontoenrich.apply, ontology, "run.json", top=10, dry_run=True),
        ),
        "judge": Feature(
            ["run.json", "--llm", "cli", "--url", url],
            partial(ontoenrich.judge, "run.json", llm="api", url=url, announce=lambda notice: None),
            partial(ask, "judge", judge={"llm": "bridge", "url": url}, key=""),
        ),
    }


def _collecting(ontology, leaf, server):
    """One query, since the pause between two is the service's rule."""
    import ontoenrich

    options = {"service": "europepmc", "address": f"{server}/europepmc", "focus": leaf, "per_query": ARTICLES}
    words = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    api = partial(ontoenrich.collect, ontology, "by-api", **options)
    return {"collect": Feature([ontology, "-o", "by-cli", *words], api)}


def _on_documents(ontology, corpus, terms, ask):
    import ontoenrich

    def making(method, *words):
        api = partial(getattr(ontoenrich, method), ontology=ontology, corpus=corpus)
        bridge = partial(ask, "enrich", documents=[corpus], method=method, options={})
        return Feature([*(words or (ontology, corpus)), "-o", "other.json"], api, bridge)

    return {
        **{method: making(method) for method in ("enrich", "spontex", "profiles")},
        "ontocube": making("ontocube", corpus, "--ontology", ontology),
        "place": Feature(
            [ontology, corpus, "--terms", terms, "-o", "other.json"],
            partial(ontoenrich.place, ontology, corpus, terms=terms),
        ),
        "patterns": Feature(
            [corpus, "--min-support", "0.5", "--max-length", "2", "-o", "patterns.tsv"],
            partial(ontoenrich.patterns, corpus, min_support=0.5, max_length=2),
        ),
    }


def one_more_term(tasks):
    """A first command has unpacked, into the cache, the dictionaries that these terms call for."""
    import ontoenrich
    from ontoenrich_bridge.client import Backend

    row("Task", "API, median ms", "API, slowest", "Bridge, median ms", "Bridge, slowest")
    for task in tasks:
        terms = task.terms.read_text(encoding="utf-8").splitlines()[1 : TERMS + 1]
        measured(*CLI, "place", task.ontology, *(f"--term={term}" for term in terms), "-o", "other.json")
        api = [seconds(ontoenrich.place, task.ontology, task.corpus, terms=[term]) for term in terms]
        editor, run = {"source": task.ontology, "path": task.ontology}, Path("bridge.json").resolve()
        with Backend() as backend:
            message = {"editor": editor, "documents": [task.corpus], "run": run}
            bridge = [seconds(backend.call, "place", term=term, **message) for term in terms]
        row(task.name, *(round(1000 * pick(times[1:])) for times in (api, bridge) for pick in (median, max)))


def _peak_megabytes(pid):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) // 1024
