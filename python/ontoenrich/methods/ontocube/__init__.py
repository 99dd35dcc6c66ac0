"""ONTOCUBE (Garcia-Alvarado, Chen and Ordonez, 2011): an ontology from documents alone, in SQL."""
