"""Which model to use, and where its files are."""

import errno
import functools
import threading
from collections.abc import Callable
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

from ontoenrich import cache
from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.model.errors import OntoenrichError, naming_missing_runtime
from ontoenrich.model.progress import progress
from ontoenrich.suggest.encoder.memory import Encoder, Vectors
from ontoenrich.suggest.encoder.recipe import Recipe, read_recipe
from ontoenrich.suggest.encoder.spelling import spelling_vectors

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = "config.json", "tokenizer.json", "model.safetensors"
RUNTIME = "onnxruntime", "tokenizers"
# The shipped weights were fitted to these. Both pool by the mean, and take no prompt.
REVISIONS = {
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
ADVICE = "check its name and the network, or use --model FOLDER or --model none"


def load_encoder(model: str | None = None, language: str = DEFAULT_LANGUAGE, namespace: str = "") -> Encoder:
    """`model` is a Hugging Face name, a folder or "none". `namespace` names the cache entry."""
    name = model or (ENGLISH if language == DEFAULT_LANGUAGE else MULTILINGUAL)
    if name.lower() == "none":
        return Encoder("none", "none", spelling_vectors, namespace=None)
    files = tuple(_locate(name, file) for file in FILES)
    stamps = (f"{file.resolve()} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files)
    recipe = _recipe(name)
    revision = cache.key(cache.source_stamp(__file__), repr(recipe), *stamps, *map(version, RUNTIME))
    return _encoder(name, files, recipe, revision, namespace)


@functools.lru_cache(maxsize=4)
def _encoder(name: str, files: tuple[Path, ...], recipe: Recipe, revision: str, namespace: str) -> Encoder:
    @functools.cache
    def transformer() -> Callable[[list[str]], Vectors]:
        """Loaded only when a text is not in the cache."""
        with naming_missing_runtime():
            from ontoenrich.suggest.encoder.transformer import Transformer

        return Transformer(name, revision, recipe, *files).encode

    loading = threading.Lock()

    def compute(texts: list[str]) -> Vectors:
        with loading:
            encode = transformer()
        return encode(texts)

    return Encoder(name, revision, compute, namespace)


def _recipe(model: str) -> Recipe:
    if model in REVISIONS and not Path(model).is_dir():
        return Recipe()
    try:
        return read_recipe(functools.partial(_find, model))
    except (ValueError, OSError, KeyError, TypeError, AttributeError) as error:
        raise OntoenrichError(f"{model}: cannot be used as a sentence encoder: {error}") from error


def _locate(model: str, file: str) -> Path:
    if found := _find(model, file):
        return found
    if Path(model).is_dir():
        raise OntoenrichError(f"{model}: a model folder needs {', '.join(FILES)}, and {file} is missing")
    raise OntoenrichError(
        f"the model {model} is not a folder, and Hugging Face has no {file} for it; {ADVICE}"
    )


def _find(model: str, file: str) -> Path | None:
    """None if the model has no such file."""
    if Path(model).is_dir():
        return Path(model) / file if (Path(model) / file).is_file() else None

    import huggingface_hub

    revision = REVISIONS.get(model)
    try:
        if known := huggingface_hub.try_to_load_from_cache(model, file, revision=revision):
            return Path(known) if isinstance(known, str) else None
        progress(f"Downloading {model}, once")
        token = False if revision else None  # A public model is fetched without the user's identity.
        return Path(huggingface_hub.hf_hub_download(model, file, revision=revision, token=token))
    except Exception as error:  # The hub's client raises its own, its transport's and the system's errors.
        responses = [getattr(one, "response", None) for one in (error, error.__cause__)]
        if any(getattr(response, "status_code", None) == HTTPStatus.NOT_FOUND for response in responses):
            return None
        if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EROFS, errno.ENOSPC):
            raise OntoenrichError(
                f"the model {model} cannot be saved in {huggingface_hub.constants.HF_HUB_CACHE}: "
                f"{error.strerror}; set HF_HOME to another folder, or use --model FOLDER or --model none"
            ) from error
        raise OntoenrichError(
            f"the model {model} is not a folder and cannot be reached on Hugging Face "
            f"({type(error).__name__}); {ADVICE}"
        ) from error
