"""The weights that each ranker starts from."""

SURVEY = {"bias": -3.0, "count": 0.3, "spread": 0.3, "whole": 1.0, "vague": -2.0, "empty head": -2.0}
CANDIDATES = SURVEY
