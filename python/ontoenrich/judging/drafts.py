"""The two things that a model may word itself, and the checks that they must pass."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from ontoenrich.judging.cases import TermCase
from ontoenrich.judging.replies import Verdict
from ontoenrich.model.suggestions import Definition, NewConcept, plain

FEWEST_MEMBERS, PASSAGES = 2, 3
LABEL = re.compile(r"(?=.{2,60}$)[^\W_]+(?:[ '’-][^\W_]+){0,5}")
SENTENCE = re.compile(r"(?=.{15,320}$)(?:[\w ,;'’()%°–/-]|\.(?=\d))+\.?")
LEAST_QUOTED = 0.6
STEM = 5


def drafted_parents(verdicts: Mapping[TermCase, Verdict]) -> list[tuple[NewConcept, Verdict, list[TermCase]]]:
    """Each missing parent that several terms name, with its own place and those terms."""
    groups: dict[str, list[TermCase]] = defaultdict(list)
    for case, verdict in verdicts.items():
        is_other = plain(verdict.group) != plain(case.term.label)
        if verdict.kind in ("add", "maybe") and is_other and LABEL.fullmatch(verdict.group):
            groups[plain(verdict.group)].append(case)
    drafts = []
    for members in groups.values():
        if len(members) >= FEWEST_MEMBERS:
            terms = [member.term for member in members]
            parent, votes = Counter(verdicts[member].parent for member in members).most_common(1)[0]
            draft = NewConcept(
                label=verdicts[members[0]].group,
                language=terms[0].language,
                drafted=True,
                reason="groups " + ", ".join(term.label for term in terms),
                documents=max(term.documents for term in terms),
                evidence=[term.evidence[0] for term in terms if term.evidence][:PASSAGES],
                parents=list(terms[0].parents),
                measures={"termhood": max(term.measures.get("termhood", 1.0) for term in terms)},
            )
            drafts.append((draft, Verdict("add", parent, sure=votes == len(members)), members))
    return drafts


def drafted_definition(text: str, term: NewConcept, genus: str) -> Definition | None:
    """Only one plain sentence that names the parent, mostly in the words of the quoted sentences."""
    quoted = _stems(" ".join([term.label, genus, *(passage.text for passage in term.evidence)]))
    words = _stems(text)
    is_grounded = term.evidence and len(words & quoted) >= LEAST_QUOTED * len(words)
    said = plain(text).replace(plain(term.label), "")
    names_genus = plain(genus) in said or _stems(said) & _stems(genus)
    return (
        Definition(text, drafted=True) if SENTENCE.fullmatch(text) and is_grounded and names_genus else None
    )


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in re.findall(r"\w{4,}", text.casefold())}
