"""A real scheduler and two worker processes, all on 127.0.0.1."""

import json
import signal
import socket
import subprocess

import pytest

pytest.importorskip("distributed", reason="the cluster tests need the dask extra")

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
TOPICS = 120


def test_a_cluster_that_loses_a_worker_gives_the_same_rows_and_scores(
    cli, topics_file, tmp_path, start, wait_until
):
    from distributed import Client

    file, quiet = tmp_path / "scheduler.json", {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    scheduler = start("dask", "scheduler", *LOCAL, "--port", 0, "--scheduler-file", file, **quiet)
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    options = ("--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
    workers = [start("dask", "worker", address, *LOCAL, *options, **quiet) for _ in range(2)]
    topics, here, there = topics_file(TOPICS), tmp_path / "here.jsonl", tmp_path / "there.jsonl"

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        run = start("multigist", "batch", topics, "-o", there, "--scheduler", address)
        wait_until(lambda: there.exists() and there.stat().st_size and all(client.processing().values()))
        run.send_signal(signal.SIGSTOP)  # so that the run cannot end first
        workers[0].kill()
        assert there.read_bytes().count(b"\n") < TOPICS
        run.send_signal(signal.SIGCONT)
    assert "Traceback" not in run.communicate(timeout=120)[1] and run.returncode == 0
    cli("batch", topics, "-o", here, "--jobs", 1)
    assert there.read_bytes() == here.read_bytes()

    score = ("score", topics, here, "--metrics", "js", "--format", "jsonl")
    assert cli(*score, "--scheduler", address) == cli(*score)

    there.unlink()
    run = start("multigist", "batch", topics_file(20 * TOPICS), "-o", there, "--scheduler", address)
    wait_until(lambda: there.exists() and there.stat().st_size)
    scheduler.kill()
    assert run.communicate(timeout=120)[1].endswith("the scheduler was lost\n") and run.returncode == 2


def test_an_address_where_nothing_answers_is_one_error(cli, topics_file, monkeypatch):
    monkeypatch.setattr("multigist.batch.executors.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        run = cli("batch", topics_file(1), "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert run.status == 2 and run.err.endswith("no Dask scheduler answers there\n")
