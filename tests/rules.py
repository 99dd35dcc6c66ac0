"""The relations that `enrich` would offer for a reading."""

from ontoenrich.suggest.statements import find_rules


def offered(*arguments):
    return find_rules(*arguments).offered
