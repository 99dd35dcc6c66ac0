"""What the Romance languages share: a tagger whose states and costs are in the folder's tagging.toml."""

from functools import cached_property

from ontoenrich.languages.base import Language, has_inner_capital
from ontoenrich.languages.tags import Odds, TagModel, bigram_model


class Romance(Language):
    finite_states = ("VERB", "BE", "HAVE")

    @cached_property
    def tag_model(self) -> TagModel:
        return bigram_model(self.code)

    def odds_with_capital(self, form: str) -> Odds:
        if len(form) == 1 or self.is_short_form(form):
            return {"NOUN": 0}
        is_no_name = form.lower() in self.function_words or has_inner_capital(form)
        return self.odds(form) if is_no_name else {"NAME": 0}
