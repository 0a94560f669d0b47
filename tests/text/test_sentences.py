import textwrap
import unicodedata

import pytest
from fiction import REPORTS

from multigist.text.analyse import analyse


def split(text, language="en"):
    corpus = analyse([text], language)
    return [corpus.sentence_text(each) for each in range(len(corpus.sentences))]


@pytest.mark.parametrize(
    "sentence",
    [
        "Some roads, e.g. Route 9, stayed open.",
        "The U.S. Navy sent two boats.",
        'A jury cleared Tom "T.J." Reed of the theft.',
        "Aides said Gov. Amir Tal flew to Ft. Worth on Jan. 5 with Lt. Col. Bo Reed.",
        "The dam failed at 9:02 a.m. Wednesday near St. Louis.",
        "The report by J. A. K. Lowe blamed Well No. 4 for the leak.",
        "Crews called it ``the worst in years,'' and left.",
        "The quake of magnitude 6.1 cost $1.2 million, says example.com today.",
        'Neighbours shouted "Run!" and fled.',
        "Trade envoy Lin He said that the talks had failed.",
        "The coach praised midfielder He for the goal.",
        "Vell Brands (VELL.N) bought Arno ARNO.L and Kiso (7203.T) from Tarn (TARNa.AS) today.",
        "The site runs on ASP.Net and Node.js today.",
        "Zing! Brands said that Wow! News had erred.",
        "Yahoo! said that its chief had told Yahoo! News on Monday.",
        "The band Panic! At the Harbour played on.",
        "Acme Corp. shares fell after Smith v. Jones was heard.",
    ],
)
def test_an_abbreviation_or_a_quotation_does_not_end_a_sentence(sentence):
    assert split(f"The river rose. {sentence} Nobody was hurt.") == [
        "The river rose.",
        sentence,
        "Nobody was hurt.",
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        ["The envoy flew to the U.S.", "The talks then ended."],
        ["The siren went at 9 a.m.", "Police closed the road."],
        ['She said, "We are leaving."', "Nobody followed."],
        ["The idea was the mayor's.", "Nobody liked it."],
        ["Was it safe?", "Engineers doubt it!", "Nobody crossed."],
        ['The mayor said "the dam is safe.', "The river rose overnight.", 'Crews called it "a wall" today.'],
        ["the river rose .", "mr. reed said `` we left . ''", "two died ."],
        ["THE RIVER ROSE.", "U.S. ROUTE 9 WAS CLOSED.", "MR. REED LEFT."],
        ["They cried Fire!", "The mill was burning.", "It fell on Monday.", "A wall stood."],
        ["Love Ireland!", "Great country!"],
        ["The hotel is close to Dublin!", "Lovely rooms and good food."],
        ["We flew to Paris!", "People were kind."],
        ["Come to Kelderby!", "Boats are waiting!"],
        ["Thanks John!", "Glad to hear that I was right."],
        ["The mill opened in 1904.", "12 people work there."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split(" ".join(sentences)) == sentences


def test_a_missing_space_after_a_full_stop_still_ends_the_sentence():
    assert split("It rained on Monday.The flood closed roads.") == [
        "It rained on Monday.",
        "The flood closed roads.",
    ]


@pytest.mark.parametrize("width", [28, 40, 55, 72, 80, 100])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_hard_wrapped_lines_give_whole_sentences(width, newline):
    for text in REPORTS.values():
        wrapped = "\n\n".join(textwrap.fill(each, width) for each in text.split("\n\n"))
        assert split(wrapped.replace("\n", newline)) == split(text)
        assert split(wrapped.upper()) == split(text.upper())


def test_a_headline_above_the_text_is_not_part_of_its_first_sentence():
    corpus = analyse(["Flood hits Aldermoor\nRescuers searched homes in Aldermoor on Monday after a flood."])
    assert corpus.sentences.whole.tolist() == [False, True]
    assert corpus.sentences.position.tolist() == [0, 0]


def test_list_items_are_sentences_without_their_marks():
    items = ["four people died", "the bridge closed", "Power is back"]
    for marks in (["- "] * 3, ["• "] * 3, ["1. ", "2. ", "3. "]):
        assert split("\n".join(mark + item for mark, item in zip(marks, items, strict=True))) == items


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Am 3. März stieg der Fluss z.B. bei Dr. Weber.", "Die Brücke ist gesperrt."]),
        ("es", ["El Sr. Díaz cerró el puente.", "¿Qué pasó?", "Nadie lo sabe."]),
        ("ru", ["Река вышла из берегов в г. Омске.", "Мост закрыт."]),
    ],
)
def test_other_languages_have_their_own_abbreviations(language, sentences):
    assert split(" ".join(sentences), language) == sentences


def test_spellings_of_one_word_are_one_term():
    text = f"Café CAFÉ {unicodedata.normalize('NFD', 'café')} ca\u00adfé. Twelve 12. 1,200 1200."
    corpus = analyse([text])
    assert [corpus.vocabulary.terms[each] for each in corpus.tokens.term] == ["café"] * 4 + ["12"] * 2 + [
        "1200"
    ] * 2


def test_quoted_words_are_told_from_the_reporters_own():
    corpus = analyse(["Reed said “go home” and Reed's aide said ``stay here'' or 'Run away,' twice."])
    quoted = [corpus.vocabulary.words[each] for each in corpus.tokens.word[corpus.tokens.quoted]]
    assert quoted == ["go", "home", "stay", "here", "Run", "away"]
