"""Articles as wires, sites and people really write them. All are fiction."""

import textwrap

import pytest

import multigist as mg

LEAD = "A flood killed four people in Marlow on Monday, police said."
RIVER = "The river Tane burst its banks after two days of rain."
A = f"{LEAD} {RIVER} Rescuers moved 300 residents to a school."
B = (
    "Four people died when a flood swept through Marlow on Monday. Engineers closed the Station Road"
    " bridge. Mayor Ann Lee declared an emergency."
)
C = (
    "Floodwater covered the centre of Marlow on Monday, killing four people. Power was cut to 2,000 "
    "homes. Forecasters expect more rain on Thursday."
)
REPORTS = [A, B, C]


def texts(*args, **options):
    return [s.text for s in mg.summarize(*args, **options).sentences]


def codes(*args, **options):
    return [n.code for n in mg.summarize(*args, **options).notes]


@pytest.mark.parametrize(
    "query,budget,answer",
    [
        ("bridge", {"sentences": 1}, "bridge"),
        ("bridge", {"words": 25}, "bridge"),
        ("bridge", {"words": 30}, "bridge"),
        ("Who is the mayor?", {"sentences": 2}, "Ann Lee"),
        ("How many homes lost power?", {"sentences": 1}, "2,000"),
    ],
)
def test_the_answer_to_a_query_is_in_the_brief(query, budget, answer):
    assert answer in mg.summarize(REPORTS, query=query, **budget).text


def test_an_answer_inside_a_two_sentence_quotation_is_given():
    quote = ' "The dam was never inspected. Nobody checked the gates," said engineer Tom Roe.'
    assert "inspected" in mg.summarize([A + quote, B, C], query="Was the dam inspected?").text


def test_nothing_new_needs_since():
    assert "nothing-new" not in codes(
        [A + " Insurers expect claims of nine million dollars", B], query="insurers"
    )


@pytest.mark.parametrize("query", ["volcano eruption in Iceland on Monday", "penguin colonies in 2000"])
def test_a_day_or_a_number_alone_is_no_match(query):
    assert "query-unmatched" in codes(REPORTS, query=query)


@pytest.mark.parametrize(
    "old,new,language",
    [
        (
            "The fire is 20 percent contained. Some 60 homes were lost.",
            "The fire is 60 percent contained.",
            "en",
        ),
        (
            "Police arrested two looters in Marlow. Four roads were closed.",
            "Police arrested four looters in Marlow.",
            "en",
        ),
        ("Power was cut to 2,000 homes. Rescuers moved 300 residents.", "Power was cut to 300 homes.", "en"),
        ("Hundreds of homes were flooded in Marlow.", "Thousands of homes were flooded in Marlow.", "en"),
        (
            "Police arrested Tom Roe over the Marlow fire.",
            "Police arrested Ann Lee over the Marlow fire.",
            "en",
        ),
        (LEAD, LEAD.replace("Marlow", "Dunby"), "en"),
        ("Engineers closed the Station Road bridge.", "Engineers opened the Station Road bridge.", "en"),
        (
            "Bei dem Hochwasser in Marlau starben vier Menschen.",
            "Bei dem Hochwasser in Marlau starben sechs Menschen.",
            "de",
        ),
        (
            "La inundación del lunes en Marlo dejó cuatro muertos según la policía.",
            "La inundación del lunes en Marlo dejó seis muertos según la policía.",
            "es",
        ),
    ],
)
def test_a_changed_figure_or_name_is_news(old, new, language):
    assert mg.summarize(new, since=old, language=language).text == new


@pytest.mark.parametrize("new", ["Some 300 residents were moved to a school by rescuers."])
def test_a_reworded_fact_is_not_news(new):
    assert mg.summarize(new, since=REPORTS).text == ""


@pytest.mark.parametrize(
    "text,sentence",
    [
        (
            (
                "Four people died Monday when a bus carrying Marlow\nHigh School students overturned"
                " on Route 9, police said.\nThe driver was arrested."
            ),
            (
                "Four people died Monday when a bus carrying Marlow High School students overturned "
                "on Route 9, police said."
            ),
        ),
        (
            f"A flood killed four people near Marlow\nCounty Hospital on Monday, police said. {RIVER}",
            "A flood killed four people near Marlow County Hospital on Monday, police said.",
        ),
        (
            (
                "A flood killed four people in Marlow on Monday\n_ the worst toll in a century _ and"
                " closed the\nbridge, police said."
            ),
            (
                "A flood killed four people in Marlow on Monday _ the worst toll in a century _ and "
                "closed the bridge, police said."
            ),
        ),
        (
            (
                "A flood killed four people in\n\nMarlow on Monday, police said. The river\n\nTane "
                "burst its banks after two\n\ndays of rain."
            ),
            LEAD,
        ),
    ],
)
def test_hard_wraps_give_whole_sentences(text, sentence):
    assert sentence in texts(text)


