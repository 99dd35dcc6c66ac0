"""Reading whatever the user calls a corpus."""

import gzip
import json
import os
from collections.abc import Iterable
from pathlib import Path

from ontoenrich.corpus.arrays import Corpora, Document
from ontoenrich.corpus.building import build_corpus
from ontoenrich.corpus.languages import function_words
from ontoenrich.model.files import PathLike, read_bytes

CorpusSource = PathLike | Iterable[PathLike | tuple[str, str]] | Corpora


def read_corpora(source: CorpusSource, language: str | None = None) -> Corpora:
    if isinstance(source, Corpora):
        return source
    documents = []
    if isinstance(source, str | os.PathLike):
        root = Path(source)
        for path in sorted(p for p in root.rglob("*") if p.is_file()) if root.is_dir() else [root]:
            data = read_bytes(path)
            text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode(errors="replace")
            if ".jsonl" in path.suffixes:
                rows = [json.loads(line) for line in text.split("\n") if line.strip()]
                documents += [Document(str(row["id"]), row["text"], str(path)) for row in rows]
            else:
                documents.append(Document(path.name, text, str(path)))
    else:
        documents = [
            Document(*(one if isinstance(one, tuple) else (str(n), one))) for n, one in enumerate(source, 1)
        ]
    words = " ".join(document.text[:1000] for document in documents[:50]).lower().split()
    language = language or max(
        ("en", "fr", "de"), key=lambda code: sum(w in function_words(code) for w in words)
    )
    return Corpora([build_corpus(documents, language)])
