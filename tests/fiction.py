"""Invented reports of a flood, for any test that needs a topic."""

import random

from multigist import Document

_PARAGRAPHS = {
    "courier": [
        "A flash flood swept through the town of Aldermoor on Monday, killing four people and destroying"
        " dozens of homes, police said.",
        "The River Tarn burst its banks shortly before dawn after two days of heavy rain. Rescue crews "
        "used boats to reach families stranded on rooftops in the old quarter.",
        "Mayor Ilse Brandvold declared a state of emergency and opened three shelters. She said the "
        "damage would take months to repair.",
    ],
    "herald": [
        "Four people died when floodwater tore through Aldermoor early on Monday.",
        "Two days of heavy rain caused the River Tarn to burst its banks, the weather service said. "
        "About 900 residents were moved to schools and sports halls on higher ground.",
        "The main bridge over the River Tarn was closed after engineers found cracks in one pier.",
    ],
    "wire": [
        "ALDERMOOR (AP) — A flood killed four people in Aldermoor on Monday and cut power to 6,000 homes.",
        "Soldiers delivered drinking water to villages that were cut off by landslides. Insurers "
        "estimated the losses at 40 million crowns.",
        "Forecasters expect the River Tarn to fall slowly during the week.",
    ],
}
REPORTS = {id: "\n\n".join(paragraphs) for id, paragraphs in _PARAGRAPHS.items()}


def reports():
    return [Document(text, id) for id, text in REPORTS.items()]


def random_reports(seed, count=5):
    """Grammatical nonsense with the marks of real text: quotations, abbreviations, accents and emoji."""
    chance = random.Random(seed)
    who = ["Police", "Dr. Zoë Märk", "Rescue crews", "The U.S. embassy", "Gov. Amir Tal", "He", "Residents"]
    did = ["closed", "searched", "repaired", "left", "did not reach", "praised", "inspected"]
    what = ["the bridge", "12 homes", "a café 🌊", "the old mill", '"the worst street"', "two schools"]
    when = ["on Monday", "at 9:02 a.m. Wednesday", "after the flood", "before\nthe storm", "in Aldermoor"]

    def sentence():
        parts = [who, did, what, *[when] * chance.randint(0, 3)]
        return " ".join(map(chance.choice, parts)) + chance.choice([". ", ".\n\n", ".  ", "!\r\n"])

    return [
        Document("".join(sentence() for _ in range(chance.randint(1, 12))), f"d{n}") for n in range(count)
    ]


def feed(*links):
    """An RSS feed with a teaser of the flood for each link."""
    items = "".join(
        f"<item><title>Flood in Aldermoor, part {n}</title><link>{link}</link><pubDate>2024-03-05</pubDate>"
        "<description>A flash flood swept through the town on Monday.</description></item>"
        for n, link in enumerate(links)
    )
    return f"<rss><channel><title>Courier</title>{items}</channel></rss>"
