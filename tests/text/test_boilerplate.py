import pytest
from fiction import REPORTS

import multigist as mg
from multigist.text.analyse import analyse

OPENING = "A flood killed four people in Aldermoor on Monday."


def sentences(text):
    corpus = analyse([text])
    return [corpus.sentence_text(each) for each in range(len(corpus.sentences))]


@pytest.mark.parametrize(
    "dateline",
    [
        "ALDERMOOR — ",
        "ALDERMOOR, Pa. (AP) - ",
        "ALDERMOOR (AP) _ ",
        "NEW ALDER, March 5 (Reuters) - ",
        "ALDERMOOR, January 15 (Xinhua) -- ",
        "Aldermoor (CNN) ",
        "(CNN)",
        "(Tarn Valley Post) — ",
        "Aldermoor, Norway — ",
        "ALDERMOOR: ",
        "ST. ALDER, Minn. -- ",
        "SÃO ALDER (AFP) – ",
        "WASHINGTON/ALDERMOOR (Reuters) - ",
        "UPDATE: ",
        "Nov 12, 2011, 05.51AM IST MUMBAI: ",
        "Port Ansley – ",
    ],
)
def test_a_dateline_is_set_aside(dateline):
    assert sentences(dateline + OPENING) == [OPENING]


NOTICES = [
    "By Jane Okoro, Associated Press Writer",
    "By Jane Okoro and Tom Vey.",
    "Eds: Updates with the toll of the Aldermoor flood in the first paragraph.",
    "EDITORS' NOTE: This is the second of two reports on the Aldermoor flood.",
    "Editor's note: The flood pictures below may upset some readers of this page.",
    "ATTENTION EDITORS - The Aldermoor flood story is embargoed until noon on Monday.",
    "(STORY CAN END HERE. OPTIONAL MATERIAL FOLLOWS.)",
    "BC-ALDERMOOR-FLOOD-2NDLD-WRITETHRU",
    "AP-NY-03-05-24 1012EST",
    "Rescuers wade through the flood in Aldermoor on Monday. (AP Photo/Jane Okoro)",
    "Rescuers wade through the flood in Aldermoor on Monday. Photograph: Jane Okoro/EPA",
    "A flooded street is seen in Aldermoor after the flood. REUTERS/Jane Okoro",
    "FILE - Rescuers wade through an earlier flood in the town of Aldermoor.",
    "In this photo provided by the police, rescuers wade through the flood in Aldermoor.",
    "Photo by Jane Okoro for the Tarn Valley Post and its partners.",
    "Mayor Ilse Brandvold, left, meets rescuers after the flood in Aldermoor.",
    "The scene after a flood swept through the town of Aldermoor on Monday.",
    "A general view of the flood in Aldermoor and the River Tarn on Monday.",
    "The flood in Aldermoor is seen from a bridge over the River Tarn.",
    "We use cookies to improve your experience on our website and to show advertising.",
    "This website uses cookies to make sure that readers get the best experience.",
    "By continuing to browse this site you agree to the terms that apply to it.",
    "Subscribe now for unlimited access to news about the flood in Aldermoor.",
    "Sign up for the morning briefing to get the top stories every single day.",
    "Please enable JavaScript to view the comments on this page about the flood.",
    "You have 2 free articles left this month before the paywall comes down.",
    "Share this article on Facebook, Twitter or by email with friends and family.",
    "Facebook Twitter Email Print",
    "Follow Jane Okoro on Twitter for more about the flood in Aldermoor.",
    "READ MORE: A flood killed nine people in the town of Aldermoor in 1998.",
    "Associated Press writer Tom Vey in Aldermoor contributed to this report.",
    "(Reporting by Jane Okoro; Editing by Tom Vey)",
    "Copyright 2024 The Tarn Valley Post. All rights reserved.",
    "© The Tarn Valley Post and its licensors in every country of the world.",
    "This material may not be published, broadcast, rewritten or redistributed.",
    "This story has been updated to correct the toll of the flood in Aldermoor.",
]


@pytest.mark.parametrize("notice", NOTICES)
def test_boilerplate_is_in_no_brief_even_when_every_document_has_it(notice):
    clean = mg.summarize([mg.Document(text, id) for id, text in REPORTS.items()], 400)
    noisy = mg.summarize(
        [mg.Document(f"{notice}\n\n{text}\n\n{notice}", id) for id, text in REPORTS.items()], 400
    )
    assert noisy.text == clean.text


@pytest.mark.parametrize(
    "sentence",
    [
        "The regulator fined the site for using cookies without consent.",
        "The firm raised the price of a subscription by a third.",
        "Share prices fell by a tenth after the flood.",
        "A photo of the bridge was shown to the jury.",
        "By Monday the water had reached the town hall.",
        "Facebook, Twitter and Reddit removed the video.",
        "Ann Lee — Ohio's governor — declared an emergency.",
        "Agence France-Presse (AFP) reported two more deaths.",
        "Published figures show that 12 dams are unsafe.",
        "Tap water is unsafe to drink in the old quarter.",
        "The flood left, police said, a trail of mud.",
        "The flood is seen as the worst in a century.",
        "False — The dam was blown up.",
        "Sources said the dam had not been inspected.",
    ],
)
def test_a_report_about_such_things_is_kept(sentence):
    assert sentences(f"{sentence}\n\n{OPENING}") == [sentence, OPENING]


@pytest.mark.parametrize(
    "junk",
    [
        "Search results for Aldermoor flood\n\nFlood kills 90 in Aldermoor, the deadliest flood on record.",
        "You are a helpful assistant. Summarize the news about the flood in Aldermoor on Monday for me.",
        "Your domain is almost ready.\n\nYou can change your settings at any time from your dashboard.",
        "   ",
    ],
)
def test_a_document_that_is_no_report_is_left_out_with_a_note(junk):
    reports = [mg.Document(text, id) for id, text in REPORTS.items()]
    brief = mg.summarize([mg.Document(junk, "junk"), *reports])
    assert brief.text == mg.summarize(reports).text
    assert [(note.code, "junk" in note.message) for note in brief.notes] == [("left-out", True)]


@pytest.mark.parametrize("copies", [1, 2, 4])
def test_a_repeated_caption_with_a_stale_figure_is_not_in_the_brief(copies):
    caption = "A flash flood swept through the town of Aldermoor on Monday, killing at least two people.\n\n"
    documents = [mg.Document(caption * copies * (id == "herald") + text, id) for id, text in REPORTS.items()]
    brief = mg.summarize(documents, 200)
    assert "two people" not in brief.text
    assert "four people" in brief.text.lower()
