"""Building a corpus from public services, with one query for each concept or branch."""
