"""Phrases as unit vectors. A vector depends on its text and the model alone, never on its batch."""

from ontoenrich.suggest.encoder.memory import Encoder as Encoder
from ontoenrich.suggest.encoder.models import load_encoder as load_encoder
