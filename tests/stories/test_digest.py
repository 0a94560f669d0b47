import json
from pathlib import Path

import pytest

import multigist as mg
from multigist.render.digest import render_digest
from multigist.stories.digest import MOST_READ

FOLDER = Path(__file__).parents[2] / "examples" / "feed"
WEDNESDAY, THURSDAY = FOLDER / "wednesday.jsonl", FOLDER / "thursday.jsonl"
FEED = mg.read(WEDNESDAY)


def codes(result):
    return [note.code for note in result.notes]


def test_each_story_has_a_brief_of_its_own_articles_within_the_budget():
    digest = mg.digest(FEED, words=40)
    assert [story.sources for story in digest.stories] == [4, 3, 2]
    assert sorted(story.topic.documents[0].id for story in digest.singles) == ["wed-13", "wed-14"]
    for story in digest.stories:
        assert 0 < len(story.brief.text.split()) <= 40
        assert set(story.brief.sources) == {each.id for each in story.topic.documents}
    assert any(fact.value == 2 for facts in digest.stories[0].brief.facts.values() for fact in facts)


def test_top_keeps_the_biggest_and_says_how_many_there_are():
    digest = mg.digest(FEED, top=1)
    assert (len(digest.stories), digest.singles) == (1, ())
    assert digest.notes[0].message == "showing the top 1 of 5 stories"


@pytest.mark.parametrize("top", [0, -1, 1.5, True, "3"])
def test_top_must_be_a_count(top):
    with pytest.raises(mg.OptionError, match="top must be"):
        mg.digest(FEED, top=top)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("blazes", ["Ansley"]),
        ("What happened to the interest rate?", ["rate"]),
        ("chess, eagles", ["eagle", "chess"]),
        ("forest fire", []),
    ],
)
def test_a_query_keeps_the_stories_on_its_subject(query, words):
    digest = mg.digest(FEED, query=query)
    assert all(word in story.title for word, story in zip(words, digest.stories, strict=True))
    assert ("query-unmatched" in codes(digest)) == (not words)


def test_since_marks_stories_and_tells_only_what_is_new():
    digest = mg.digest(mg.read(THURSDAY), since=FEED)
    stories = {story.status: story for story in digest.stories}
    assert "strike" in stories["new"].title
    assert "rose to three" in stories["continuing"].brief.text
    assert "conveyor" not in stories["continuing"].brief.text
    assert stories["continuing"].topic.since == (mg.group(FEED)[0].id,)
    assert not digest.singles  # the eagle article is Wednesday's, word for word


def test_stories_that_were_read_whole_make_way_for_new_ones():
    digest = mg.digest(FEED, since=FEED[:4])
    assert [story.status for story in digest.stories] == ["new", "new", "continuing"]
    assert (digest.stories[2].brief.text, codes(digest.stories[2].brief)) == ("", ["nothing-new"])


def test_an_error_page_saved_many_times_is_no_story():
    text = "404 Not Found. The page you asked for does not exist on this server."
    digest = mg.digest([*FEED, *(mg.Document(text, f"bad-{n}") for n in range(5))])
    assert len(digest.stories) == 3
    assert "bad-0" in digest.notes[0].message


def test_a_big_storys_brief_reads_its_latest_report():
    copies = [mg.Document(FEED[0].text, n, date="2024-05-15") for n in range(3 * MOST_READ)]
    (story,) = mg.digest([*copies, mg.read(THURSDAY)[0]]).stories
    assert len(story.brief.sources) == MOST_READ
    assert "thu-1" in story.brief.sources


def test_the_command_prints_titles_counts_and_singles(cli):
    status, out, _ = cli("digest", WEDNESDAY)
    assert status == 0
    assert out.startswith("3 stories and 2 single reports from 14 articles\n")
    assert "\n2 sources, 5 articles\n" in out
    assert "- Schoolgirl wins national chess title (Evening Signal, wed-14)\n" in out


def test_json_holds_every_article_once(cli):
    result = json.loads(cli("digest", WEDNESDAY, "--format", "json").out)
    ids = [each["id"] for story in result["stories"] + result["singles"] for each in story["documents"]]
    assert (result["format"], sorted(ids)) == (1, sorted(each.id for each in FEED))
    assert result["stories"][0]["brief"]["text"] == mg.digest(FEED).stories[0].brief.text


def test_topic_rows_read_back_with_the_stories_that_they_continue(cli, tmp_path):
    assert cli("digest", THURSDAY, "--since", WEDNESDAY, "-o", tmp_path / "topics.jsonl").status == 0
    topics = {topic.id: topic for topic in mg.read_topics(tmp_path / "topics.jsonl")}
    (update,) = (topic for topic in topics.values() if topic.since)
    assert set(update.documents) == set(mg.read(THURSDAY)[:2])
    assert set(topics[update.since[0]].documents) == set(FEED[:4])


