"""What entities are called and how they are defined, and by which properties."""

import functools
import html
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from unicodedata import normalize
from urllib.parse import unquote

from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, Text, grouped
from ontoenrich.ontology.snapshot import Entity, Name, NameKind

XL_LABELS = {v.SKOS + name: v.SKOS_XL + name for name in ("prefLabel", "altLabel", "hiddenLabel")}
# What an ontology's own property must be called to count, in lower case and without spaces.
_OWN_NAMES: dict[NameKind, re.Pattern[str]] = {
    "label": re.compile("pref(erred)?(label|name|term)"),
    "exact": re.compile(
        "(has)?((exact|full)?syn(onyme?)?|alt(ernat(iv)?e)?(label|name|term)|abbreviation|acronym)s?"
    ),
    "broad": re.compile("(has)?broadsynonym"),
    "narrow": re.compile("(has)?narrowsynonym"),
    "related": re.compile("(has)?relatedsynonym"),
}
_OWN_DEFINITION = re.compile("(has|textual)?d[eé]finition|def")
_JOINED_WORDS = re.compile(r"(?=.*([a-z][A-Z][a-z]|[^_]_[^_]))\w+")
_TITLES = (v.DCTERMS + "title", v.DC + "title", "http://schema.org/name", "https://schema.org/name")


@functools.cache
def language_of(tag: str) -> str:
    """The shortest code for a tag such as `fr-FR`, `fr_FR`, `fra`, `fre` or `French`, or "" for none."""
    primary = re.split("[-_ ]", tag.strip().lower())[0]
    if len(primary) > 2:  # A language's name, in English or in itself, mostly starts with one of its codes.
        import langcodes

        with suppress(ValueError):
            code = langcodes.standardize_tag(primary[:3], macro=True).partition("-")[0]
            primary = code if len(code) == 2 else primary
    return "" if primary in ("und", "zxx", "mul", "none", "x") else primary


class Naming:
    """The properties that give names and definitions in one graph, the most telling first."""

    def __init__(self, graph: Graph) -> None:
        self.names = dict(v.NAME_PROPERTIES)
        self.definitions = list(v.DEFINITION_PROPERTIES)
        used = graph.predicates
        labels = grouped((s, text[0]) for s, text in graph.texts(v.RDFS_LABEL) if s in used)
        for predicate in sorted(used - {*self.names, *self.definitions, *XL_LABELS.values()}):
            called = [v.local_name(predicate), *sorted(labels.get(predicate, []))]
            self._consider(predicate, [re.sub(r"[\W_]", "", name).lower() for name in called], graph)
        self.definitions += v.LAST_RESORT_DEFINITIONS
        self.names |= dict.fromkeys(_TITLES, "label")
        self.names = dict(sorted(self.names.items(), key=lambda pair: pair[1] != "label"))

    def _consider(self, predicate: str, called: list[str], graph: Graph) -> None:
        above = graph.objects(predicate, v.SUBPROPERTY_OF)
        if any(map(_OWN_DEFINITION.fullmatch, called)) or v.SKOS + "definition" in above:
            self.definitions.append(predicate)
        elif kinds := [kind for kind, name in _OWN_NAMES.items() if any(map(name.fullmatch, called))]:
            self.names[predicate] = kinds[0]
        elif v.SKOS + "altLabel" in above:
            self.names[predicate] = "exact"

    def describe(self, entities: Mapping[str, Entity], graph: Graph) -> None:
        """Give the entities their names and definitions."""
        for predicate, kind in self.names.items():
            for subject, (text, tag, _) in sorted(name_texts(graph, predicate)):
                if (entity := entities.get(subject)) and (text := normalize("NFC", " ".join(text.split()))):
                    entity.names.append(Name(text, language_of(tag), kind))
        for predicate in self.definitions:
            for subject, (text, tag, datatype) in sorted(_definition_texts(graph, predicate)):
                if datatype in (v.RDF + "XMLLiteral", v.RDF + "HTML"):
                    text = html.unescape(re.sub("<[^<>]*>", "", text))
                if (entity := entities.get(subject)) and (text := normalize("NFC", text.strip())):
                    entity.definitions.setdefault(language_of(tag), text)
        _spell_out_labels(entities.values())
        for entity in entities.values():
            entity.names = _distinct(entity.names)
            entity.names.append(Name(v.words_of(unquote(v.local_name(entity.iri))) or entity.iri, "", "iri"))


def name_texts(graph: Graph, predicate: str) -> list[tuple[str, Text]]:
    """A property's literals, with those that SKOS-XL labels imply."""
    texts = graph.texts(predicate)
    if predicate in XL_LABELS:
        texts += _texts_behind(graph, XL_LABELS[predicate], v.SKOS_XL + "literalForm")
    return texts


def _definition_texts(graph: Graph, predicate: str) -> list[tuple[str, Text]]:
    return [*graph.texts(predicate), *_texts_behind(graph, predicate, v.RDF + "value")]


def _texts_behind(graph: Graph, predicate: str, inner: str) -> Iterator[tuple[str, Text]]:
    if owners := grouped((node, subject) for subject, node in graph.links(predicate)):
        yield from ((subject, text) for node, text in graph.texts(inner) for subject in owners.get(node, ()))


def _spell_out_labels(entities: Collection[Entity]) -> None:
    """Where labels are written like `FlashFlood` or `flash_flood`, text has their words instead."""
    labels = [(entity, name) for entity in entities for name in entity.names if name.kind == "label"]
    joined = [(entity, name) for entity, name in labels if _JOINED_WORDS.fullmatch(name.text)]
    if len(joined) > sum(" " in name.text for _, name in labels):
        for entity, name in joined:
            entity.names.append(Name(v.words_of(name.text), name.language, "hidden"))


def _distinct(names: list[Name]) -> list[Name]:
    first: dict[tuple[str, str], Name] = {}
    for name in names:
        first.setdefault((name.text, name.language), name)
    return list(first.values())
