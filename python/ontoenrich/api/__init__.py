"""The public functions: the one place that wires the stages together."""
