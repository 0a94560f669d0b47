"""Long texts, large batches, threads, processes and the cache of compiled code."""

import itertools
import multiprocessing
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numba
import numpy as np
import pytest

import multigist as mg
from multigist.metrics.rouge import announcing_compilation, engine
from multigist.metrics.rouge.kernels.jit import compiled


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def batch():
    """Large enough for threads, and for the vocabulary's table to grow."""
    rng = random.Random(0)
    words = [f"{rng.choice('aé“')}{n}ing" for n in range(200_000)]
    texts = [" ".join(rng.choices(words, k=60) + rng.choices(words[:9], k=9)) for _ in range(2400)]
    return texts[:2000], [rng.sample(texts[1990:], 1 + item % 3) for item in range(2000)]


@pytest.mark.parametrize("options", [{}, {"preset": "tac", "variants": ["rouge2", "rougeL"]}])
def test_a_score_does_not_depend_on_the_rest_of_the_batch(batch, options, monkeypatch):
    monkeypatch.setattr(engine, "_CORES", 1)
    whole = mg.rouge(*batch, **options)
    monkeypatch.setattr(engine, "_CORES", 3)
    monkeypatch.setattr(engine, "PART_CHARACTERS", 200_000)
    assert mg.rouge(*batch, **options) == whole
    for item in range(0, 2000, 37):
        for variant, alone in mg.rouge(batch[0][item], batch[1][item], **options).items():
            assert [each[0] for each in alone] == [each[item] for each in whole[variant]]


def test_calls_from_several_threads_at_once_agree(batch):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: mg.rouge(*batch, stem=True), range(4)))
    assert results == [mg.rouge(*batch, stem=True)] * 4


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_a_process_forked_after_a_threaded_call_can_score(batch):
    expected = mg.rouge(*batch)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(mg.rouge, *batch).result(timeout=120) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux reports it")
def test_two_texts_of_100000_words_get_l_in_under_a_gigabyte():
    output = python(
        "import multigist as mg, pathlib\n"
        "words = [str(n * n % 5003) for n in range(100_000)]\n"
        "texts = ' '.join(words), ' '.join('x' if n % 4 == 0 else word for n, word in enumerate(words))\n"
        "print(*(mg.rouge(*texts, 'rougeL', preset=p)['rougeL'].recall[0] for p in (None, 'rouge155')))\n"
        "print(pathlib.Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0])"
    )
    whole, by_lines, kilobytes = map(float, output.split())
    assert (whole, by_lines) == (0.75, 0.75)
    assert kilobytes < 1_000_000


@pytest.mark.parametrize(
    ("text", "variant", "limit"),
    [
        ("a " * 200_001, "rougeL", "200,000 words"),
        ("a " * 20_001, "rougeW", "20,000 words"),
        ("a " * 20_001, "rougeSU", "20,000 words"),
        ("a\n" * 20_001, "rougeLsum", "20,000 sentences"),
        ("a" * 5_000_001, "rougeLsum", "5,000,000 characters"),
    ],
    ids=["L", "W", "SU", "sentences", "characters"],
)
def test_a_text_past_the_limit_is_refused_unless_it_is_cut(text, variant, limit):
    with pytest.raises(mg.LimitError, match=f"item 1: a reference is longer than the limit of {limit}"):
        mg.rouge(["a", "a"], ["a", ["a", text]], variant)
    assert mg.rouge("a", text, variant, bytes=1)[variant].recall == 1


def test_words_that_unfold_into_many_have_room():
    assert np.ravel(mg.rouge("ﷺ " * 500, "ﷺ " * 500).counts("rouge1")).tolist() == [2000] * 3


def test_names_settings_and_help_do_not_import_numba():
    code = (
        "import sys, multigist.cli.rouge155, multigist.metrics.rouge.settings; print('numba' in sys.modules)"
    )
    assert python(code) == "False\n"


def test_compilation_is_announced_and_a_damaged_or_unwritable_cache_only_repeats_it(tmp_path, monkeypatch):
    source = tmp_path / "small.py"
    source.write_text("def doubled(number):\n    return 2 * number\n")
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(source))  # a file where a folder belongs stops even root
    monkeypatch.syspath_prepend(tmp_path)
    import small

    def compiles():
        notes = []
        with announcing_compilation(notes.append):
            assert compiled(small.doubled, numba.int64)(21) == 42
        return [note.code for note in notes] == ["rouge-compiling"]

    assert (compiles(), compiles()) == (True, False)
    damages = (lambda data: b"", lambda data: data[:-9], lambda data: data[:-60] + bytes(9) + data[-51:])
    for suffix, damage in itertools.product(("nbi", "nbc"), damages):
        for path in tmp_path.glob(f"__pycache__/*.{suffix}"):
            path.write_bytes(damage(path.read_bytes()))
        assert (compiles(), compiles()) == (True, False)
    for path in list(tmp_path.glob("__pycache__/*.nb?")):
        path.unlink()
        path.mkdir()
    assert (compiles(), compiles()) == (True, True)
    shutil.rmtree(tmp_path / "__pycache__")
    (tmp_path / "__pycache__").touch()
    assert compiles()
