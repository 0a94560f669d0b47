"""The command, without Perl. The expected reports are what ROUGE-1.5.5.pl printed for these files."""

from pathlib import Path

import pytest

TEXTS = {
    "p1": "The cats were running, well-known.\n a b c d\n",
    "m1": "A cat runs\nb c x d comics\n",
    "m2": "the best dog a b\n",
    "empty": "",
    "list": "p1 m1 m2\n# a comment\n\n  m2\tm1\nempty m1\n",
}
EVAL = """<EVAL ID="1">
<PEER-ROOT> . </PEER-ROOT><MODEL-ROOT>.</MODEL-ROOT><INPUT-FORMAT TYPE="SPL"></INPUT-FORMAT>
<PEERS><P ID="b">
p1 </P><P ID="a">m2</P></PEERS>
<MODELS><M ID="A">m1</M><M ID="B">m2</M></MODELS></EVAL>"""
CONFIG = f'<ROUGE-EVAL version="1.55">\n{EVAL}\n</ROUGE-EVAL>'
COUNTS = "-" * 45 + "\nb ROUGE-L M_count: 13 P_count: 20 H_count: 7\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (TEXTS | {"c.xml": CONFIG}).items():
        Path(name).write_text(text)


def test_the_report_has_the_scripts_lines(cli):
    run = cli("rouge155", "-e", "anywhere", "-x", "-w", "1.2", "-d", "-z", "SPL", "list")
    assert run.out.splitlines() == [
        "---------------------------------------------",
        "X ROUGE-W-1.2 Average_R: 0.17103 (95%-conf.int. 0.00000 - 0.34519)",
        "X ROUGE-W-1.2 Average_P: 0.22009 (95%-conf.int. 0.00000 - 0.35636)",
        "X ROUGE-W-1.2 Average_F: 0.18380 (95%-conf.int. 0.00000 - 0.32330)",
        ".............................................",
        "X ROUGE-W-1.2 Eval 1.X R:0.34519 P:0.30402 F:0.32330",
        "X ROUGE-W-1.2 Eval 2.X R:0.16753 P:0.35636 F:0.22791",
        "X ROUGE-W-1.2 Eval 3.X R:0.00000 P:0.00000 F:0.00000",
    ]
    assert "no words to score in the candidate of 3.X" in run.err


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("-xn1 -c 90.5", "s ROUGE-1 Average_R: 0.26301 (90.5%-conf.int. 0.08333 - 0.44231)"),
        ("-x -n 1 -t 1", "s ROUGE-1 Average_R: 0.29325 (95%-conf.int. 0.00000 - 0.53846)"),
        ("-x -2 -1 -u", "s ROUGE-SU* Average_R: 0.11444 (95%-conf.int. 0.00000 - 0.28571)"),
        ("-x -w 1.20 -t 2", "s ROUGE-W-1.20 M_count: 61 P_count: 38 H_count: 9"),
    ],
)
def test_flags_shape_the_first_line_as_in_the_script(cli, flags, line):
    assert cli("rouge155", *flags.split(), "-z", "spl", "list", "s").out.splitlines()[1] == line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_on_windows_give_the_same_report(cli, encoding):
    for name, text in (TEXTS | {"c.xml": CONFIG}).items():
        Path(name).write_text(text, encoding, newline="\r\n")
    assert cli("rouge155", "-t", 2, "c.xml", "b").out == COUNTS
    assert "M_count: 29 P_count: 25 H_count: 9" in cli("rouge155", "-t", 2, "-z", "SPL", "list").out


def test_a_system_that_lacks_an_evaluation_is_scored_on_the_rest(cli):
    second = EVAL.replace('"1"', '"2"').replace('"b"', '"c"')
    Path("c.xml").write_text(f"<R>{EVAL}<nested>{second}</nested></R>")
    run = cli("rouge155", "-t", 2, "-a", "c.xml")
    assert [line[0] for line in run.out.splitlines()[1::2]] == ["a", "b", "c"]
    assert COUNTS in run.out
    assert "system b has no summary for evaluation 2" in run.err


def test_two_models_with_one_id_are_the_last_one_twice(cli):
    Path("c.xml").write_text(CONFIG.replace('"B"', '"A"'))
    assert "M_count: 10 P_count: 20" in cli("rouge155", "-t", 2, "c.xml", "b").out


@pytest.mark.parametrize(
    ("text_format", "text"),
    [
        (
            "SEE",
            '<a size="3" name="1">[1]</a> <a href="#1" id=1>a b\n <a name="2">[2]</a> <a href="#2" id=2>c',
        ),
        ("SEE", '<title>no</title>\n<a name="1">[1]</a> <a href="#1" id=1>a b <b>c</b></a>'),
        ("ISI", '<S SNTNO="1a,2">a b</S>\n<S SNTNO="2">c <b>d</b></S>'),
    ],
)
def test_words_that_the_script_skips_are_skipped_with_a_note(cli, text_format, text):
    Path("s").write_text(text)
    Path("list").write_text("s s")
    run = cli("rouge155", "-t", 2, "-z", text_format, "list")
    assert "M_count: 2 P_count: 2 H_count: 2" in run.out
    assert f"s, line 2: is not strict {text_format}" in run.err


def test_a_systems_name_cannot_drive_the_terminal(cli):
    assert "\x1b" not in cli("rouge155", "-z", "SPL", "list", "\x1b[2J").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-3 HM -a c.xml", "Basic Elements"),
        ("-z SIMPLE list", "Basic Elements"),
        ("c.xml", "give -a"),
        ("c.xml z", "no summary by system 'z'"),
        ("-a -l 5 -b 5 c.xml", "not both"),
        ("-a -x c.xml", "nothing to score"),
        ("-a -f C c.xml", "-f must be A or B"),
        ("-a -c 101 c.xml", "-c must be from 0 to 100"),
        ("-a -w nan c.xml", "-w must be a number"),
        ("-a -2 x c.xml", "-2 must be a whole number"),
        ("-a -p 2 c.xml", "from 0 to 1"),
        ("-a -r 0 c.xml", "-r"),
        ("-a absent.xml", "absent.xml: cannot be read"),
        ("-a list", "list, line 1: not valid XML"),
        ("-z SPL empty", "empty: lists no files"),
        ("-z SPL m1", "A: cannot be read"),
    ],
)
def test_bad_arguments_get_one_line(cli, arguments, message):
    run = cli("rouge155", *arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (EVAL, "", "c.xml: has no EVAL element"),
        (' ID="1"', "", "c.xml, line 2: EVAL has no ID attribute"),
        ("<MODEL-ROOT>.</MODEL-ROOT>", "", "c.xml, line 2: EVAL has no MODEL-ROOT"),
        ('"SPL"', '"PDF"', "c.xml, line 3: the format must be one of SPL, SEE, ISI"),
        ("MODELS>", "OTHERS>", "c.xml, line 2: EVAL has no M element"),
        (">m1<", "><", "c.xml, line 6: M must hold one path"),
        (">m1<", ">m9<", "./m9: cannot be read"),
        ("<ROUGE-EVAL v", '<!DOCTYPE r [<!ENTITY e "m1">]><ROUGE-EVAL v', "entities are never expanded"),
    ],
)
def test_a_bad_configuration_is_named_with_its_line(cli, old, new, message):
    Path("c.xml").write_text(CONFIG.replace(old, new))
    run = cli("rouge155", "-a", "c.xml")
    assert run.status == 2
    assert message in run.err
