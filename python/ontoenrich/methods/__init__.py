"""The published methods, as functions of arrays."""
