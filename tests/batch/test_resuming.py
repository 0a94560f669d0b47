import gzip
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import multigist as mg
from multigist.batch.journal import open_journal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits, locks and signals")
NAMES = ["out.jsonl", "out.jsonl.gz"]


def ids(count):
    return [f"t{number}" for number in range(count)]


@pytest.mark.parametrize("name", NAMES)
def test_a_journal_cut_at_any_byte_keeps_its_whole_rows_and_goes_on(tmp_path, rows_of, name):
    path, rows, ends = tmp_path / name, [{"format": n} for n in range(4)], []
    with open_journal(path) as journal:
        for row in rows:
            journal.append(f'{{"format":{row["format"]}}}\n')
            ends.append(path.stat().st_size - (name == "out.jsonl"))  # a row is whole without its line end
    content = path.read_bytes()
    for size in range(len(content) + 1):
        path.write_bytes(content[:size])
        with open_journal(path) as journal:
            kept = len(list(journal.resume(lambda line, place: line)))
            assert kept == sum(end <= size for end in ends)
            for row in rows[kept:]:
                journal.append(f'{{"format":{row["format"]}}}\n')
        assert rows_of(path) == rows


@pytest.mark.parametrize("name", NAMES)
def test_resuming_gives_the_rows_of_an_unbroken_run(cli, topics_file, topic, rows_of, tmp_path, name):
    path, out = topics_file([topic(n, since=["t0"] * (n > 3)) for n in range(6)]), tmp_path / name
    cli("batch", path, "-o", out, "--jobs", 1)
    content, rows = out.read_bytes(), rows_of(out)
    for size in random.Random(0).sample(range(len(content)), 4):
        out.write_bytes(content[:size])
        assert cli("batch", path, "-o", out, "--jobs", 1).status == 0
        assert rows_of(out) == rows


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--words", 50], "budget=100 words, now budget=50 words"),
        (["--method", "lead", "--system", "guided"], "now method=lead"),
        (["--system", "other"], "now system=other"),
        (["--query", "flood"], "now query='flood'"),
    ],
)
def test_other_settings_are_refused_and_the_file_is_untouched(cli, topics_file, tmp_path, options, told):
    out = tmp_path / "out.jsonl"
    cli("batch", topics_file(2), "-o", out, "--jobs", 1)
    out.write_bytes(before := out.read_bytes()[:-10])
    run = cli("batch", topics_file(3), "-o", out, *options)
    assert run.status == 2 and told in run.err and out.read_bytes() == before


def test_a_mended_topic_is_added_but_a_changed_one_is_refused(cli, topics_file, topic, rows_of, tmp_path):
    options = ("-o", tmp_path / "out.jsonl", "--jobs", 1)
    assert cli("batch", topics_file([topic(0), "{oops"]), *options).status == 2
    assert cli("batch", topics_file(2), *options).status == 0
    run = cli("batch", topics_file([topic(5, id="t0"), topic(2)]), *options)
    assert run.status == 2 and "topic 't0' has changed" in run.err
    assert [row["topic"] for row in rows_of(options[1])] == ids(2)


@pytest.mark.parametrize("field", ["id", "source", "url", "headline", "desk"])
def test_a_row_whose_citations_would_be_stale_is_refused(cli, topics_file, topic, tmp_path, field):
    for value, status in (("old", 0), ("old", 0), ("new", 2)):
        row = topic(0, documents=[{"text": "A flood closed the bridge on Monday.", field: value}])
        run = cli("batch", topics_file([row]), "-o", tmp_path / "out.jsonl", "--jobs", 1)
        assert (run.status, "has changed" in run.err) == (status, bool(status))


@posix
def test_a_second_thread_cannot_write_the_same_rows(topics_file, rows_of, tmp_path):
    topics, out = topics_file(2), tmp_path / "out.jsonl"

    def meanwhile(tally):
        with ThreadPoolExecutor(1) as thread, pytest.raises(mg.OptionError, match="another batch"):
            thread.submit(mg.summarize_topics, topics, out).result()

    mg.summarize_topics(topics, out, on_progress=meanwhile)
    assert [row["topic"] for row in rows_of(out)] == ids(2)


# It has no `if __name__ == "__main__"`, as users' scripts often have none.
BESIDE_A_THREAD = """
import sys, threading, multigist as mg
from multigist.batch.executors import workers
from multigist.readers.articles import pdf

def is_locked(_):
    from multigist.readers.articles import pdf
    return pdf._ONE_AT_A_TIME.locked()

pdf._ONE_AT_A_TIME.acquire()
threading.Thread(target=threading.Event().wait, daemon=True).start()
with workers(2, None, print) as pool:
    print(*pool.map(is_locked, [1]))
print(mg.summarize_topics(sys.argv[1], len, jobs=2, method="lead").written)
"""


def test_beside_another_thread_workers_inherit_no_lock(topics_file, tmp_path):
    (script := tmp_path / "script.py").write_text(BESIDE_A_THREAD)
    run = subprocess.run(
        [sys.executable, script, topics_file(2)], capture_output=True, text=True, timeout=120
    )
    assert (run.stdout.split(), run.stderr) == (["False", "2"], "")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "content",
    [b"my notes", b'{"format":1,"topic":"t0","scores":{}}', b"\xff\xfe\n", gzip.compress(b"notes")[:-3]],
)
def test_a_file_that_batch_did_not_write_is_left_alone(cli, topics_file, tmp_path, name, content):
    (out := tmp_path / name).write_bytes(content)
    assert cli("batch", topics_file(1), "-o", out).status == 2
    assert out.read_bytes() == content


def test_topics_before_the_break_in_a_damaged_file_get_their_rows(cli, topics_file, topic):
    noise = random.Random(0)
    path = topics_file([topic(n, padding=noise.randbytes(200_000).hex()) for n in range(8)])
    path.write_bytes(gzip.compress(path.read_bytes(), 1)[:-50_000])
    runs = [cli("batch", path, "--jobs", jobs) for jobs in (1, 2)]
    assert runs[0] == runs[1] and runs[0].out and "damaged gzip" in runs[0].err and runs[0].status == 2


@posix
@pytest.mark.parametrize("name", NAMES)
def test_a_full_disk_keeps_whole_rows(cli, topics_file, rows_of, tmp_path, name):
    import resource

    command = ("batch", topics_file(20), "-o", tmp_path / name, "--jobs", 1)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (7000, limits[1]))
    try:
        run = cli(*command)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert run.status == 2 and "the same command resumes" in run.err
    assert 0 < len(rows_of(tmp_path / name)) < 20
    assert cli(*command).status == 0
    assert [row["topic"] for row in rows_of(tmp_path / name)] == ids(20)


@posix
def test_a_killed_run_leaves_no_worker_and_resumes(cli, topics_file, rows_of, tmp_path, start, wait_until):
    out = tmp_path / "out.jsonl"
    command = ("batch", topics_file(150), "-o", out, "--jobs", 2)
    process = start("multigist", *command)
    wait_until(lambda: out.exists() and out.stat().st_size)
    process.send_signal(signal.SIGSTOP)
    assert "another batch is writing" in cli(*command).err
    process.kill()
    process.communicate(timeout=60)  # its workers hold the same pipe, so this waits for them too
    assert 0 < out.read_bytes().count(b"\n") < 150
    assert cli(*command).status == 0
    assert [row["topic"] for row in rows_of(out)] == ids(150)
