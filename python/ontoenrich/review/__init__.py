"""Decisions, and what becomes of accepted suggestions."""
