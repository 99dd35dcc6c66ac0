"""How a sentence-transformers model says that its vectors are to be made."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

POOLINGS = {
    "mean": "mean",
    "mean_tokens": "mean",
    "mean_sqrt_len_tokens": "mean",  # The same direction.
    "cls": "cls",
    "cls_token": "cls",
    "max": "max",
    "max_tokens": "max",
}
MODULES = {"Transformer", "Pooling", "Normalize"}


@dataclass(frozen=True)
class Recipe:
    """`prompt` goes before each text."""

    pooling: str = "mean"
    prompt: str = ""
    lower_case: bool = False


def read_recipe(find: Callable[[str], Path | None]) -> Recipe:
    """`find` gives a file of the model, if it has it. What we cannot follow is a ValueError."""

    def read(name: str) -> Any:
        path = find(name)
        return json.loads(path.read_bytes()) if path else {}

    modules = {module["type"].rpartition(".")[2]: module["path"] for module in read("modules.json")}
    if others := modules.keys() - MODULES:
        raise ValueError(f"it has a {min(others)} layer")
    pooling = read(f"{modules.get('Pooling', '1_Pooling')}/config.json")
    prompt = _prompt(read("config_sentence_transformers.json"))
    if prompt and not pooling.get("include_prompt", True):
        raise ValueError("it leaves its prompt out of the pooling")
    return Recipe(_pooling(pooling), prompt, bool(read("sentence_bert_config.json").get("do_lower_case")))


def _pooling(config: dict[str, Any]) -> str:
    declared = config.get("pooling_mode") or [
        key.removeprefix("pooling_mode_")
        for key, on in config.items()
        if key.startswith("pooling_mode_") and on
    ]
    modes = [declared] if isinstance(declared, str) else declared or ["mean"]
    if len(modes) > 1 or modes[0] not in POOLINGS:
        raise ValueError(f"it pools by {' and '.join(modes)}, not by mean, CLS or max alone")
    return POOLINGS[modes[0]]


def _prompt(config: dict[str, Any]) -> str:
    """Terms are compared with terms, so a prompt for only one side of a search does not apply."""
    prompts: dict[str, str] = {name.lower(): text for name, text in (config.get("prompts") or {}).items()}
    if default := config.get("default_prompt_name"):
        return prompts[default.lower()]
    is_always_prompted = prompts.get("document") or prompts.get("passage")
    return prompts.get("sts") or (prompts.get("query", "") if is_always_prompted else "")
