"""A language is one folder, and nothing outside it names one."""

import ast
from pathlib import Path

import msgspec
import pytest

import ontoenrich
from ontoenrich.languages import WITH_FOLDER, get_language, in_any_language, listed_in_order
from ontoenrich.languages.grammar import read_grammar
from ontoenrich.review.fields import Field
from ontoenrich.suggest.parsing.symbols import Symbol

PACKAGE = Path(ontoenrich.__file__).parent


def named_in(path):
    """The languages whose code a module has as a string, or whose folder it imports."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Constant) and node.value in WITH_FOLDER:
            yield node.value
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("ontoenrich.languages."):
            yield from {node.module.split(".")[2]} & {*WITH_FOLDER}


def test_nothing_outside_the_layer_names_a_language():
    outside = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "languages" not in path.parents]
    assert [(path.name, code) for path in outside for code in named_in(path)] == []


@pytest.mark.parametrize("code", WITH_FOLDER)
def test_a_folder_is_a_whole_language(code):
    language = get_language(code)
    assert type(language).__module__ == f"ontoenrich.languages.{code}"
    assert language.words("names") and language.words("markers") and language.grammar.relational_verbs
    assert language.grammar.cues.keys() <= Symbol.__members__.keys()
    assert set(language.finite_states) <= language.tag_model.tags.keys()


def test_a_language_without_a_folder_has_defaults():
    italian = get_language("it")
    assert italian.elides and italian.grammar.head_first and not italian.grammar.cues
    assert italian.words("markers") == frozenset()


def test_a_misspelt_list_is_refused():
    with pytest.raises(KeyError, match="markres"):
        in_any_language("markres")
    with pytest.raises(msgspec.ValidationError, match="linkres"):
        read_grammar({"linkres": "of"}, str.lower)


@pytest.mark.parametrize(("yes", "no"), [("Yes", "n"), ("VRAI", "non"), ("wahr", "Nein"), ("Sí", "FALSO")])
def test_a_curator_answers_in_any_language(yes, no):
    toggle = Field("individual", "Individual", "toggle", "i")
    assert (toggle.parsed(yes), toggle.parsed(no)) == (True, False)


def test_an_ordered_list_starts_with_the_default_language():
    fields = listed_in_order("title_fields")
    assert fields[:2] == ("title", "article title") and set(fields) == in_any_language("title_fields")
