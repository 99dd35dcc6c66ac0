"""Model-labelled verdicts on the terms that are offered for the training cuts, and on their parents.

python benchmarks/verdicts.py ask DATA WORK FOLDER   # After training: questions on what has no verdict yet
python benchmarks/verdicts.py read FOLDER            # Takes in each NAME.answers that lies beside a NAME.md
"""

import csv
import json
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from cases import all_cases
from folds import fold_of, use_weights
from names import shuffled
from offers import offer_for
from ontoenrich.suggest.placement import chances, worth
from tasks import tasks_in

LABELS = Path(__file__).with_name("labels")
COLUMNS = "cut", "term", "model-labelled verdict", "right parents", "wrong parents"
VERDICTS = {"G": "take", "D": "known", "X": "leave"}
# How many terms to ask about, by the kind of cut. A fifth are drawn from far down the list.
ASKED = {"mature": 90, "middling": 25, "sampled": 25, "brief": 30, "mixed": 15, "narrow": 25, "branch": 15}
ASKED |= {"neighbouring": 40, "unrelated": 10}
PARENTS_ASKED, NEAREST_SHOWN, LISTED_WHOLE = 4, 5, 200
INSTRUCTIONS = """\
You are the curator of each ontology below. A tool found terms in documents and offers each with some \
possible parents. For EVERY numbered term write one line: `NUMBER VERDICT LETTERS`.
VERDICT: G = you would add it as a new concept: a real, established term, in this ontology's scope and of a \
granularity that suits it. D = the ontology already has this concept under another name. X = no: a loose or \
ad-hoc phrase, a fragment, too vague a word, a name of one individual where the ontology has only classes, \
or outside this ontology's scope. For a young ontology, judge its scope from its tree, above all from its \
specific classes.
LETTERS (run together, or - for none): every option under which you would accept the term exactly as \
offered, supposing that it is added. Give them for G, and also for X when the phrase has a meaning. In \
OWL/OBO the term must truly be a kind of the parent (no part, property or process of it); in a SKOS \
thesaurus the parent must be a fitting broader concept. Leave out a parent that is true but so general that \
you would move the term, because a clearly better one is at hand. "(new)" marks another proposed term: \
suppose that it exists.
Example lines: `12 G ac`, `13 X b`, `14 D -`, `15 G -`.
"""


class Verdict(NamedTuple):
    """`parents` tells of each label that was asked about whether it is right."""

    term: str
    parents: dict


@cache
def verdicts_of(source):
    """By the kind of cut and the term's label."""
    path = LABELS / f"{source}-terms.tsv"
    rows = list(csv.reader(path.read_text("utf-8").splitlines(), "excel-tab"))[1:] if path.exists() else []

    def marked(labels, is_right):
        return dict.fromkeys(filter(None, labels.split(" | ")), is_right)

    return {
        (kind, label): Verdict(verdict, marked(right, True) | marked(wrong, False))
        for kind, label, verdict, right, wrong in rows
    }


def save(source):
    with (LABELS / f"{source}-terms.tsv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, "excel-tab", lineterminator="\n")
        writer.writerow(COLUMNS)
        for key, (verdict, parents) in sorted(verdicts_of(source).items()):
            split = (" | ".join(sorted(p for p in parents if parents[p] == side)) for side in (True, False))
            writer.writerow([*key, verdict, *split])


def read(folder):
    asked = json.loads(Path(folder, "asked.json").read_bytes())
    for path in Path(folder).glob("*.answers"):
        for number, verdict, letters in re.findall(r"(?m)^(\d+) ([GDX]) *(\S*)", path.read_text("utf-8")):
            source, kind, label, options = asked[int(number)]
            earlier = verdicts_of(source).get((kind, label))
            parents = {
                option: letter in letters for letter, option in zip(ascii_lowercase, options, strict=False)
            }
            is_placed = verdict == "G" or (verdict == "X" and any(parents.values()))
            known = (earlier.parents if earlier else {}) | (parents if is_placed else {})
            verdicts_of(source)[kind, label] = Verdict(VERDICTS[verdict], known)
    for source in {source for source, *_ in asked}:
        save(source)


def ask(data, work, folder):
    tasks, asked, pages = tasks_in(data), [], defaultdict(lambda: [INSTRUCTIONS])
    for case in all_cases(data, tasks, Path(work)):
        if case.kind in ASKED:
            use_weights(Path(work), fold_of(case.source))
            pages[case.source].append(_heading(case))
            for label, options, question in _questions(case, offer_for(case, Path(work))):
                pages[case.source].append(f"{len(asked)}. {question}")
                asked.append((case.source, case.kind, label, options))
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "asked.json").write_text(json.dumps(asked))
    for source, lines in pages.items():
        Path(folder, f"{source}.md").write_text("\n".join(lines) + "\n", "utf-8")


