import json
import os
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import multigist as mg
from multigist.stories.memory import KEPT, KEPT_DAYS

FOLDER = Path(__file__).parents[2] / "examples" / "feed"
WEDNESDAY, THURSDAY = mg.read(FOLDER / "wednesday.jsonl"), mg.read(FOLDER / "thursday.jsonl")


@pytest.fixture
def memory(tmp_path):
    return tmp_path / "news.db"


def shown(digest):
    return sorted(each.id for story in (*digest.stories, *digest.singles) for each in story.topic.documents)


def test_tomorrow_has_only_what_is_new_and_a_story_keeps_its_id(memory):
    first = mg.digest(WEDNESDAY, memory=memory)
    second = mg.digest(WEDNESDAY + THURSDAY, memory=memory)
    assert {story.status for story in first.stories} == {"new"}
    assert shown(second) == ["thu-1", "thu-2", "thu-3", "thu-4"]  # the fifth is Wednesday's, word for word
    (fire,) = (story for story in second.stories if story.status == "continuing")
    assert fire.topic.id == first.stories[0].topic.id
    assert "rose to three" in fire.brief.text and "conveyor" not in fire.brief.text
    third = mg.digest(THURSDAY, memory=memory)
    assert (shown(third), [note.code for note in third.notes]) == ([], ["nothing-new"])


def test_an_article_that_since_holds_stays_out_of_a_second_run(memory):
    runs = [mg.digest(THURSDAY, since=WEDNESDAY, memory=memory) for _ in range(2)]
    assert [len(shown(each)) for each in runs] == [4, 0]


def test_what_was_not_shown_is_not_remembered(memory):
    top, rest = mg.digest(WEDNESDAY, top=1, memory=memory), mg.digest(WEDNESDAY, memory=memory)
    assert sorted(shown(top) + shown(rest)) == sorted(each.id for each in WEDNESDAY)


def test_an_article_sent_again_with_a_changed_figure_is_news(memory):
    text = "A fire at the Ansley grain terminal killed {} dockers on Wednesday, police said."
    for toll in ("two", "five"):
        digest = mg.digest(mg.Document(text.format(toll), "a", url="https://news.example/a"), memory=memory)
    assert (digest.stories[0].status, digest.stories[0].brief.text) == ("continuing", text.format("five"))


def test_a_long_story_keeps_its_latest_articles_and_what_was_quoted(memory):
    for day in range(1, 21):
        text = f"{WEDNESDAY[0].text}\n\nInspectors examined {day + 10} silos at the terminal."
        (story,) = mg.digest(
            mg.Document(text, "same-id", date=f"2024-06-{day:02}"), 30, memory=memory
        ).stories
    (earlier,) = story.earlier
    assert sum(WEDNESDAY[0].text in each.text for each in earlier.documents) == KEPT
    assert str(earlier.documents[0].date) == "2024-06-01" and len(earlier.documents[0].text.split()) <= 30


def test_it_forgets_what_no_feed_has_carried_for_the_stated_time(memory, monkeypatch):
    now = time.time()
    for days, articles, expected in [
        (0, WEDNESDAY, 14),
        (60, WEDNESDAY[:4], 0),
        (KEPT_DAYS + 1, WEDNESDAY, 10),
    ]:
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86_400)
        digest = mg.digest(articles, memory=memory)
        assert len(shown(digest)) == expected
    assert {story.status for story in digest.stories} == {"new"}


def test_a_digest_that_could_not_be_written_is_not_remembered(cli, memory, tmp_path):
    arguments = "digest", FOLDER / "wednesday.jsonl", "--memory", memory, "-o"
    assert cli(*arguments, tmp_path / "no" / "such.json").status == 2
    assert cli(*arguments, memory).status == 2
    assert cli(*arguments, tmp_path / "today.json").status == 0
    assert json.loads((tmp_path / "today.json").read_text())["articles"] == 14


