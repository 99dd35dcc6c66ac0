import json
import math

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from ontoenrich import OntoenrichError, cache
from ontoenrich.suggest.encoder import Encoder, load_encoder, models
from ontoenrich.suggest.encoder.architectures import relative_buckets
from ontoenrich.suggest.encoder.spelling import spelling_vectors
from ontoenrich.suggest.encoder.transformer import Transformer

PHRASES = [
    "flood",
    "Flash flood",
    "inundation",
    "a dam that resists the water by its own weight",
    "DNA",
    "é ☂",
]


@pytest.fixture(scope="module")
def files():
    return [models._locate(models.ENGLISH, name) for name in models.FILES]


def plain_bert(ids, config, weights):
    def dense(states, name):
        return states @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(states, name):
        centred = states - states.mean(-1, keepdims=True)
        return centred / centred.std(-1, keepdims=True) * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    tables = [weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")]
    states = norm(tables[0][ids] + tables[1][: len(ids)] + tables[2][0], "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        query, key, value = (
            np.stack(
                np.split(dense(states, f"{layer}.attention.self.{part}"), config["num_attention_heads"], 1)
            )
            for part in ("query", "key", "value")
        )
        attended = np.hstack(
            softmax(query @ key.transpose(0, 2, 1) / math.sqrt(key.shape[2]), axis=2) @ value
        )
        states += dense(attended, f"{layer}.attention.output.dense")
        states = norm(states, f"{layer}.attention.output.LayerNorm")
        wide = dense(states, f"{layer}.intermediate.dense")
        states += dense(wide * (1 + erf(wide / math.sqrt(2))) / 2, f"{layer}.output.dense")
        states = norm(states, f"{layer}.output.LayerNorm")
    return states.mean(axis=0) / np.linalg.norm(states.mean(axis=0))


def test_vectors_match_a_plain_float_implementation(files):
    config, weights = json.loads(files[0].read_bytes()), load_file(files[2])
    tokenizer = Tokenizer.from_file(files[1]).compile()
    for phrase, vector in zip(PHRASES, load_encoder().encode(PHRASES), strict=True):
        assert vector @ plain_bert(tokenizer.encode(phrase, padding=None).ids, config, weights) > 0.98


def test_a_vector_does_not_depend_on_its_batch(files):
    transformer = Transformer("default", "any revision", *files)
    phrases = PHRASES + [f"river {number}" for number in range(150)]
    together = transformer.encode(phrases)
    for row in (0, 2, 3, 70, 155):
        assert np.array_equal(transformer.encode([phrases[row]])[0], together[row])


def test_relative_buckets_follow_their_definition():
    for here, there in np.ndindex(40, 40):
        distance = abs(there - here)
        bucket = distance if distance < 8 else 8 + int(math.log(distance / 8, 16) * 8 + 1e-9)
        assert relative_buckets(40)[here, there] == bucket + 16 * (there > here)


def test_stored_vectors_are_reused_and_damaged_ones_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CACHE", str(tmp_path))
    texts, asked = [f"term {number}" for number in range(300)], []

    def encode():
        return Encoder("x", "1", lambda new: asked.extend(new) or spelling_vectors(new), "namespace").encode(
            texts
        )

    first = encode()
    assert np.array_equal(encode(), first)
    assert len(asked) == 300
    (entry,) = cache.folder().iterdir()
    entry.write_bytes(entry.read_bytes()[:-9] + b"123456789")
    assert np.array_equal(encode(), first)
    assert len(asked) == 600


def test_a_folder_is_a_model(files, tmp_path):
    for name, file in zip(models.FILES[:2], files, strict=False):
        (tmp_path / name).symlink_to(file)
    with pytest.raises(OntoenrichError, match=r"model\.safetensors is missing"):
        load_encoder(str(tmp_path))
    (tmp_path / "model.safetensors").write_text("not weights")
    with pytest.raises(OntoenrichError, match="cannot be used as a sentence encoder"):
        load_encoder(str(tmp_path)).encode(["rain"])
    (tmp_path / "model.safetensors").unlink()
    (tmp_path / "model.safetensors").symlink_to(files[2])
    assert np.array_equal(load_encoder(str(tmp_path)).encode(PHRASES), load_encoder().encode(PHRASES))


def test_an_unreachable_model_is_named(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(OntoenrichError, match=r"example/absent .* cannot be reached .* --model none"):
        load_encoder("example/absent")
