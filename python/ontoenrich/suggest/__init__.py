"""Many signals, one ranking: the default suggestions."""