def test_a_run_that_is_killed_leaves_the_memory_as_it_was(memory):
    mg.digest(WEDNESDAY, memory=memory)
    program = """
import os, sys
from multigist.stories.memory import opened
with opened(sys.argv[1]) as database:
    database.execute("DELETE FROM seen")
    database["big"] = os.urandom(5_000_000)  # more than SQLite holds back, so that the file is changed
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", program, memory]).returncode == 9
    assert shown(mg.digest(WEDNESDAY, memory=memory)) == []


def test_of_two_runs_at_once_one_shows_the_articles(memory):
    with ThreadPoolExecutor() as pool:
        digests = list(pool.map(lambda _: mg.digest(WEDNESDAY, memory=memory), range(2)))
    assert sorted(len(shown(each)) for each in digests) == [0, 14]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 7", "format 7"), ("PRAGMA application_id = 0", "another program")],
)
def test_another_format_or_database_is_refused_and_left_alone(memory, statement, cause):
    mg.digest(WEDNESDAY, memory=memory)
    with closing(sqlite3.connect(memory)) as connection:
        connection.execute(statement)
    before = memory.read_bytes()
    with pytest.raises(mg.InputError, match=cause):
        mg.digest(THURSDAY, memory=memory)
    assert memory.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(memory):
    memory.write_text("my notes")
    with pytest.raises(mg.InputError, match="cannot be used as a memory"):
        mg.digest(WEDNESDAY, memory=memory)
    assert memory.read_text() == "my notes"


def test_a_second_run_on_one_day_loses_no_digest(cli, memory, tmp_path):
    output = tmp_path / "today.md"

    def run(day):
        assert cli("digest", FOLDER / f"{day}.jsonl", "--memory", memory, "-o", output).status == 0
        return output.read_text(), [each.read_text() for each in tmp_path.glob("today.*-1.md")]

    morning, copies = run("wednesday")
    assert "14 articles" in morning and not copies
    assert run("wednesday") == (morning, [])
    evening, copies = run("thursday")
    assert "4 articles" in evening and copies == [morning]
    os.utime(output, (time.time() - 2 * 86_400,) * 2)
    assert run("thursday") == ("", [morning])


def test_each_report_continues_the_nearer_of_two_like_stories(memory):
    def quake(town, island, day):
        text = (
            f"A strong earthquake shook {town} on {island}, and rescuers searched collapsed houses. "
            f"Seismologists warned {town} of aftershocks and a tsunami on day {day}."
        )
        return mg.Document(text, f"{town}{day}", f"Earthquake shakes {town} on {island}")

    places = ("Orvesk", "Talmara"), ("Quillon", "Benhara")
    ids = {}
    for (town, island), year in zip(places, (2023, 2024), strict=True):  # too far apart to be one story
        first = replace(quake(town, island, 1), date=f"{year}-01-01")
        (story,) = mg.digest(first, memory=memory).stories
        ids[f"{town}2"] = story.topic.id
    later = [quake(*place, 2) for place in places]
    assert len(mg.group(later)) == 1
    stories = mg.digest(later, memory=memory).stories
    assert {each.id: story.topic.id for story in stories for each in story.topic.documents} == ids
    assert len(stories) == 2


def test_only_a_storys_latest_articles_are_read_to_the_end(tmp_path):
    tail = "".join(f"\n\nCrews had cleared {n} of the silos by then, the port said." for n in range(2, 50))
    for day in range(1, 6):
        article = mg.Document(f"{WEDNESDAY[0].text}{tail}\n\nThat was day {day}.", day, WEDNESDAY[0].headline)
        (story,) = mg.digest([article], memory=tmp_path / "news.db").stories
    assert ["cleared 48 of" in each.text for each in story.earlier[0].documents] == [False, True, True, True]
    assert story.earlier[0].documents[0].text.startswith(WEDNESDAY[0].text[:500])
