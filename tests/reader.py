"""What a reader does on the report's page."""

import json

import ontoenrich
from ontoenrich.ontology.sources import read_ontology


def rows(page):
    return page.locator(".row strong")


def tab(page, title):
    page.get_by_role("navigation").get_by_role("button", name=title).click()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def download(page, path):
    page.get_by_role("button", name="Download decisions").click()
    page.get_by_label("Your name").fill("An Expert")
    with page.expect_download() as started:
        press(page, "Enter")
    started.value.save_as(path)
    return json.loads(path.read_text("utf-8"))


def select(page, name):
    rows(page).get_by_text(name, exact=True).first.click()


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def choose(page, field, text):
    page.get_by_role("combobox", name=field).fill(text)
    press(page, "Enter")


def rename(page, name):
    page.get_by_label("Name", exact=True).fill(name)


def decided(file):
    return {entry["shown"]: entry["decision"] for entry in file["decisions"] if entry["touched"]}


def applied(page, ontology, run):
    """Download and apply. Returns the parents of each concept and the links, by their labels."""
    download(page, path := ontology.with_name("decisions.json"))
    ontoenrich.apply(ontology, run, decisions=path)
    changed = read_ontology(ontology)
    label = {concept.iri: concept.label("en") for concept in changed.current}
    parents = {label[c.iri]: sorted(label[parent] for parent in c.parents) for c in changed.current}
    verb = {iri: prop.label("en") for iri, prop in changed.properties.items()}
    return parents, {(label[k.subject], verb[k.property], label[k.object]) for k in changed.links}
