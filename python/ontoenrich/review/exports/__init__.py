"""Suggestions in the formats of other tools."""