def _heading(case):
    ontology = case.ontology

    def nested(iri, seen):
        children = [child for child in ontology.children[iri] if child not in seen]
        seen.update(children)
        below = ", ".join(nested(child, seen) for child in children)
        return ontology.concepts[iri].label(case.language) + (f" [{below}]" if below else "")

    kind = "SKOS thesaurus" if ontology.idiom == "skos" else "OWL/OBO ontology (strict is-a)"
    heading = f"\n## {kind}, {len(ontology.current)} concepts"
    if len(ontology.current) > LISTED_WHOLE:
        sample = shuffled([concept.label(case.language) for concept in ontology.current], "heading")[:40]
        return f"{heading}, such as: {'; '.join(sample)}"
    seen = set()
    tree = "; ".join(nested(concept.iri, seen) for concept in ontology.current if not concept.parents)
    return f"{heading}\nA young ontology that its curator wants to grow. Its whole tree: {tree}"


def _questions(case, offer):
    """On the best terms that lack a verdict, or one on their best parent. Nothing shows the ranking."""
    describer, known = case.placer().describer, verdicts_of(case.source)
    placed, size = chances.weighed(offer.options).chances[:, :-1], describer.taxonomy.size
    slots = np.argsort(-placed, axis=1)[:, :PARENTS_ASKED]

    def is_open(term):
        verdict = known.get((case.kind, case.terms[term].label))
        best = offer.labels[offer.options.candidates[term, slots[term, 0]]]
        return not verdict or (verdict.term == "take" and best not in verdict.parents)

    ranked = np.argsort(-worth.termhood(offer.of_terms) * placed.max(axis=1)).tolist()
    ranked, most = [term for term in ranked if not case.is_hidden[term] and is_open(term)], ASKED[case.kind]
    chosen = ranked[: most - most // 5] + shuffled(ranked[most : 15 * most], "far")[: most // 5]
    for term in shuffled(chosen, "asked"):
        label = case.terms[term].label
        similarity = describer.meaning.labels @ describer.meaning.vectors([label])[0]
        parents = shuffled([p for p in offer.options.candidates[term, slots[term]].tolist() if p >= 0], label)
        options = [
            f"{letter}) {offer.labels[parent]}"
            + (" (new)" if parent >= size else _family(describer, parent, similarity))
            for letter, parent in zip(ascii_lowercase, parents, strict=False)
        ]
        nearest = "; ".join(describer.labels[concept] for concept in np.argsort(-similarity)[:NEAREST_SHOWN])
        near = f" | existing, nearest: {nearest}" if size > LISTED_WHOLE else ""
        yield label, [offer.labels[parent] for parent in parents], f"{label}{near} | {'  '.join(options)}"


def _family(describer, concept, similarity):
    taxonomy, labels = describer.taxonomy, describer.labels
    if taxonomy.size <= LISTED_WHOLE:
        return ""
    above = [labels[parent] for parent in taxonomy.parents.of(concept)] or ["top"]
    children = sorted(taxonomy.children.of(concept), key=lambda child: -similarity[child])[:2]
    return f" (in: {above[0]}; has: {', '.join(labels[child] for child in children) or 'nothing'})"


if __name__ == "__main__":
    {"ask": ask, "read": read}[sys.argv[1]](*sys.argv[2:])
