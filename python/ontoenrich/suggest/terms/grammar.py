"""What a term looks like in each language, and the words that announce one."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ontoenrich.corpus.matching import term_keys


@dataclass(frozen=True)
class Grammar:
    """`shape` is a pattern over the letters of `classes.Word`. The word lists hold keys.

    `vague` modifiers say nothing of what a thing is, and `degrees` mostly just describe one, and `empty`
    heads name no kind of thing.
    """

    shape: re.Pattern[str]
    head_first: bool
    linkers: frozenset[str]
    articles: frozenset[str]
    indefinite: frozenset[str]
    naming: frozenset[str]
    copulas: frozenset[str]
    vague: frozenset[str]
    degrees: frozenset[str]
    empty: frozenset[str]
    aliases: tuple[tuple[str, ...], ...]

    def head(self, words: Sequence[str]) -> int:
        """The position of the word that says what kind of thing a term is."""
        if self.head_first:
            return 0
        last = next((at for at, word in enumerate(words) if at and self._ends_core(word)), len(words)) - 1
        while last > 0 and (len(words[last]) == 1 or words[last].isdigit()):
            last -= 1
        return last

    def content(self, words: Sequence[str]) -> list[str]:
        """The words without linkers, articles and punctuation. A single letter may be a name's part."""
        return [
            word
            for word in words
            if word[:1].isalnum()
            and word not in self.linkers
            and (word not in self.articles or len(word) == 1)
        ]

    def signature(self, words: list[str]) -> str:
        """The same for "brain stem", "brainstem" and "stem of the brain"."""
        at = next((at for at, word in enumerate(words) if word in self.linkers), None)
        if at is None:
            return "".join(words).replace("ae", "e")
        rest = [word for word in words[at:] if word not in self.linkers and word not in self.articles]
        return "".join(words[:at] + rest if self.head_first else rest + words[:at]).replace("ae", "e")

    def _ends_core(self, word: str) -> bool:
        return word in self.linkers or word == "("


