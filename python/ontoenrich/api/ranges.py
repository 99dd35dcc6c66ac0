"""Checking the numbers that a caller gives."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from ontoenrich.model.errors import OntoenrichError


def check_ranges(settings: Mapping[str, Any], ranges: Mapping[str, tuple[float, float]]) -> None:
    """None asks for a default. A range of integers admits only integers."""
    for name, (least, most) in ranges.items():
        value, whole = settings[name], isinstance(least, int)
        if value is not None and not (least <= value <= most and (not whole or isinstance(value, Integral))):
            kind = "a whole number" if whole else "a number"
            raise OntoenrichError(f"{name}: must be {kind} from {least:,} to {most:,}, not {value}")


def check_counts(**settings: int | None) -> None:
    check_ranges(settings, dict.fromkeys(settings, (1, 2**31 - 2)))


def check_shares(**settings: float) -> None:
    check_ranges(settings, dict.fromkeys(settings, (0.0, 1.0)))
