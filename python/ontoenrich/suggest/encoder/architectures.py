"""The families of models that we run."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Architecture:
    """Where a family of models keeps its attention weights."""

    projections: tuple[str, str, str]
    output: str
    norm: str
    first_position: int


_BERT = ("self.query", "self.key", "self.value"), "output.dense", "output.LayerNorm"
ARCHITECTURES = {
    "bert": Architecture(*_BERT, first_position=0),
    "mpnet": Architecture(("attn.q", "attn.k", "attn.v"), "attn.o", "LayerNorm", first_position=2),
}
# What the graph takes for granted, which is also each setting's default.
FIXED_SETTINGS = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}


def check_supported(config: dict[str, Any]) -> None:
    if config.get("model_type") not in ARCHITECTURES:
        raise ValueError(f"its type is {config.get('model_type')}, not {' or '.join(ARCHITECTURES)}")
    for setting, fixed in FIXED_SETTINGS.items():
        if config.get(setting, fixed) != fixed:
            raise ValueError(f"its {setting} is {config[setting]}, not {fixed}")


def relative_buckets(length: int) -> NDArray[np.int64]:
    """MPNet's 32 buckets for the distance between two tokens: exact up to 8, logarithmic up to 128."""
    ahead = np.arange(length)[None, :] - np.arange(length)[:, None]
    distance = np.abs(ahead)
    far = np.minimum(8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.int64), 15)
    buckets: NDArray[np.int64] = 16 * (ahead > 0) + np.where(distance < 8, distance, far)
    return buckets
