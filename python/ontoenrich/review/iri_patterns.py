"""The pattern that an ontology's own IRIs follow."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from ontoenrich.ontology.snapshot import Entity, Ontology
from ontoenrich.ontology.vocabulary import OBO, PREFIXES, local_name, words_of

PARTS = re.compile(r"(.*[/#:])([^/#:]+)(/?)")
UUID = re.compile(r"(.*?)[0-9a-f]{8}([-_])(?:[0-9a-f]{4}\2){3}[0-9a-f]{12}")
HEX = re.compile(r"(\w*_|)(?=\d*[a-f])(?=[a-f]*\d)([0-9a-f]{8,})")
NUMBERED = re.compile(r"(\w*[^\W\d]_|\D*)(\d+)(-\d|)")
OBO_DIGITS = 7
NO_HOME = "urn:ontoenrich:"
SAMPLE = 500


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]


SPELLINGS: dict[str, Callable[[list[str]], str]] = {
    "FlashFlood": lambda words: "".join(map(_capital, words)),
    "flashFlood": lambda words: words[0].lower() + "".join(map(_capital, words[1:])),
    "flash_flood": lambda words: "_".join(words).lower(),
    "flash-flood": lambda words: "-".join(words).lower(),
    "Flash_flood": lambda words: _capital("_".join(words)),
    "Flash_Flood": lambda words: "_".join(map(_capital, words)),
    "FLASH_FLOOD": lambda words: "_".join(words).upper(),
}


@dataclass(frozen=True)
class Pattern:
    """An IRI is the namespace, the stem, a part of this `kind`, and the ending.

    `digits` is the width of a padded number or of a hex code. `spelling` is a key of `SPELLINGS`, or what
    joins the parts of a UUID.
    """

    kind: Literal["number", "name", "uuid", "hex"]
    namespace: str
    stem: str = ""
    ending: str = ""
    digits: int = 0
    spelling: str = ""

    @property
    def prefix(self) -> str:
        return self.namespace + self.stem


def spelled(label: str, spelling: str) -> str:
    unaccented = re.sub(r"(?<=[A-Za-z])[\u0300-\u036f]+|['’]", "", unicodedata.normalize("NFKD", label))
    if re.search("[A-Za-z]", label):  # In capitals, "β-blocker" would pass for "B-blocker".
        unaccented = re.sub(
            "[α-ω]", lambda letter: f" {unicodedata.name(letter[0]).split()[-1].lower()} ", unaccented
        )
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", unaccented))
    name = SPELLINGS[spelling](words or ["term"])
    return f"_{name}" if name[0].isdigit() else name  # XML names cannot start with a digit.


def pattern_of(iri: str) -> Pattern | None:
    parts = PARTS.fullmatch(iri)
    if not parts:
        return None
    namespace, name, ending = parts.groups()
    if match := UUID.fullmatch(name):
        return Pattern("uuid", namespace, match[1], ending, spelling=match[2])
    if match := HEX.fullmatch(name):
        return Pattern("hex", namespace, match[1], ending, len(match[2]))
    if match := NUMBERED.fullmatch(name):
        padded = len(match[2]) > 1 and match[2].startswith("0")
        return Pattern("number", namespace, match[1], match[3] + ending, len(match[2]) if padded else 0)
    return Pattern("name", namespace, ending=ending)


def is_numbered(iri: str) -> bool:
    pattern = pattern_of(iri)
    return pattern is not None and pattern.kind == "number"


def concept_pattern(ontology: Ontology) -> Pattern:
    families: dict[tuple[str, str], list[tuple[Pattern, Entity]]] = defaultdict(list)
    for concept in ontology.current:
        if not concept.imported and (pattern := pattern_of(concept.iri)):
            families[pattern.kind, pattern.prefix].append((pattern, concept))
    # A file may hold more copies of other ontologies' concepts than concepts of its own.
    at_home = [family for family in families.values() if _is_at_home(family[0][0], ontology)]
    others = [family for family in families.values() if not _is_borrowed(family[0][0], ontology)]
    if not at_home and not others:
        return _first_pattern(ontology)
    # Numbers among names are mostly someone else's codes, such as CWE-597.
    family = max(at_home or others, key=lambda found: len(found) * (3 if found[0][0].kind == "name" else 1))
    pattern = Counter(pattern for pattern, _ in family).most_common(1)[0][0]
    if pattern.kind == "number":
        widths = Counter(pattern.digits for pattern, _ in family if pattern.digits)
        return replace(pattern, digits=widths.most_common(1)[0][0] if widths else 0)
    if pattern.kind == "name":
        return replace(pattern, spelling=_spelling((concept for _, concept in family), "FlashFlood"))
    return pattern


def property_pattern(ontology: Ontology, concepts: Pattern) -> Pattern:
    """Properties are numbered with the classes, or else named, as RDF/XML cannot write a bare number."""
    # Only Turtle can name a property relative to its file.
    if concepts.namespace.startswith("file:") and ontology.syntax != "turtle":
        usual = ontology.prefixes.get("", "")
        is_usable = usual and not usual.startswith(("file:", *PREFIXES.values()))
        return Pattern("name", usual if is_usable else NO_HOME, spelling="flashFlood")
    own = [p for p in ontology.properties.values() if p.iri.startswith(concepts.namespace) and not p.imported]
    if concepts.kind == "number" and concepts.stem and not concepts.ending and ontology.idiom != "skos":
        return concepts
    return Pattern("name", concepts.namespace, spelling=_spelling(own, "flashFlood"))


def _obo_name(ontology: Ontology) -> str:
    iri = ontology.iri or ""
    return re.split(r"[/.]", iri.removeprefix(OBO))[0] if iri.startswith(OBO) else ""


def _is_at_home(pattern: Pattern, ontology: Ontology) -> bool:
    if pattern.namespace == OBO:
        return pattern.stem.lower() == _obo_name(ontology).lower() + "_"
    if not ontology.iri or _obo_name(ontology):
        return False
    home = ontology.iri.rstrip("/#")
    return pattern.namespace.startswith((home + "/", home + "#")) or home.startswith(pattern.namespace)


def _is_borrowed(pattern: Pattern, ontology: Ontology) -> bool:
    in_foundry = not ontology.iri or ontology.iri.startswith(OBO)
    return pattern.namespace == OBO and not in_foundry


def _first_pattern(ontology: Ontology) -> Pattern:
    """For an ontology with no concept of its own."""
    if name := _obo_name(ontology):
        return Pattern("number", OBO, f"{name.upper()}_", digits=OBO_DIGITS)
    home = ontology.iri or ontology.prefixes.get("") or NO_HOME
    return Pattern("name", home if home.endswith(("/", "#", ":")) else home + "#", spelling="FlashFlood")


def _spelling(entities: Iterable[Entity], default: str) -> str:
    votes = Counter(dict.fromkeys((default, *SPELLINGS), 0))
    for entity in islice(entities, SAMPLE):
        name = local_name(entity.iri)
        votes.update(spelling for spelling in SPELLINGS if spelled(words_of(name).lower(), spelling) == name)
    return votes.most_common(1)[0][0]
