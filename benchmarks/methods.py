"""How many of the first 50 rules of SPONTEX, and links of ONTOCUBE, make sense.

python benchmarks/methods.py DATA [TASK...] [--only METHOD] [--set-aside] [--own NAME ONTOLOGY CORPUS]

Model-labelled verdicts are in labels/, apart from those that train the weights.
Entries that have none are printed with their evidence.
"""

import argparse

import ontoenrich
from ontoenrich.model.suggestions import plain
from tasks import tasks_in, verdicts_on

PAGE = 50
METHODS = {
    "spontex": ("spontex-page", ontoenrich.spontex),
    "ontocube": ("ontocube-page", lambda ontology, corpus: ontoenrich.ontocube(corpus)),
}


def show(name, ontology, corpus, method):
    kind, function = METHODS[method]
    relations, known = function(ontology, corpus).relations, verdicts_on(name, kind)
    page = relations[:PAGE]
    given = [known.get(plain(one.statement())) for one in page]
    expected = sum(one.confidence for one in page)
    print(
        f"{name}: {kind}: {given.count(True)} of {len(page)} taken, {given.count(None)} not read, "
        f"{expected:.0f} expected by their confidence; {len(relations)} in all"
    )
    for one, verdict in zip(page, given, strict=True):
        if verdict is None:
            print(
                "?", name, kind, one.statement(), " ".join(one.evidence[0].text.split()), sep="\t", flush=True
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--only", choices=METHODS)
    parser.add_argument("--set-aside", action="store_true")
    parser.add_argument("--own", nargs=3, action="append", help="other inputs, in place of the tasks")
    arguments = parser.parse_args()
    tasks = tasks_in(arguments.data, arguments.tasks, arguments.set_aside)
    for inputs in arguments.own or [(task.name, task.ontology, task.corpus) for task in tasks if task.corpus]:
        for method in [arguments.only] if arguments.only else METHODS:
            show(*inputs, method)


if __name__ == "__main__":
    main()
