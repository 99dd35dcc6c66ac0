"""Which relations a sentence states, in each language that has patterns."""

import pytest

from ontoenrich.languages import get_language
from rules import offered

TERMS = {
    "en": "rain, snow, flood, flash flood, landslide, levee, river, cloud, wall, soil, delta, aquifer, silt",
    "fr": "pluie, neige, crue, glissement de terrain, digue, rivière, sol, delta, nappe, limon, érosion",
    "de": "Regen, Schnee, Hochwasser, Erdrutsch, Deich, Fluss, Wall, Boden, Delta, Schlamm, Erosion, Ernte",
}


def stated(read, encoder, language, text):
    relations = offered(read(text, TERMS[language], language=language), encoder)
    return sorted(f"{one.subject.label} > {one.label} > {one.object.label}" for one in relations)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Rain causes floods.", ["rain > causes > flood"]),
        ("en", "In spring, rain often leads to flash floods.", ["rain > leads to > flash flood"]),
        ("en", "Floods are caused by rain.", ["rain > causes > flood"]),
        ("en", "Floods can be prevented by levees.", ["levee > prevents > flood"]),
        ("en", "Rain and snow feed rivers.", ["rain > feeds > river", "snow > feeds > river"]),
        (
            "en",
            "Rain triggers floods and landslides.",
            ["rain > triggers > flood", "rain > triggers > landslide"],
        ),
        ("en", "A levee is a wall that prevents floods.", ["levee > prevents > flood"]),
        ("en", "A flood is a hazard caused by rain.", ["rain > causes > flood"]),
        ("en", "A delta is part of a river.", ["delta > is part of > river"]),
        ("en", "Rain is the main cause of floods.", ["rain > is cause of > flood"]),
        ("en", "Deltas are composed of silt.", ["delta > is composed of > silt"]),
        ("en", "Rain (see below) feeds aquifers.", ["rain > feeds > aquifer"]),
        ("en", "Rain fills the ditches and erodes soil.", ["rain > erodes > soil"]),
        ("en", "Rivers transport glacial flour.", ["river > transports > glacial flour"]),
        ("en", "The effect of rain on soil is lasting.", ["rain > affects > soil"]),
        ("en", "Rivers erode. We map the erosion of deltas by rivers.", ["river > erodes > delta"]),
        ("en", "Rain plays a role in landslides.", ["rain > is involved in > landslide"]),
        ("en", "We map landslides triggered by rain.", ["rain > triggers > landslide"]),
        ("en", "We built levees, which prevent floods.", ["levee > prevents > flood"]),
        ("en", "Levees are used to prevent floods.", ["levee > prevents > flood"]),
        ("en", "Rain soaks the ground, triggering landslides.", ["rain > triggers > landslide"]),
        ("en", "Barriers such as levees prevent floods.", ["levee > prevents > flood"]),
        ("en", "Levees reduce the cost of floods.", ["levee > reduces cost of > flood"]),
        ("en", "Rivers carry large amounts of silt.", ["river > carries > silt"]),
        ("fr", "L'effet de la pluie sur le sol est durable.", ["pluie > affecte > sol"]),
        ("fr", "Les digues sont utiles. Elles empêchent les crues.", ["digue > empêche > crue"]),
        ("fr", "Le manque de pluie provoque l'érosion.", ["manque de pluie > provoque > érosion"]),
        ("fr", "La pluie provoque des crues.", ["pluie > provoque > crue"]),
        ("fr", "Les crues sont provoquées par la pluie.", ["pluie > provoque > crue"]),
        ("fr", "Les digues protègent le sol.", ["digue > protège > sol"]),
        ("fr", "Les rivières produisent du limon.", ["rivière > produit > limon"]),
        ("fr", "La pluie entraîne l’érosion.", ["pluie > entraîne > érosion"]),
        ("fr", "Le limon contient de l'argile.", ["limon > contient > argile"]),
        (
            "fr",
            "Le sol est composé de limon et de neige.",
            ["sol > est composé de > limon", "sol > est composé de > neige"],
        ),
        ("fr", "Une crue est un aléa naturel dû à la pluie.", ["crue > est dû à > pluie"]),
        ("fr", "L'érosion dépend de la pluie.", ["érosion > dépend de > pluie"]),
        ("fr", "Le delta fait partie de la rivière.", ["delta > fait partie de > rivière"]),
        ("fr", "Un delta se compose de limon.", ["delta > se compose de > limon"]),
        ("fr", "Les crues sont liées à la pluie.", ["crue > est lié à > pluie"]),
        ("fr", "Les crues sont dues à la pluie.", ["crue > est dû à > pluie"]),
        ("fr", "Une digue est un ouvrage qui empêche les crues.", ["digue > empêche > crue"]),
        (
            "fr",
            "La pluie peut déclencher des glissements de terrain.",
            ["pluie > déclenche > glissement de terrain"],
        ),
        (
            "fr",
            "La pluie et la neige alimentent la nappe.",
            ["neige > alimente > nappe", "pluie > alimente > nappe"],
        ),
        ("de", "Regen verursacht Hochwasser.", ["Regen > verursacht > Hochwasser"]),
        ("de", "Der Regen löst oft Erdrutsche aus.", ["Regen > löst aus > Erdrutsch"]),
        ("de", "Regen kann Erdrutsche auslösen.", ["Regen > löst aus > Erdrutsch"]),
        ("de", "Im Sommer verursacht der Regen Hochwasser.", ["Regen > verursacht > Hochwasser"]),
        ("de", "Wir bauen, weil Deiche Hochwasser verhindern.", ["Deich > verhindert > Hochwasser"]),
        ("de", "Hochwasser wird durch Regen verursacht.", ["Regen > verursacht > Hochwasser"]),
        ("de", "Ein Deich ist ein Wall, der Hochwasser verhindert.", ["Deich > verhindert > Hochwasser"]),
        ("de", "Der Schlamm ist Teil der Ernte.", ["Schlamm > ist Teil von > Ernte"]),
        ("de", "Regen führt zu Erosion.", ["Regen > führt zu > Erosion"]),
        ("de", "Die Ernte hängt vom Regen ab.", ["Ernte > hängt ab von > Regen"]),
        ("de", "Ein Delta besteht aus Schlamm.", ["Delta > besteht aus > Schlamm"]),
    ],
)
def test_a_plain_statement_gives_its_relation(read, encoder, language, text, expected):
    assert stated(read, encoder, language, text) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Rain does not cause floods."),
        ("en", "Rain never causes floods."),
        ("en", "Rain causes no floods."),
        ("en", "No levee prevents floods."),
        ("en", "There is no evidence that rain causes floods."),
        ("en", "Rain might cause floods."),
        ("en", "Some people believe that rain causes floods."),
        ("en", "If rain causes floods, we must move."),
        ("en", "So rain causes floods?"),
        ("en", "A lack of rain causes landslides."),
        ("en", "The levee is cheap. They prevent floods."),
        ("en", "We tested the effect of rain on soil."),
        ("en", "Correlation of rain with floods."),
        ("en", "The link between rain and floods was not confirmed."),
        ("en", "Soil soaks up rain."),
        ("en", "Clouds contain very little snow."),
        ("en", "We ask whether the effect of rain on soil is real."),
        ("en", "Rain causes rivers to rise."),
        ("en", "Levees prevent rivers from spreading."),
        ("en", "This rain caused the flood."),
        ("en", "Rain is a possible cause of floods."),
        ("en", "Clouds mean rain."),
        ("fr", "La pluie ne provoque pas de crues."),
        ("fr", "La pluie pourrait provoquer des crues."),
        ("fr", "La pluie provoquerait des crues."),
        ("fr", "La pluie provoque des crues ?"),
        ("de", "Regen verursacht kein Hochwasser."),
        ("de", "Der Deich verhindert das Hochwasser nicht."),
        ("de", "Regen könnte Hochwasser verursachen."),
        ("de", "Den Deich zerstört das Hochwasser."),
        ("de", "Niemand weiß, ob Regen Hochwasser verursacht."),
    ],
)
def test_what_is_denied_doubted_or_said_of_something_else_gives_none(read, encoder, language, text):
    assert stated(read, encoder, language, text) == []


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "carry carries, destroy destroys, express expresses, echo echoes, cause causes"),
        (
            "fr",
            "protéger protège, mener mène, nettoyer nettoie, contenir contient, couvrir couvre, "
            "fournir fournit, produire produit, émettre émet, dépendre dépend, atteindre atteint, "
            "recevoir reçoit, vivre vit, sécréter sécrète, créer crée, jeter jette, servir sert, "
            "accroître accroît, faire fait, alimenter alimente",
        ),
        (
            "de",
            "enthalten enthält, bilden bildet, steuern steuert, regeln regelt, übertragen überträgt, "
            "messen misst, umgeben umgibt, befallen befällt, öffnen öffnet, hemmen hemmt, "
            "löschen löscht, stoßen stößt",
        ),
    ],
)
def test_labels_are_in_the_third_person(language, pairs):
    expected = dict(pair.split() for pair in pairs.split(", "))
    assert {lemma: get_language(language).grammar.third_person(lemma) for lemma in expected} == expected
