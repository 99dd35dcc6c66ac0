"""What the patterns need to know about each language that has them."""

from ontoenrich.suggest.statements.grammars.english import ENGLISH
from ontoenrich.suggest.statements.grammars.french import FRENCH
from ontoenrich.suggest.statements.grammars.german import GERMAN

GRAMMARS = {"en": ENGLISH, "fr": FRENCH, "de": GERMAN}
