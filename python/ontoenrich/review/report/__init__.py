"""One self-contained page on which a domain expert reads a run and decides."""
