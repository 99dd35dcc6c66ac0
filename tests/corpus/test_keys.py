import pytest

from ontoenrich.corpus import keying
from ontoenrich.corpus.matching import term_key, term_keys

SAME = {
    "en": """flash flood=Flash Floods; nucleus=nuclei; larva=larvae; basal ganglion=basal ganglia;
        supernova=supernovae; micronucleus=micronuclei; protogalaxy=protogalaxies; leaf=leaves; axis=axes;
        cortex=cortices; lens=lenses; adenovirus=adenoviruses; mucopolysaccharidosis=mucopolysaccharidoses;
        zorbase=zorbases; QTL=QTLs; Crohn disease=Crohn’s disease; Stokes law=Stokes' law; tumor=tumours;
        hemoglobin=haemoglobin; organization=organisations; fiber=fibres; signaling=signalling; sale=sales;
        sea level rise=sea-level rise; flood=FLOODS; fiber=ﬁber; groundwater=ground\u00adwater; mouse=mice""",
    "fr": """eau usée=Eaux usées; cours d'eau=cours d’eau; économie=Economies; travail public=travaux publics;
        œuvre=oeuvres; coût=couts; donnée=données; pluvial=pluviales; publique=public; été=étés; an=ans;
        eutrophisation=eutrophisations; café=cafe\u0301; taux=Taux""",
    "de": """öffentliche Ausgabe=Öffentlichen Ausgaben; erneuerbare Energie=erneuerbaren Energien;
        Straße=Strassen; Prozess=Prozeß; Arbeitsmarkt=Arbeitsmärkten; Kryptowährung=Kryptowährungen;
        Soziale Sicherheit=sozialer Sicherheit; Beschäftigte=Beschäftigten; Unternehmen=Unternehmens;
        verarbeitendes Gewerbe=verarbeitenden Gewerbes; Grundwasserspiegel=Grundwasserspiegels""",
    "es": "inundación=inundaciones",
}
DIFFERENT = {
    "en": """AIDS=aid; account=accounting; economics=economic; goods=good; news=new; found=find; flour=flor;
        filled=filed; building=build; higher=high; four=for; genomics=genomic; Mars=mar""",
    "fr": "porte=port; cours=cour; moyenne=moyenner; mise=miser; pollution=polluer",
    "de": "Alter=alte; Arbeit=Arbeiter; Dichte=Dichter; höhere Schule=hohe Schule; Lehrer=Lehrerin",
}


def pairs(table):
    return [(code, *pair.strip().split("=")) for code, listed in table.items() for pair in listed.split(";")]


@pytest.mark.parametrize(("language", "one", "other"), pairs(SAME))
def test_inflection_and_spelling_leave_a_term_the_same(language, one, other):
    assert term_key(one, language) == term_key(other, language)


@pytest.mark.parametrize(("language", "one", "other"), pairs(DIFFERENT))
def test_derivation_makes_another_term(language, one, other):
    assert term_key(one, language) != term_key(other, language)


def test_names_without_words_and_languages_without_a_dictionary():
    assert term_keys(["", "  ", "(?)", "Rain"], "en") == ["", "", "( ? )", "rain"]
    assert term_key("Mvua Kubwa", "xx") == "mvua kubwa"


def test_the_keys_of_many_names_come_from_the_cache_next_time(monkeypatch, tmp_path):
    monkeypatch.setenv("ONTOENRICH_CACHE", str(tmp_path))
    monkeypatch.setattr(keying, "MANY", 2)
    keying.keys_of.cache_clear()
    names = ["flash floods", "colours of rivers"]
    first = term_keys(names, "en")
    keying.keys_of.cache_clear()
    monkeypatch.delattr(keying, "word_key")
    assert term_keys(names, "en") == first == ["flash flood", "color of river"]
