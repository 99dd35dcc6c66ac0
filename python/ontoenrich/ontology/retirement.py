"""Which entities are retired, however the ontology marks that, and what replaces them."""

import re
from collections.abc import Sequence

from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, grouped, is_named
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.snapshot import Entity
from ontoenrich.ontology.structure import broader_pairs

_RETIRED = "obsolete|obsoleted|deprecated|retired|superseded|withdrawn|archaic"
_STATUS = re.compile(rf"((status|concept)[ -]?)?({_RETIRED})([ -]?concept)?\.?", re.IGNORECASE)
_STATUS_PROPERTY = re.compile(r"status|state$|^note$|^editorialNote$|^versionInfo$", re.IGNORECASE)
_FLAG_PROPERTY = re.compile(r"(is_?)?(deprecated|obsolete)", re.IGNORECASE)
_BIN = re.compile(rf"obsolete|deprecated|({_RETIRED}) (class|concept|term|entit(y|ie))(e?s)?", re.IGNORECASE)
# "Obsolete pesticide" is a concept in good standing, except where OBO's rule for labels holds.
_LABEL_MARK = re.compile(
    rf"^(OBSOLETE|DEPRECATED)[ .-]+(?=.*[a-z])"
    rf"|(?i:^(obsolete|deprecated)(_|: *)|\s*[(\[]({_RETIRED})[)\]]\s*)"
)
_OBO_LABEL_MARK = re.compile(r"^obsolete\b[ .:-]*", re.IGNORECASE)
_REPLACED_BY = (
    v.OBO + "IAO_0100001",
    v.DCTERMS + "isReplacedBy",
    "http://schema.org/supersededBy",
    "https://schema.org/supersededBy",
)


def mark_retired(entities: Sequence[Entity], graph: Graph, ids: OboIds) -> None:
    replacements = graph.links(*_REPLACED_BY)
    replacements += [(subject, ids.iri(text.strip())) for subject, (text, _, _) in graph.texts(*_REPLACED_BY)]
    replacements += [(old, new) for new, old in graph.links(v.DCTERMS + "replaces") if old != new]
    replaced_by = grouped(replacements)
    retired = _with_status(graph) | _in_bins(entities, graph) | set(graph.subjects(*_REPLACED_BY))
    for entity in entities:
        labels = (name.text for name in entity.names if name.kind == "label")
        is_marked = any(former_name(label, entity.iri) != label for label in labels)
        entity.deprecated = is_marked or entity.iri in retired
        if entity.deprecated:
            entity.replaced_by = tuple(sorted(set(filter(is_named, replaced_by.get(entity.iri, [])))))


def former_name(label: str, iri: str) -> str:
    """A label without the word that marks it as retired."""
    return (_OBO_LABEL_MARK if iri.startswith(v.OBO) else _LABEL_MARK).sub("", _LABEL_MARK.sub("", label))


def _with_status(graph: Graph) -> set[str]:
    retired: set[str] = set()
    for predicate in graph.predicates:
        name = v.local_name(predicate)
        if _FLAG_PROPERTY.fullmatch(name):
            flags = graph.texts(predicate)
            retired.update(
                subject for subject, (text, _, _) in flags if text.strip().lower() in ("true", "1")
            )
        elif _STATUS_PROPERTY.search(name):
            statuses = [(subject, text.strip()) for subject, (text, _, _) in graph.texts(predicate)]
            statuses += [(subject, v.local_name(status)) for subject, status in graph.links(predicate)]
            retired.update(subject for subject, status in statuses if _STATUS.fullmatch(status))
    return retired


def _in_bins(entities: Sequence[Entity], graph: Graph) -> set[str]:
    """The classes and concepts that gather what is retired, with all that lies in them."""
    kinds = {kind for _, kind in graph.links(v.RDF_TYPE)}
    bins = {iri for iri in kinds if _BIN.fullmatch(v.words_of(v.local_name(iri)))}
    retired = graph.instances(*bins, v.OWL + "DeprecatedProperty")
    links = graph.links(v.SUBCLASS_OF, v.SUBPROPERTY_OF) + list(broader_pairs(graph))
    below = grouped((parent, child) for child, parent in links)
    waiting = [v.OBO_IN_OWL + "ObsoleteClass"]
    waiting += [
        entity.iri for entity in entities if entity.iri in below and _BIN.fullmatch(entity.names[0].text)
    ]
    binned: set[str] = set()
    while waiting:
        if (iri := waiting.pop()) not in binned:
            binned.add(iri)
            waiting += below.get(iri, [])
    return retired | binned
