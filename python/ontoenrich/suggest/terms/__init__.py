"""Which terms of a corpus an ontology lacks, in what order, and under what label."""

from ontoenrich.suggest.terms.recognition import recognise as recognise