_ENGLISH = {
    "shape": r"[NAPG][NAPGX]*[NG]X?|[NG]X?|X[NAP]*N|[NA]{0,2}NLD?[NAP]{0,2}[NG]",
    "linkers": "of",
    "articles": "the a an",
    "indefinite": "a an each every",
    "naming": "called termed named known dubbed term call referred",
    "copulas": "is are refers means",
    "vague": """other such same many several various different certain particular additional further new own
        more most less least few first second third last next previous following above similar important
        possible potential typical actual entire whole overall given specific main major key good better best
        great greater greatest larger largest smaller smallest higher highest lowest bigger biggest recent
        present current original various numerous multiple single individual respective corresponding
        increased decreased reduced significant novel known so called much little only very one two three four
        five six seven eight nine ten available relevant appropriate likely existing proposed""",
    "degrees": """large small big huge tiny high low long short strong weak severe mild distant nearby young
        old extra normal abnormal simple complex common rare rapid fast slow bright faint early late full
        complete partial poor rich cheap expensive modern ancient unusual sensitive""",
    "empty": """example number kind type sort part way case result fact lot amount variety series range use
        figure table chapter section page study finding addition presence absence lack majority rest role
        importance aspect thing question answer reason idea term form set pair couple total others half
        percent percentage increase decrease instance purpose respect context detail comparison problem
        introduction difference year month week day today monday tuesday wednesday thursday friday saturday
        sunday january february march april june july august september october november december al
        hour minute""",
    "aliases": """also called|also known as|also termed|also named|also referred to as|sometimes called|
        often called|commonly called|commonly known as|otherwise known as|sometimes referred to as|
        often referred to as|commonly referred to as|sometimes known as|is also called|are also called|
        is also known as|are also known as|is sometimes called|are sometimes called|aka|or simply""",
}
_FRENCH = {
    "shape": r"A?N[NAP]{0,3}(LD?A?N[NAP]{0,2}){0,2}X?",
    "linkers": "de d' du des à au aux en par",
    "articles": "le la les l' un une",
    "indefinite": "un une chaque",
    "naming": "appelé appelée appelés appelées appelle nommé nommée nommés nommées dénommé dit dite terme",
    "copulas": "est sont désigne désignent",
    "vague": """autre même plusieurs divers différent certain nouveau nouvelle premier première deuxième
        second troisième dernier dernière prochain précédent suivant suivante important importante possible
        principal principale actuel actuelle nombreux nombreuse seul seule tel telle bon bonne meilleur
        meilleure récent récente donné donnée particulier particulière supplémentaire deux trois
        quatre cinq différente spécifique beau belle""",
    "degrees": """grand grande petit petite gros grosse énorme fort forte faible élevé élevée haut haute bas
        basse long longue court courte jeune vieux ancien ancienne simple normal rapide lent lente rare""",
    "empty": """exemple nombre sorte type genre partie façon manière cas résultat fait quantité série figure
        tableau chapitre section page étude présence absence majorité reste rôle importance aspect chose
        question raison idée terme forme ensemble total moitié plupart cadre objet fois suite lieu
        problème introduction différence an année mois semaine jour lundi mardi mercredi jeudi vendredi samedi
        dimanche janvier février avril mai juin juillet août septembre octobre novembre décembre""",
    "aliases": """aussi appelé|aussi appelée|aussi appelés|aussi appelées|également appelé|également appelée|
        également appelés|également appelées|appelé aussi|appelée aussi|appelés aussi|appelées aussi|
        parfois appelé|parfois appelée|encore appelé|encore appelée|aussi nommé|aussi nommée|dit aussi|
        dite aussi|ou simplement|autrement dit""",
}
_GERMAN = {
    "shape": r"[APG]{0,2}N+X?",
    "linkers": "der des von für",
    "articles": "die das dem den ein eine einer eines einem einen",
    "indefinite": "ein eine einer eines einem einen",
    "naming": "sogenannte sogenannten sogenannter sogenanntes genannte genannten Begriff",
    "copulas": "ist sind bezeichnet bedeutet",
    "vague": """andere weitere viele mehrere verschiedene bestimmte neue erste zweite dritte letzte nächste
        vergangene kommende folgende laufende wichtige mögliche aktuelle derzeitige bisherige gesamte ganze
        eigene gleiche solche gute große größte höhere hohe zahlreiche einzelne zusätzliche jeweilige
        entsprechende geplante sogenannte frühere ehemalige beide zwei drei vier fünf""",
    "degrees": """kleine kleinere größere niedrige geringe starke schwache lange kurze junge alte schnelle
        langsame einfache normale deutliche massive teure billige schlechte unterschiedliche""",
    "empty": """Beispiel Zahl Anzahl Art Teil Weise Fall Ergebnis Tatsache Menge Reihe Abbildung Tabelle
        Kapitel Abschnitt Seite Rest Rolle Bedeutung Aspekt Ding Sache Frage Antwort Grund Idee Begriff Form
        Hälfte Prozent Rahmen Bereich Thema Mal Ende Anfang Angabe Folge Vergleich Problem Einleitung
        Unterschied Jahr Monat Woche Tag Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag Januar
        Jänner Februar März April Mai Juni Juli August September Oktober November Dezember""",
    "aliases": "auch bekannt als|auch genannt|auch|oder auch|oder kurz|kurz",
}
_LANGUAGES = {"en": _ENGLISH, "fr": _FRENCH, "de": _GERMAN}
_HEAD_FIRST = frozenset({"fr", "es", "it", "pt", "ca", "gl", "ro", "id", "ms", "ga", "cy"})


@functools.cache
def grammar_of(language: str) -> Grammar:
    """A language with no grammar of its own gets runs of content words, joined by one linker at most."""
    written = _LANGUAGES.get(language, {"shape": r"N{1,3}X?|N{1,2}LN{1,2}"})

    def keys(name: str) -> frozenset[str]:
        return frozenset(term_keys(written.get(name, "").split(), language))

    aliases = term_keys(written["aliases"].split("|"), language) if "aliases" in written else []
    return Grammar(
        re.compile(written["shape"]),
        language in _HEAD_FIRST,
        keys("linkers"),
        keys("articles"),
        keys("indefinite"),
        keys("naming"),
        keys("copulas"),
        keys("vague"),
        keys("degrees"),
        keys("empty"),
        tuple(tuple(alias.split()) for alias in aliases),
    )
