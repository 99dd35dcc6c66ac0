"""Which terms of a corpus an ontology lacks, in what order, and under what label."""

from ontoenrich.suggest.terms.discovery import Discovery as Discovery
from ontoenrich.suggest.terms.discovery import discover as discover
from ontoenrich.suggest.terms.recognition import recognise as recognise
