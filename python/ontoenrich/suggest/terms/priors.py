"""The weights that each ranker starts from, by signal. `benchmarks/discovery.py fit` writes them."""

import json
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")
_WEIGHTS: dict[str, dict[str, float]] = json.loads(FILE.read_bytes())

# Whether a phrase is one of an ontology's names, without and with embeddings, and whether it is a synonym.
SURVEY, CANDIDATES, SYNONYMS = _WEIGHTS["SURVEY"], _WEIGHTS["CANDIDATES"], _WEIGHTS["SYNONYMS"]
# Whether a curator takes a suggestion.
TAKEN_CONCEPTS, TAKEN_SYNONYMS = _WEIGHTS["TAKEN_CONCEPTS"], _WEIGHTS["TAKEN_SYNONYMS"]
