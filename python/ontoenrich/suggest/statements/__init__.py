"""What the corpus states about terms: kinds, definitions, relations and neighbors."""

from ontoenrich.suggest.statements.definitions import find_definitions as find_definitions
from ontoenrich.suggest.statements.definitions import find_new_definitions as find_new_definitions
from ontoenrich.suggest.statements.is_a import find_is_a as find_is_a
from ontoenrich.suggest.statements.neighbors import find_neighbors as find_neighbors
from ontoenrich.suggest.statements.relations import find_rules as find_rules
from ontoenrich.suggest.statements.relations import group_relations as group_relations
from ontoenrich.suggest.statements.stated import coordinations as coordinations
from ontoenrich.suggest.statements.stated import hypernym_statements as hypernym_statements
from ontoenrich.suggest.statements.weaker import find_weaker_rules as find_weaker_rules
