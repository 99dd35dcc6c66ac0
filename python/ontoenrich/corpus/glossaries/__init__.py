"""The entries of glossaries, and of the "terms and definitions" clauses of standards."""

from ontoenrich.corpus.glossaries.sections import find_entries as find_entries
from ontoenrich.corpus.glossaries.sections import may_hold_glossary as may_hold_glossary
from ontoenrich.corpus.glossaries.sections import names_glossary as names_glossary