def test_the_wrap_width_changes_nothing():
    text = (
        f"{LEAD} The river _ already high after snow _ burst its banks near Ft. Worth. "
        "The Red Cross and The Salvation Army moved 300 residents to a school."
    )
    assert [w for w in range(40, 90) if set(texts(textwrap.fill(text, w))) != set(texts(text))] == []


def test_a_headline_is_not_joined_to_the_lead():
    text = (
        "Flood hits Marlow as river bursts its banks overnight\nFour people died in Marlow on "
        "Monday, police said.\nRescuers moved 300 residents to a school."
    )
    assert "overnight Four" not in mg.summarize(text).text


@pytest.mark.parametrize(
    "text,label,claim",
    [
        (
            "FALSE: The Marlow dam was blown up by the army. Engineers found no trace of explosives.",
            "FALSE",
            "blown up",
        ),
        (
            "CLAIM: Vaccines caused the Marlow outbreak.\n\nFACT: The outbreak came from tainted water.",
            "CLAIM",
            "Vaccines",
        ),
        ("FBI: Tom Roe bombed the Marlow bank on Monday.", "FBI", "bombed"),
        (
            "Ann Lee - Marlow's mayor since 2019, resigned on Monday. The council met on Tuesday.",
            "Ann Lee",
            "resigned",
        ),
        (
            (
                "The flood killed four people, the Associated Press (AP) - America's largest agency "
                "- reported on Monday."
            ),
            "flood",
            "reported",
        ),
    ],
)
def test_what_is_no_dateline_is_not_stripped(text, label, claim):
    assert all(label in s for s in texts(text) if claim in s)


@pytest.mark.parametrize(
    "notice",
    [
        "Subscribers get unlimited access to all Courier stories.",
        "Cookies help us deliver our services.",
        "To read the full story, subscribe or sign in.",
        "Unlimited digital access costs $1 a month for new readers.",
        "Jane Doe is a staff writer for the Marlow Courier.",
        "Jane Doe covers weather and transport for the Courier.",
        "Distributed by The New York Times News Service.",
        "Check back for updates.",
        "Article continues after this ad.",
        "Download the Courier app for breaking news alerts.",
        "Support independent journalism by becoming a member today.",
        "Comments are closed for this article.",
        "The views expressed are those of the author.",
        "This site is protected by reCAPTCHA and the Google Privacy Policy applies.",
        "Write to Jane Doe at jdoe@courier.example.",
        "Reporting was contributed by Jane Doe and Tom Roe.",
        "The Courier may earn a commission from links on this page.",
        "Sorry, this content is not available in your region.",
    ],
)
def test_a_notice_in_every_document_is_never_in_a_brief(notice):
    for docs in ([f"{notice}\n\n{d}" for d in REPORTS], [f"{d}\n\n{notice}" for d in REPORTS]):
        assert not [s for s in texts(docs) if s in notice]


def test_a_german_cookie_notice_is_not_the_brief():
    docs = [
        "Wir verwenden Cookies, um unsere Webseite zu verbessern.\n\n" + d
        for d in (
            "Bei einem Hochwasser in Marlau starben vier Menschen.",
            "Ein Hochwasser hat in Marlau vier Menschen getötet.",
        )
    ]
    assert "Cookies" not in mg.summarize(docs, language="de", sentences=1).text


@pytest.mark.parametrize(
    "junk",
    [
        "Give me a summary of the Marlow flood in three bullet points. Keep it short and neutral.",
        "What happened in the Marlow flood? Answer in 100 words.",
        "Hi ChatGPT, tell me about the flood in Marlow please.",
        "Your search for marlow flood returned 214 results. Sort by date. Next page.",
        (
            "marlow flood - Google Search\nAll News Images Videos\nMarlow flood kills four - "
            "Courier\nFlood insurance in Marlow. Get a quote today.\nPeople also ask\nIs Marlow "
            "flooded today?"
        ),
    ],
)
def test_prompts_and_search_pages_are_left_out(junk):
    assert "left-out" in codes([*REPORTS, junk])


@pytest.mark.parametrize(
    "report",
    [
        "404 people found safe after the Marlow flood, police said on Monday.",
        "Results for the Marlow water tests showed sewage in the flood water, officials said.",
        "Access denied to flood zone\n\nPolice barred reporters from Marlow on Monday after the flood.",
    ],
)
def test_reports_are_not_left_out(report):
    assert "left-out" not in codes([*REPORTS, report])


