"""From pinned public sources to hide-and-recover tasks."""
