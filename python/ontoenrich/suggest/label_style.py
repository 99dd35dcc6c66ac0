"""Writing new labels and definitions as the ontology writes its own."""

import re
from collections import Counter
from dataclasses import replace

from ontoenrich.corpus.style import Style
from ontoenrich.languages import DEFAULT_LANGUAGE, get_language
from ontoenrich.model.derived import once
from ontoenrich.model.run import Neighbor, Run
from ontoenrich.model.suggestions import NewConcept, NewDefinition, Term
from ontoenrich.ontology.snapshot import Ontology

HABIT, FEWEST_DEFINITIONS = 0.75, 3


@once
def style_of(ontology: Ontology, language: str) -> Style:
    """That of its labels in this language, or else like those in its main one, or else that of its IRIs."""
    names = [concept.names_in(language)[:1] for concept in ontology.current]
    if own := [name.text for first in names for name in first if name.kind == "label"]:
        return Style(own, language)
    labels = [name for concept in ontology.current for name in concept.names if name.kind == "label"]
    if not labels:
        return Style([name.text for first in names for name in first], language)
    main = Counter(name.language for name in labels).most_common(1)[0][0]
    return Style(
        [], language, Style([name.text for name in labels if name.language == main], main or DEFAULT_LANGUAGE)
    )


def join_labels(run: Run, style: Style) -> None:
    """Where labels are written as "CraterLake" or "crater_lake". The words stay as a variant."""
    if style.joiner == " ":
        return
    for term in (*run.concepts, *run.individuals, *run.reserve.concepts, *run.reserve.ends):
        if (label := style.joined(term.label)) != term.label:
            term.label, term.variants = label, [term.label, *term.variants]
        term.under = term.under and style.joined(term.under)
        for parent in term.new_parents:
            parent.label = style.joined(parent.label)
    ends = [end for rule in (*run.relations, *run.reserve.relations) for end in (rule.subject, rule.object)]
    others: list[Term | Neighbor] = [*ends, *run.neighbor_sets]
    for named in others:
        named.label = named.label if named.iri else style.joined(named.label)


class GivenTermStyle:
    """Gives typed terms the ontology's letter case and joiner. A capital that may be a name's is kept."""

    def __init__(self, ontology: Ontology, language: str) -> None:
        self._style, self._language = style_of(ontology, language), get_language(language)
        labels = [concept.label(language).split() for concept in ontology.current]
        self._names = {word for words in labels for word in words[self._style.case != "lower" :]}
        self._words = {word.lower() for words in labels for word in words}

    def restyle(self, terms: list[NewConcept]) -> list[str]:
        """Set `styled` where it differs from the label. Returns a note for the run, if any does."""
        capitals_are_habit = bool(_habit([term.label[:1].isupper() for term in terms]))
        for term in terms:
            if not (term.existing or term.reuse):
                label = self._style.joined(self._style.cased(self._as_in_prose(term, capitals_are_habit)))
                term.styled = label if label != term.label else None
        return [
            f'Labels follow the ontology\'s style: "{term.label}" is written as "{term.styled}". '
            "You can rename a term before you accept it."
            for term in terms
            if term.styled
        ][:1]

    def _as_in_prose(self, term: NewConcept, capitals_are_habit: bool) -> str:
        """Lowers the words after the last name: "Parkinson disease", but "Lake Baikal"."""
        is_attested = any(re.search(rf"\w {re.escape(term.label)}", one.text) for one in term.evidence)
        if is_attested or self._style.case == "title" or self._language.capitalises_nouns:
            return term.label
        words = term.label.split(" ")
        if words[-1].islower() and not capitals_are_habit and words[0].lower() not in self._words:
            return term.label  # "Down syndrome": whoever typed the capital meant it.
        for at, word in reversed(list(enumerate(words))):
            if word.istitle() and len(word) > 1:
                if not all(map(self._is_common, word.split("-"))):
                    break
                words[at] = word.lower()
        return " ".join(words)

    def _is_common(self, word: str) -> bool:
        is_word = self._language.is_word
        if word in self._names or not is_word(word.lower()):
            return False
        return word.lower() in self._words or not is_word(word)


def style_definitions(run: Run, ontology: Ontology) -> None:
    """With an opening capital and a full stop, or without, as most of its own are."""
    own = [text.strip() for concept in ontology.current if (text := concept.definition(run.language))]
    has_capital = _habit([text[:1].isupper() for text in own])
    has_stop = _habit([text.endswith(".") for text in own])
    language = get_language(run.language)
    defined: list[NewConcept | NewDefinition] = [*run.concepts, *run.individuals, *run.definitions]
    for one in defined:
        if not one.definition:
            continue
        text = one.definition.text
        word = re.split(r"[ ,-]", text)[0]
        is_plain = word.lower() in language.function_words or (
            language.is_word(word.lower()) and not (language.capitalises_nouns or language.is_word(word))
        )
        if has_capital and word.islower() and word.isalpha() and (len(word) > 1 or is_plain):
            text = text[0].upper() + text[1:]
        elif has_capital is False and word.istitle() and is_plain:
            text = text[0].lower() + text[1:]
        if has_stop and re.search(r"[\w)]$", text):
            text += "."
        elif has_stop is False and text.count(".") == 1:
            text = text.removesuffix(".")
        one.definition = replace(one.definition, text=text)


def _habit(votes: list[bool]) -> bool | None:
    usual, times = Counter(votes or [False]).most_common(1)[0]
    return usual if times >= max(FEWEST_DEFINITIONS, HABIT * len(votes)) else None