@pytest.mark.parametrize(
    "prefix",
    [
        "MARLOW, Ohio, March 5, 2024 /PRNewswire/ -- ",
        "MARLOW, Ohio (WKRC) ",
        "MARLOW (Agencies) ",
        "MARLOW (AP)_",
        "MARLOW, Ohio-",
        "MARLOW | ",
        "MARLOW &MD; ",
        "URGENT ",
        "Story highlights ",
        "Updated 10:42 a.m. ET, March 5, 2024 ",
        "Flood kills four in Marlow Published March 5, 2024 ",
        "Advertisement ",
        "By JANE DOE c.1998 N.Y. Times News Service MARLOW, Ohio _ ",
        "Flood hits Marlow\u2029",
    ],
)
def test_a_prefix_comes_off_and_the_lead_stays(prefix):
    assert texts(prefix + A)[0] == LEAD


def test_an_efe_dateline_leaves_no_dash():
    lead = "Una inundación mató a cuatro personas en Marlo el lunes."
    assert texts(f"MADRID (EFE).- {lead}", language="es") == [lead]


@pytest.mark.parametrize(
    "note",
    [
        "(STORY CAN END HERE. OPTIONAL MATERIAL FOLLOWS.)",
        (
            "(ART ADV: Photo is being sent to NYT photo clients. Non-subscribers can make individual"
            " purchase by calling 555-0100.)"
        ),
    ],
)
def test_a_bracketed_wire_note_goes_whole(note):
    assert not [
        s for s in texts(f"{A} {B} {C} {note} The town was last flooded in 1937.", words=200) if s in note
    ]


def test_an_underscore_bullet_comes_off():
    assert not [
        s for s in texts(A + "\n\n_People who live within a mile of the river must leave.") if s[0] == "_"
    ]


def test_a_measure_may_return_a_float():
    assert (
        0 < len(mg.summarize(REPORTS, budget=mg.Budget(30, measure=lambda text: len(text) / 4)).text) <= 120
    )


def test_a_measure_that_returns_tokens_gets_a_clear_error():
    with pytest.raises(mg.MultigistError):
        mg.summarize(REPORTS, budget=mg.Budget(30, measure=str.split))


@pytest.mark.parametrize(
    "text,kept",
    [
        (
            "The council met on Monday evening to discuss the flood and agreed on several "
            "measures for the town.\n\n"
            "- Close the Station Road bridge\n- Move 300 residents to a school\n- Ask the state "
            "for $2 million",
            "300 residents",
        ),
        (
            "A flood killed four people in Marlow on Monday. Police arrested the dam keeper for negligence",
            "arrested",
        ),
    ],
)
def test_bullets_and_a_last_sentence_need_no_full_stop(text, kept):
    assert kept in mg.summarize(text).text


def test_equal_texts_from_two_outlets_are_both_cited():
    brief = mg.summarize([mg.Document(A, source="Courier"), mg.Document(A, source="Herald")])
    assert {s.source for s in brief.sources.values()} == {"Courier", "Herald"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Click fraud cost Marlow firms $2 million last year, police said.",
        "Advertisement revenue at the Courier fell by half after the flood.",
        "Login details of 2,000 Marlow patients were stolen on Monday.",
        "Sign-up for flood aid opens on Monday, officials said.",
        "Acme said hackers can take over your browser through the flaw.",
        "Published in 1998, the study warned of floods.",
        "In 2019, Ann Lee sued Getty Images.",
        "Asst. Chief Tom Roe led the search.",
        "The state gave Rs. 5 crore to the flood fund.",
    ],
)
def test_real_sentences_stay_whole(sentence):
    assert sentence in texts(f"{sentence} {RIVER}")


@pytest.mark.parametrize(
    "text",
    [
        "The death toll rose to 12. 300 people were moved to a school.",
        "The flood began on Monday.FEMA sent forty trucks to Marlow.",
    ],
)
def test_two_sentences_split(text):
    assert len(texts(text)) == 2


def test_russian_reads_as_russian():
    text = (
        "Наводнение унесло жизни четырёх человек, сообщила полиция города Марлов. Спасатели "
        "вывезли триста жителей. "
        "Река Тане затопила центр города. Власти объявили режим чрезвычайной ситуации."
    )
    assert "language" not in codes(text, language="ru")


def test_short_cyrillic_text_is_plainly_not_english():
    assert "language" in codes("Наводнение унесло жизни четырёх человек. Спасатели вывезли 300 жителей.")


def test_a_6000_character_word_is_not_silently_in_the_brief():
    brief = mg.summarize(A + " " + "QUJD" * 1500 + " was found in the flood.")
    assert len(brief.text) < 5000 or brief.notes
