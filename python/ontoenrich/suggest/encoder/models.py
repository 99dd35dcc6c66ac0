"""Which model to use, and where its files are."""

import functools
from collections.abc import Callable
from pathlib import Path

from ontoenrich import cache
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress
from ontoenrich.suggest.encoder.memory import Encoder, Vectors
from ontoenrich.suggest.encoder.spelling import spelling_vectors

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = "config.json", "tokenizer.json", "model.safetensors"


def load_encoder(model: str | None = None, language: str = "en", namespace: str = "") -> Encoder:
    """`model` is a Hugging Face name, a folder or "none". `namespace` names the cache entry."""
    name = model or (ENGLISH if language == "en" else MULTILINGUAL)
    if name.lower() == "none":
        return Encoder("none", "none", spelling_vectors, namespace=None)
    files = tuple(_locate(name, file) for file in FILES)
    stamps = (f"{file.resolve()} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files)
    return _encoder(name, files, cache.key(cache.source_stamp(__file__), *stamps), namespace)


@functools.lru_cache(maxsize=4)
def _encoder(name: str, files: tuple[Path, ...], revision: str, namespace: str) -> Encoder:
    @functools.cache
    def transformer() -> Callable[[list[str]], Vectors]:
        """Loaded only when a text is not in the cache."""
        from ontoenrich.suggest.encoder.transformer import Transformer

        return Transformer(name, revision, *files).encode

    return Encoder(name, revision, lambda texts: transformer()(texts), namespace)


def _locate(model: str, file: str) -> Path:
    if Path(model).is_dir():
        if not (Path(model) / file).is_file():
            raise OntoenrichError(f"{model}: a model folder needs {', '.join(FILES)}, and {file} is missing")
        return Path(model) / file

    import huggingface_hub

    try:
        if isinstance(found := huggingface_hub.try_to_load_from_cache(model, file), str):
            return Path(found)
        progress(f"Downloading {model}, once")
        return Path(huggingface_hub.hf_hub_download(model, file))
    except Exception as error:  # The hub's client raises its own, its transport's and the system's errors.
        raise OntoenrichError(
            f"the model {model} is not a folder and cannot be reached on Hugging Face "
            f"({type(error).__name__}); check its name and the network, or use --model FOLDER or --model none"
        ) from error
