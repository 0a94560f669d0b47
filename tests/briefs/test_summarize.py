import random
import re
import unicodedata

import pytest
from fiction import REPORTS, random_reports, reports
from threadpoolctl import ThreadpoolController

import multigist as mg


def codes(brief):
    return [note.code for note in brief.notes]


def tokens(text):
    return len(re.findall(r"\w{1,4}|[^\w\s]", text)) + 2


@pytest.mark.parametrize("seed", range(40))
def test_the_budget_holds_citations_are_verbatim_and_order_does_not_matter(seed):
    chance, documents = random.Random(seed), random_reports(seed, seed % 6 + 1)
    measure, most = chance.choice([("words", 150), ("sentences", 6), (tokens, 300), (len, 900)])
    budget = mg.Budget(chance.randint(1, most), measure)
    options = {"budget": budget, "cut": chance.random() < 0.3, "trim": chance.random() < 0.3}
    brief = mg.summarize(documents, **options)
    assert not brief.sentences or budget.size(*(each.text for each in brief.sentences)) <= budget.limit
    assert brief.sentences or codes(brief) == ["no-sentence-fits"]
    text = {each.id: each.text for each in documents}
    for each in brief.sentences:
        quoted = "".join(
            text[place.document][place.start : place.end] for place in each.kept or each.citations[:1]
        )
        if each.kept:
            assert "".join(quoted.lower().split()) == "".join(each.text.lower().rstrip("…").split())
        else:
            assert " ".join(quoted.split()) == each.text
    assert mg.summarize(chance.sample(documents, len(documents)), **options) == brief


@pytest.mark.parametrize(
    "budget", [mg.Budget(70), mg.Budget(400, len), mg.Budget(130, tokens), mg.Budget(4, "sentences")]
)
def test_the_budget_is_nearly_filled(budget):
    brief = mg.summarize(reports(), budget=budget)
    assert 0.85 * budget.limit <= budget.size(*(each.text for each in brief.sentences)) <= budget.limit


def test_cut_fills_the_budget_to_the_word():
    assert [len(mg.summarize(reports(), words, cut=True).text.split()) for words in (30, 47, 61)] == [
        30,
        47,
        61,
    ]


def test_three_short_sentences_are_the_brief():
    text = "The river flooded the town. Police closed the main bridge. Four people were taken away."
    assert mg.summarize(text).text == text
    assert sorted(each.text for each in mg.summarize(re.split(r"(?<=\.) ", text)).sentences) == sorted(
        re.split(r"(?<=\.) ", text)
    )


def test_when_no_sentence_fits_the_best_is_cut():
    brief = mg.summarize(reports(), 4)
    assert len(brief.text.split()) == 4 and brief.text.endswith("…")
    assert codes(brief) == ["no-sentence-fits"]


@pytest.mark.parametrize(
    "typed",
    [
        str.upper,
        str.lower,
        lambda text: re.sub(r"(?<!\d)([.,])", r" \1", text),
        lambda text: re.sub(r"\.(\s+|$)", "\n", text),
        lambda text: "- " + re.sub(r"\.\s+", "\n- ", text),
    ],
)
def test_text_in_any_style_gives_a_sensible_brief(typed):
    brief = mg.summarize(
        [mg.Document(typed(text.replace("ALDERMOOR (AP) — ", "")), id) for id, text in REPORTS.items()], 60
    )
    assert "four people" in brief.sentences[0].text.lower()
    assert len(brief.sentences) >= 3 and not codes(brief)


def test_decomposed_accents_and_no_break_spaces_change_nothing():
    plain = [mg.Document(text.replace("Tarn", "Tärn"), id) for id, text in REPORTS.items()]
    typed = [
        mg.Document(unicodedata.normalize("NFD", each.text).replace(" ", "\u00a0"), each.id) for each in plain
    ]
    assert unicodedata.normalize("NFC", mg.summarize(typed).text) == mg.summarize(plain).text


def test_a_query_brings_its_answer_in():
    assert "Insurers" not in mg.summarize(reports(), 30).text
    assert "Insurers" in mg.summarize(reports(), 30, query="What did insurers estimate?").text


def test_a_title_steers_the_brief():
    assert "shelters" not in mg.summarize(reports(), 50, aspects="none").text
    assert "shelters" in mg.summarize(reports(), 50, aspects="none", title="Mayor opens shelters").text


def test_a_query_that_matches_nothing_gives_an_empty_brief_and_a_note():
    brief = mg.summarize(reports(), query="annual smartphone sales")
    assert (brief.text, brief.facts, codes(brief)) == ("", {}, ["query-unmatched"])


def test_a_query_that_names_no_subject_asks_for_everything():
    assert mg.summarize(reports(), query="What happened?").text == mg.summarize(reports()).text


def test_nothing_is_new_since_the_same_reports():
    brief = mg.summarize(reports(), since=list(REPORTS.values()))
    assert (brief.text, codes(brief)) == ("", ["nothing-new"])


@pytest.mark.parametrize(
    ("sentence", "is_news"),
    [
        ("Heavy rainfall over two days made the River Tarn break its banks.", False),
        ("Engineers shut the main bridge across the Tarn after discovering cracks in a pier.", False),
        ("A state of emergency was declared by Ilse Brandvold, the mayor.", False),
        ("A flood killed seven people in Aldermoor on Monday and cut power to 6,000 homes.", True),
        ("A flood killed three people in Aldermoor on Monday.", True),
        ("About 1,500 residents were moved to schools and sports halls on higher ground.", True),
        ("The main bridge over the River Tarn was reopened by engineers.", True),
        ("Forecasters do not expect the River Tarn to fall during the week.", True),
        ("Rescue crews recovered the bodies of four people from the River Tarn in Aldermoor.", True),
        ("Mayor Ilse Brandvold lifted the state of emergency.", True),
        ("Prosecutors accused the owner of a quarry of weakening the dike.", True),
    ],
)
def test_a_changed_figure_is_news_and_a_reworded_fact_is_not(sentence, is_news):
    assert mg.summarize(sentence, since=reports()).text == sentence * is_news


