import pytest

from multigist import InputError, LimitError
from multigist.aspects.templates import NAMES, read_template, shipped_template
from multigist.records.template import Aspect, Template

RECALL = Template("recall", [Aspect("REFUND", "What do buyers get?"), Aspect("FAULT", "Qué falla?")])
TABLES = (
    '[[aspects]]\nname = "REFUND"\nquestion = "What do buyers get?"\n\n'
    '[[aspects]]\nname = "FAULT"\nquestion = "Qué falla?"\n'
)


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "recall.toml"
    path.write_bytes(text.encode(encoding))
    return read_template(path)


@pytest.mark.parametrize("name", NAMES)
def test_a_shipped_template_has_its_name_and_ends_with_causes_or_consequences(name):
    template = shipped_template(name)
    assert template.name == name
    assert template.aspects[-1].name in ("COUNTERMEASURES", "SENTENCE", "WHY")


@pytest.mark.parametrize(
    "text",
    [
        TABLES,
        TABLES.replace("\n", "\r\n"),
        f"```toml\n{TABLES}```\n",
        '[aspects]\nREFUND = "What do buyers get?"\nFAULT = "Qué falla?"',
        '[aspects.REFUND]\nquestion = "What do buyers get?"\n[aspects.FAULT]\nquestion = "Qué falla?"',
    ],
)
def test_each_layout_gives_the_same_template(tmp_path, text):
    assert read(tmp_path, text) == RECALL


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_template(tmp_path, encoding):
    assert read(tmp_path, TABLES, encoding) == RECALL


def test_a_name_is_enough_for_an_aspect():
    assert Template("t", ["SIDE_EFFECTS"]).aspects == (
        Aspect("SIDE_EFFECTS", "Side effects", (), "Side effects", "clause"),
    )


def test_one_example_is_not_split_into_letters():
    assert Aspect("A", examples="full refund").examples == ("full refund",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at least one aspect"),
        ("name = recall", "not valid TOML.*line 1"),
        ("name = “recall”", "straight quotation marks"),
        ('[[aspect]]\nname = "A"', "unknown key 'aspect'"),
        ('[[aspects]]\nname = "A"\nexample = ["x"]', "aspect 1 has an unknown key 'example'"),
        ('[[aspects]]\nquestion = "Why?"', "aspect 1 has no name"),
        ('aspects = ["A", "a"]', "two aspects are named"),
        ('[[aspects]]\nname = "A"\nkind = "date"', "kind must be one of"),
        ('[[aspects]]\nname = "A"\nexamples = [1]', "an example must be text"),
        ("aspects = 3", "must be a list"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"recall\.toml: .*{cause}"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "a." * 5000 + "b = 1", "#" * 200_000, f"aspects = {[str(n) for n in range(51)]}"],
    ids=["deep", "dotted", "long", "many"],
)
def test_a_file_past_a_limit_is_refused(tmp_path, text):
    with pytest.raises(LimitError, match="limit"):
        read(tmp_path, text)
