"""A sentence-transformers model, run from its safetensors file without PyTorch."""

import functools
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from ontoenrich import cache
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.shards.threads import blocks
from ontoenrich.suggest.encoder.architectures import ARCHITECTURES, check_supported, relative_buckets
from ontoenrich.suggest.encoder.graph import build_graph, session_of
from ontoenrich.suggest.encoder.recipe import Recipe

MAX_TOKENS = 40
BATCH_TOKENS = 384  # Small enough for a batch to stay in the processor's cache.
WORDS, TOKEN_TYPES = "embeddings.word_embeddings.weight", "embeddings.token_type_embeddings.weight"
RELATIVE = "encoder.relative_attention_bias.weight"


class Transformer:
    def __init__(
        self,
        name: str,
        revision: str,
        recipe: Recipe,
        config_file: Path,
        tokenizer_file: Path,
        weights_file: Path,
    ) -> None:
        self._recipe = recipe
        try:
            config = json.loads(config_file.read_bytes())
            check_supported(config)
            self._tokenizer = Tokenizer.from_file(tokenizer_file).compile()
            self._stored = safetensors.safe_open(weights_file, "np")
            # A run meets few of a multilingual model's words, so only their rows are read.
            words = self._stored.get_slice(WORDS)
            self._word = functools.cache(lambda token: words[token : token + 1])
            first = ARCHITECTURES[config["model_type"]].first_position
            self._positions = self._weight("embeddings.position_embeddings.weight")[first:]
            names = self._stored.keys()
            if TOKEN_TYPES in names:
                self._positions = self._positions + self._weight(TOKEN_TYPES)[0]
            self._relative = self._weight(RELATIVE) if RELATIVE in names else None
            graph = bytes(cache.remembered(cache.key("graph", revision), lambda: self._graph(config)))
        except Exception as error:  # Each of the three readers has errors of its own.
            raise OntoenrichError(f"{name}: cannot be used as a sentence encoder: {error}") from error
        self._session = session_of(graph)

    def _weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._stored.get_tensor(name), np.float32)

    def _graph(self, config: dict[str, Any]) -> bytes:
        names = self._stored.keys()
        return build_graph(config, {name: self._weight(name) for name in names if name != WORDS})

    def encode(self, texts: list[str]) -> NDArray[np.float32]:
        prompt = self._recipe.prompt
        texts = [(prompt + text).lower() if self._recipe.lower_case else prompt + text for text in texts]
        longest = min(MAX_TOKENS + len(prompt), BATCH_TOKENS, len(self._positions))
        encoded = self._tokenizer.encode_batch(texts, padding=None, truncation=Truncation(longest))
        # Texts that differ only in letter case are one input to an uncased model.
        inputs: dict[tuple[int, ...], int] = {}
        rows = [inputs.setdefault(tuple(encoding.ids), len(inputs)) for encoding in encoded]
        by_length: dict[int, list[tuple[int, ...]]] = defaultdict(list)
        for ids in inputs:
            by_length[len(ids)].append(ids)
        vectors = np.empty((len(inputs), self._positions.shape[1]), np.float32)
        tokens = sorted({token for ids in inputs for token in ids})
        words = np.concatenate(list(map(self._word, tokens)), dtype=np.float32)
        place = {token: at for at, token in enumerate(tokens)}
        for length, same in by_length.items():
            for part in blocks(len(same), BATCH_TOKENS // length):
                embedded = words[[[place[token] for token in ids] for ids in same[part]]]
                vectors[[inputs[ids] for ids in same[part]]] = self._run(embedded)
        return vectors[rows]

    def _run(self, embedded: NDArray[np.float32]) -> NDArray[np.float32]:
        length = embedded.shape[1]
        feed = {"tokens": embedded + self._positions[:length]}
        if self._relative is not None:
            feed["attention_bias"] = self._relative[relative_buckets(length)].transpose(2, 0, 1)[None].copy()
        states: NDArray[np.float32] = self._session.run(None, feed)[0]
        if self._recipe.pooling == "cls":
            return states[:, 0]
        if self._recipe.pooling == "max":
            return np.asarray(states.max(axis=1))
        return np.asarray(states.sum(axis=1, dtype=np.float32))