FOREIGN = {
    "de": "Ein Hochwasser hat am Montag in Aldermoor vier Menschen getötet. Der Fluss trat nach zwei "
    "Tagen mit starkem Regen über die Ufer. Die Brücke in Aldermoor ist wegen des Hochwassers gesperrt.",
    "es": "Una inundación causó el lunes la muerte de dos personas en Aldermoor. El río se desbordó tras "
    "días de lluvias intensas. El puente de Aldermoor sigue cerrado por la inundación.",
    "ru": "В понедельник в результате наводнения в Алдерморе погибли четыре человека. Река вышла из берегов "
    "после двух дней сильных дождей. Мост в Алдерморе закрыт из-за наводнения.",
}


@pytest.mark.parametrize("language", FOREIGN)
def test_another_language_gets_a_brief_without_aspects(language):
    brief = mg.summarize(FOREIGN[language], 15, language=language)
    assert brief.text == FOREIGN[language].split(". ")[0] + "."
    assert (brief.category, codes(brief)) == (None, ["aspects-off"])


@pytest.mark.parametrize("language", FOREIGN)
def test_text_in_the_wrong_language_gets_a_note_that_names_the_right_one(language):
    (note,) = mg.summarize(FOREIGN[language]).notes
    assert note.code == "language" and f"language {language}" in note.message


CHINESE = "周一，洪水袭击了小镇，造成四人死亡。河流在两天的大雨后决堤。" * 40


def test_a_document_without_spaces_among_others_is_left_out():
    brief = mg.summarize([*reports(), mg.Document(CHINESE, "zh")])
    assert (brief.text, codes(brief)) == (mg.summarize(reports()).text, ["left-out"])


@pytest.mark.parametrize(
    ("documents", "options", "error", "cause"),
    [
        ([], {}, mg.InputError, "no documents"),
        ("", {}, mg.InputError, "empty"),
        ([" \n", "\t"], {}, mg.InputError, "blank"),
        ("... ***", {}, mg.InputError, "no sentences"),
        (CHINESE, {}, mg.InputError, "without spaces"),
        ("洪水" * 500, {}, mg.InputError, "without spaces"),
        ([b"bytes"], {}, mg.InputError, "not bytes"),
        ([mg.Document("One text.", "a"), mg.Document("Another.", "a")], {}, mg.InputError, "the id 'a'"),
        (["word " * 10_000_001], {}, mg.LimitError, "50 MB"),
        (["A text."] * 20_001, {}, mg.LimitError, "20,000"),
        ("A text.", {"words": 0}, mg.OptionError, "budget"),
        ("A text.", {"sentences": 2.5}, mg.OptionError, "whole number"),
        ("A text.", {"words": 9, "sentences": 2}, mg.OptionError, "only one"),
        ("A text.", {"language": "klingon"}, mg.OptionError, "unknown language"),
        ("A text.", {"method": "magic"}, mg.OptionError, "unknown method"),
        ("A text.", {"method": lambda task: [1, 2, 3]}, mg.OptionError, "each of the 1 sentences"),
        ("A text.", {"model": "nowhere"}, mg.InputError, "not a model folder"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_input_is_an_error_that_names_the_cause(documents, options, error, cause):
    with pytest.raises(error, match=cause):
        mg.summarize(documents, **options)


def test_the_signature_tells_every_setting_apart():
    settings = [
        {}, {"words": 50}, {"sentences": 50}, {"method": "lead"}, {"title": "Flood"}, {"query": "Flood"},
        {"since": "Old news."}, {"since": "Other news."}, {"aspects": "none"}, {"trim": True}, {"cut": True},
        {"language": "de"},
    ]  # fmt: skip
    signatures = {mg.summarize(reports(), **each).signature for each in settings}
    assert len(signatures) == len(settings)
    assert all(mg.__version__ in each and "\n" not in each for each in signatures)


def test_an_update_is_not_padded_with_asides_or_old_news():
    news = "Police arrested the operator of the Aldermoor sluice on Friday for leaving its gates shut."
    old = "Two days of heavy rain had made the River Tarn burst its banks in Aldermoor, flooding homes."
    asides = [
        f"The {thing} looked rather {look} in the pale light, as it so often does at this time of year."
        for thing, look in zip(
            ["market", "harbour", "chapel", "orchard", "library", "meadow"],
            ["quiet", "grey", "small", "bare", "shabby", "wide"],
            strict=True,
        )
    ]
    report = mg.Document(" ".join([news, old, *asides]), headline="Sluice operator arrested")
    assert mg.summarize(report, since=reports()).text == news


def test_a_brief_uses_one_of_numpys_threads_and_gives_the_others_back():
    seen = []

    def method(task):
        seen.append(min((each["num_threads"] for each in libraries.info()), default=1))
        return -task.corpus.sentences.position

    libraries = ThreadpoolController().select(internal_api="openblas")
    with libraries.limit(limits=2):
        before = libraries.info()
        mg.summarize(reports(), method=method)
        assert libraries.info() == before and seen == [1]
