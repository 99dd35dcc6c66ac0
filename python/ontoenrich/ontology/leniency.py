"""Files that the OWL API reads, rewritten so that our stricter parsers read them alike.

Lines keep their numbers. XML comes out with its entities expanded, so libxml2's limits hold for them too.
"""

import re

from lxml import etree

from ontoenrich.ontology import tokens
from ontoenrich.ontology.snapshot import Syntax
from ontoenrich.ontology.vocabulary import BUILT_IN_PREFIXES, RDF

_PREFIX = re.compile(r"Prefix\s*[:(]\s*([\w.-]*:)\s*=?\s*<([^>]*)>")
_ODD_NAME = re.compile(r"([\w.-]*:)(?![\w-]+\Z)(.*)")


def plain_owl_text(text: str, syntax: Syntax) -> str:
    """With the built-in prefixes declared, full IRIs for odd names, and `and` for Manchester's `that`."""
    declarations = list(_PREFIX.finditer(text))
    prefixes = {declaration[1]: declaration[2] for declaration in declarations}
    declaring = {declaration.start(1) for declaration in declarations}

    def spelled_out(token: re.Match[str]) -> str:
        odd = _ODD_NAME.fullmatch(token[0])
        if odd and odd[1] in prefixes and token.start() not in declaring:
            return "<" + prefixes[odd[1]] + odd[2].replace("\\", "") + ">"
        return "and" if token[0] == "that" else token[0]

    form = "Prefix({}:=<{}>) " if syntax == "functional" else "Prefix: {}: <{}> "
    built_in = (
        form.format(name, iri) for name, iri in BUILT_IN_PREFIXES.items() if f"{name}:" not in prefixes
    )
    return "".join(built_in) + tokens.OWL_TOKEN.sub(spelled_out, text)


def plain_owl_xml(root: etree._Element) -> str:
    """With absolute IRIs, and an end tag on the elements that horned-owl cannot read without."""
    for element in root.iter("{*}Literal", "{*}Ontology"):
        element.text = element.text or ""
    for element in root.iter(etree.Element):  # The OWL API appends a relative IRI to the base.
        if ":" not in element.get("IRI", ":"):
            element.set("IRI", element.base + element.get("IRI"))
        elif element.tag.endswith("}IRI") and ":" not in (element.text or ""):
            element.text = element.base + (element.text or "")
    return str(etree.tostring(root, encoding="unicode"))


def plain_rdf_xml(root: etree._Element) -> str:
    """With RDF's old unqualified attributes qualified, and an rdf:ID that is no XML name as rdf:about."""
    rdf = f"{{{RDF}}}"
    for value in root.xpath("//@about | //@resource | //@ID | //@parseType"):
        element = value.getparent()
        element.set(rdf + value.attrname, element.attrib.pop(value.attrname))
    for value in root.xpath("//@rdf:ID", namespaces={"rdf": RDF}):
        if not re.fullmatch(r"[^\W\d][\w.-]*", value):
            element = value.getparent()
            element.set(rdf + "about", "#" + element.attrib.pop(rdf + "ID"))
    return str(etree.tostring(root, encoding="unicode"))