@pytest.mark.parametrize(
    ("format", "raw"), [("html", "<script>x"), ("markdown", "[a](b)"), ("text", "\x1b"), ("json", "\x1b")]
)
def test_a_headline_stays_text(cli, tmp_path, format, raw):
    headline = "<script>x</script> [a](b) \x1b[31m"
    rows = [{"text": each.text, "headline": headline, "source": headline} for each in (*FEED[:2], FEED[-1])]
    (tmp_path / "feed.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    status, out, _ = cli("digest", tmp_path / "feed.jsonl", "--format", format)
    assert (status, raw in out, "31m" in out) == (0, False, True)


def test_an_input_is_never_overwritten(cli, tmp_path):
    (path := tmp_path / "feed.jsonl").write_bytes(WEDNESDAY.read_bytes())
    assert cli("digest", path, "-o", path).status == 2
    assert path.read_bytes() == WEDNESDAY.read_bytes()


def test_the_page_counts_the_feed_as_the_text_does(cli):
    about = cli("digest", WEDNESDAY).out.splitlines()[0]
    assert about.endswith(f"from {len(FEED)} articles")
    assert f">{about}<" in cli("digest", WEDNESDAY, "--format", "html").out


@pytest.fixture(params=["since", "memory"])
def update(request, tmp_path):
    def update(earlier, today):
        if request.param == "since":
            return mg.digest(today, since=earlier)
        mg.digest(earlier, memory=tmp_path / "news.db")
        return mg.digest(today, memory=tmp_path / "news.db")

    return update


def test_a_followed_story_with_one_new_article_has_a_brief_and_keeps_its_rank(update):
    thursday = mg.read(THURSDAY)
    digest = update(FEED, [thursday[0], *thursday[2:4]])
    assert [(story.status, story.sources) for story in digest.stories] == [("continuing", 1), ("new", 2)]
    assert "rose to three" in digest.stories[0].brief.text


def test_all_of_a_big_storys_new_articles_are_searched_for_news(update):
    arrest = "Police arrested the terminal's night manager on suspicion of arson."
    today = [
        mg.Document(
            FEED[n % 4].text + " " * (n + 1) + arrest * (n == 5),
            n,
            f"Ansley fire, report {n}",
            f"2024-05-16 10:{n:02}",
        )
        for n in range(40)
    ]
    assert update(FEED, today).stories[0].brief.text == arrest


@pytest.mark.parametrize(
    "notice",
    [
        "Ratings are shown once the film has been hired. The feature is off. Please try again later.",
        "This recording is no longer available in the region where it was requested.",
        "We see that JavaScript is turned off in your browser. Turn it on to go on watching.",
    ],
)
@pytest.mark.parametrize("copies", [1, 3])
def test_a_sites_notice_is_no_story(notice, copies):
    digest = mg.digest([*FEED, *(mg.Document(notice, f"bad-{n}") for n in range(copies))])
    assert (len(digest.stories), len(digest.singles), codes(digest)) == (3, 2, ["left-out"])


def test_one_text_under_unrelated_headlines_is_no_story():
    text = "Since 1998 the Orlo Archive has kept copies of web pages, which are added to its Time Shelf."
    headlines = ["Mayor resigns", "Ferry fares to rise", "Rare moth found"]
    digest = mg.digest([*FEED, *(mg.Document(text, headline, headline) for headline in headlines)])
    assert (len(digest.stories), len(digest.singles)) == (3, 2)


def test_a_short_item_in_the_first_person_is_a_story_if_its_headline_fits():
    item = mg.Document("We are closing the old footbridge for repairs.", "a", "Footbridge to close")
    assert mg.digest([item]).stories[0].brief.text == item.text


COLUMN = """There is something about a ruined building that makes us all into philosophers. I have walked
past the Port Ansley grain terminal for twenty years, and I never once looked up at it. Now I cannot look
at anything else. Perhaps that is what a fire does to a town like ours. We like to think of Port Ansley as
a place of yachts and coffee. The truth is that grain built it, and grain terminals have always burned. My
grandfather used to tell of the blaze of 1952, which could be seen from the hills. What would he make of
us now? It is hard to know whether we have learnt anything at all from the grain terminal fire. Still, a
town is more than its silos, and we would do well to remember it."""
ARREST = (
    "Police arrested the manager of the Port Ansley grain terminal on Thursday over the fire, officials said."
)
TOLL = "The death toll from the fire has risen to five."


def digest_of_a_column(text):
    column = mg.Document(
        text, "column", "What the Port Ansley grain terminal fire says about us", "2024-05-16"
    )
    return mg.digest([column], since=FEED)


def test_an_update_of_comment_alone_says_so():
    digest = digest_of_a_column(COLUMN)
    (story,) = digest.stories
    assert (story.status, story.brief.text, codes(story.brief)) == ("continuing", "", ["no-development"])
    assert (
        "No development found" in render_digest(digest, "text") and "No development found" in digest.to_html()
    )


@pytest.mark.parametrize("development", [ARREST, TOLL])
def test_a_development_that_is_buried_in_comment_is_told_without_it(development):
    assert digest_of_a_column(f"{COLUMN} {development}").stories[0].brief.text == development


@pytest.mark.parametrize(("aspects", "tolls"), [("auto", []), ("accident", [3])])
def test_an_update_from_one_article_has_facts_only_if_a_template_is_named(aspects, tolls):
    (story,) = mg.digest(mg.read(THURSDAY)[:1], since=FEED, aspects=aspects).stories
    assert [
        each.value for own in story.brief.facts.values() for each in own if each.counts == "dead"
    ] == tolls
    assert "three" in story.brief.text
