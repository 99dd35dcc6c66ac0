"""One reader for each kind of source: its files, by path, become (id, plain text) pairs."""

import csv
import hashlib
import io
import json
import re
from pathlib import PurePosixPath

from lxml import etree, html

SHORTEST_ABSTRACT = 30


def plain_text(files):
    for path, data in files.items():
        yield PurePosixPath(path).stem, data.decode()


def openstax(files):
    """The modules of the books' chapters, without their exercises, tables, formulas and glossaries."""
    left_out = ("metadata", "exercise", "table", "math", "glossary", "media", "footnote")
    books = [etree.fromstring(data) for path, data in files.items() if path.startswith("collections/")]
    modules = [
        one.get("document") for book in books for one in book.iterfind(".//{*}subcollection//{*}module")
    ]
    for module in dict.fromkeys(modules):
        page = etree.fromstring(files[f"modules/{module}/index.cnxml"])
        etree.strip_elements(page, *(f"{{*}}{tag}" for tag in left_out), with_tail=False)
        for block in page.iter("{*}title", "{*}para", "{*}item", "{*}caption"):
            block.text, block.tail = f"¶{block.text or ''}", f"¶{block.tail or ''}"
        yield module, _paragraphs("".join(page.itertext()).split("¶"))


def ipcc(files):
    """The running text of each numbered section of the chapters."""
    for path, data in files.items():
        sections = {}
        for paragraph in html.fromstring(data.decode()).iterfind(".//p[@id]"):
            style, number = paragraph.get("class", ""), re.match(r"\d+(\.\d+){1,2}", paragraph.get("id"))
            if number and re.search("Body-copy-|Box-body|Bullet-list", style):
                sections.setdefault(number[0], []).append(paragraph.text_content())
        for number, paragraphs in sections.items():
            yield f"{PurePosixPath(path).parent.name}-{number}", _paragraphs(paragraphs)


def acl_anthology(files):
    for data in files.values():
        for paper in etree.fromstring(data).iterfind(".//paper[abstract][url]"):
            title, abstract = ("".join(paper.find(tag).itertext()) for tag in ("title", "abstract"))
            if len(abstract.split()) >= SHORTEST_ABSTRACT:
                yield paper.findtext("url"), _paragraphs([title, abstract])


def biotools(files):
    """Each tool's description and its first paper's abstract. Its EDAM annotations are left out."""
    for data in files.values():
        tool = json.loads(data)
        papers = [paper.get("metadata") or {} for paper in tool.get("publication", [])]
        if abstract := next((paper["abstract"] for paper in papers if paper.get("abstract")), None):
            yield tool["biotoolsID"], _paragraphs([tool["description"], abstract])


def squad(files):
    """The paragraphs of each article of a question-answering set."""
    for data in files.values():
        for article in json.loads(data)["data"]:
            yield article["title"], _paragraphs(one["context"] for one in article["paragraphs"])


def labour_sheets(files):
    """Information sheets and answers to questions, whose text may be HTML; collective agreements."""
    for path, data in files.items():
        if path.endswith(".txt"):
            yield from plain_text({path: data})
            continue
        for number, sheet in enumerate(json.loads(data)):
            parts = [sheet.get(field) or "" for field in ("title", "question", "text", "reponse")]
            blocks = re.split(r"</?(?:p|li|br|h\d|div|tr)\b[^>]*>", "<p>".join(parts))
            texts = (html.fromstring(f"<p>{block}</p>").text_content() for block in blocks)
            yield f"{PurePosixPath(path).stem}-{number}", _paragraphs(texts)


def pubtator(files):
    for data in files.values():
        for number, title, abstract in re.findall(r"^(\d+)\|t\|(.*)\n\1\|a\|(.*)", data.decode(), re.M):
            yield number, f"{title}\n{abstract}"


def attack(files):
    """The descriptions of current techniques, software, groups, mitigations and campaigns."""
    kinds = {"attack-pattern", "malware", "tool", "intrusion-set", "course-of-action", "campaign"}
    for data in files.values():
        for entry in json.loads(data)["objects"]:
            withdrawn = entry.get("revoked") or entry.get("x_mitre_deprecated")
            if entry["type"] in kinds and entry.get("description") and not withdrawn:
                text = re.sub(r"\(Citation:[^)]*\)|</?code>", "", entry["description"])
                text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text)
                code = entry["external_references"][0]["external_id"]
                yield f"{entry['type']}-{code}", f"{entry['name']}\n\n{text}"


def gnad(files):
    """The business section's articles."""
    for data in files.values():
        for topic, text in csv.reader(io.StringIO(data.decode()), delimiter=";", quotechar="'"):
            if topic == "Wirtschaft":
                yield f"gnad-{hashlib.md5(text.encode()).hexdigest()[:10]}", text


def _paragraphs(blocks):
    return "\n\n".join(text for block in blocks if (text := " ".join(block.split())))
