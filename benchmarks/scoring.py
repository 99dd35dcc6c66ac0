"""Hide-and-recover and screening figures, from a task's answers and a run file's JSON.

docs/internals/quality.md defines each figure.
"""

from statistics import mean

from names import name_key

CONCEPTS_READ, SYNONYMS_READ, PARENTS_READ, BINS = 1000, 300, 10, 5


def recovery(answers, run):
    return (placement if run["command"] == "place" else discovery)(answers, run)


def placement(answers, run):
    offered = by_name(run["concepts"])
    outcomes = []
    for hidden in answers["concepts"]:
        parents = offered.get(name_key(hidden["label"]), {}).get("parents", [])
        outcomes.append((parents[0]["confidence"] if parents else 0.0, _reciprocal_rank(parents, hidden)))
    outcomes.sort(key=lambda outcome: outcome[0])
    total = len(outcomes)
    bins = [outcomes[total * number // BINS : total * (number + 1) // BINS] for number in range(BINS)]
    gaps = [sum(confidence - (rank == 1) for confidence, rank in part) for part in bins]
    return {
        "hit@1": mean(rank == 1 for _, rank in outcomes),
        "hit@5": mean(rank >= 1 / 5 for _, rank in outcomes),
        "mrr": mean(rank for _, rank in outcomes),
        "hit@1_surest": mean(rank == 1 for _, rank in bins[-1]),
        "calibration_error": sum(map(abs, gaps)) / total,
    }


def discovery(answers, run):
    offered = by_name(
        [{**one, "position": position} for position, one in enumerate(run["concepts"][:CONCEPTS_READ])]
    )
    found = []
    for hidden in answers["concepts"]:
        keys = offered.keys() & map(name_key, [hidden["label"], *hidden["synonyms"]])
        if keys:
            found.append((min((offered[key] for key in keys), key=lambda one: one["position"]), hidden))
    counts = {
        "found@200": sum(one["position"] < 200 for one, _ in found),
        "found@1000": len(found),
        "found+placed": sum(_reciprocal_rank(one["parents"], hidden) == 1 for one, hidden in found),
    }
    figures = {name: count / len(answers["concepts"]) for name, count in counts.items()}
    if answers["synonyms"]:
        named = {_naming(synonym) for synonym in run.get("synonyms", [])[:SYNONYMS_READ]}
        figures["synonyms@300"] = mean(_naming(hidden) in named for hidden in answers["synonyms"])
    return figures


def screening_list(answers):
    """The hidden synonyms among the hidden concepts, with nothing to tell them apart."""
    return sorted({hidden["label"] for kind in ("concepts", "synonyms") for hidden in answers[kind]})


def screening(answers, run):
    """A term that the run leaves out counts against it."""
    matches = {name_key(one["label"]): one.get("same_as") for one in run["concepts"]}
    taken_as_new = {key for key, iri in matches.items() if iri is None}
    return {
        "caught": mean(matches.get(name_key(one["label"])) == one["iri"] for one in answers["synonyms"]),
        "false_alarms": mean(name_key(one["label"]) not in taken_as_new for one in answers["concepts"]),
    }


def by_name(suggestions):
    """The first suggestion of each name."""
    return {name_key(one["label"]): one for one in reversed(suggestions)}


def _naming(synonym):
    return synonym["iri"], name_key(synonym["label"])


def _reciprocal_rank(parents, hidden):
    ranks = (rank for rank, one in enumerate(parents[:PARENTS_READ], 1) if one["iri"] in hidden["parents"])
    return 1 / next(ranks, float("inf"))
