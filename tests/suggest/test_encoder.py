import json
import math

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from ontoenrich import OntoenrichError, cache
from ontoenrich.shards.threads import blocks, side_by_side
from ontoenrich.suggest.encoder import Encoder, load_encoder, models
from ontoenrich.suggest.encoder.architectures import relative_buckets
from ontoenrich.suggest.encoder.recipe import Recipe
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


def plain_bert(ids, config, weights, pool=np.mean):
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
    return pool(states, axis=0) / np.linalg.norm(pool(states, axis=0))


def test_vectors_match_a_plain_float_implementation(files):
    config, weights = json.loads(files[0].read_bytes()), load_file(files[2])
    tokenizer = Tokenizer.from_file(files[1]).compile()
    for phrase, vector in zip(PHRASES, load_encoder().encode(PHRASES), strict=True):
        assert vector @ plain_bert(tokenizer.encode(phrase, padding=None).ids, config, weights) > 0.98


def test_a_vector_does_not_depend_on_its_batch(files):
    transformer = Transformer("default", "any revision", Recipe(), *files)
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


@pytest.mark.parametrize("cores", ["1", "3"])
def test_texts_that_are_expected_or_asked_by_several_threads_are_encoded_once(cores, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CORES", cores)
    texts, asked = [f"term {number}" for number in range(4000)], []
    encoder = Encoder("x", "1", lambda new: asked.extend(new) or spelling_vectors(new), None)
    with encoder.expecting(texts[:2500]), encoder.expecting(texts[2000:3000]):
        parts = side_by_side(lambda rows: encoder.encode(texts[rows]), blocks(len(texts), 300))
    assert sorted(asked) == sorted(texts)
    assert np.array_equal(np.vstack(parts), Encoder("x", "1", spelling_vectors, None).encode(texts))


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


def test_the_default_model_is_the_pinned_one(files):
    assert {file.parent.name for file in files} == {models.REVISIONS[models.ENGLISH]}


POOLING, PROMPTS = "1_Pooling/config.json", "config_sentence_transformers.json"


def model_folder(folder, files, declared):
    (folder / "1_Pooling").mkdir()
    for file in files[1:]:
        (folder / file.name).symlink_to(file)
    config = json.loads(files[0].read_bytes()) | declared.get("config.json", {})
    for name, content in (declared | {"config.json": config}).items():
        (folder / name).write_text(json.dumps(content))
    return str(folder)


@pytest.mark.parametrize(
    ("declared", "prompt", "pool"),
    [
        ({POOLING: {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}}, "", "cls"),
        ({POOLING: {"pooling_mode": "max"}}, "", "max"),
        ({PROMPTS: {"prompts": {"x": "a kind of "}, "default_prompt_name": "x"}}, "a kind of ", "mean"),
        ({PROMPTS: {"prompts": {"query": "query: ", "passage": "passage: "}}}, "query: ", "mean"),
        ({PROMPTS: {"prompts": {"query": "Search for this: ", "document": ""}}}, "", "mean"),
    ],
)
def test_declared_pooling_and_prompts_are_followed(files, tmp_path, declared, prompt, pool):
    pools = {"mean": np.mean, "max": np.max, "cls": lambda states, axis: states[0]}
    ids = Tokenizer.from_file(files[1]).compile().encode(prompt + PHRASES[1], padding=None).ids
    expected = plain_bert(ids, json.loads(files[0].read_bytes()), load_file(files[2]), pools[pool])
    assert load_encoder(model_folder(tmp_path, files, declared)).encode(PHRASES[1:2])[0] @ expected > 0.98


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"config.json": {"hidden_act": "relu"}}, "hidden_act is relu"),
        ({POOLING: {"pooling_mode_lasttoken": True}}, "pools by lasttoken"),
        ({"modules.json": [{"type": "sentence_transformers.models.Dense", "path": "2"}]}, "Dense layer"),
        ({"modules.json": [1]}, "cannot be used"),
    ],
)
def test_a_model_that_we_cannot_follow_is_refused(files, tmp_path, declared, cause):
    with pytest.raises(OntoenrichError, match=cause):
        load_encoder(model_folder(tmp_path, files, declared)).encode(["rain"])
