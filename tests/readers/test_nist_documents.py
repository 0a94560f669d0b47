import datetime as dt

import pytest

import multigist as mg

INDENTED = """<DOC>
<DOCNO> APW19990421.0284 </DOCNO>
<DOCTYPE> NEWS STORY </DOCTYPE>
<DATE_TIME> 04/21/1999 10:02:00 </DATE_TIME>
<BODY>
<HEADLINE>
Dam &AMP; bridge fail
</HEADLINE>
<TEXT>
\tA dam owned by P&G failed &MD; at
a depth of < 3 metres.
<ANNOTATION>(STORY CAN END HERE)</ANNOTATION>
\t &UR; Nobody died.
</TEXT>
</BODY>
</DOC>
"""
TAGGED = """<doc id="XIN_ENG_20050115.0173" type="story" >
<dateline>KELDERBY, Jan. 15</dateline>
<text><p>
One <!-- PJG 47 --> caf&#233;.
</p><P>Two &notes;.</P></text></doc>
"""


@pytest.mark.parametrize("name", ["APW19990421.0284", "a.sgml", "a.xml", "a.txt"])
def test_documents_need_no_root_and_no_extension(save, name):
    first, second = mg.read(save(name, INDENTED + TAGGED))
    assert first == mg.Document(
        "A dam owned by P&G failed — at a depth of < 3 metres.\n\nNobody died.",
        id="APW19990421.0284",
        headline="Dam & bridge fail",
        date=dt.datetime(1999, 4, 21, 10, 2),
        source="Associated Press",
        meta={"doctype": "NEWS STORY"},
    )
    assert (second.id, second.date, second.source) == (
        "XIN_ENG_20050115.0173",
        dt.date(2005, 1, 15),
        "Xinhua",
    )
    assert second.text == "One café.\n\nTwo &notes;."


def test_a_root_and_a_declaration_change_nothing(save):
    wrapped = f'<?xml version="1.0"?>\n<!DOCTYPE all SYSTEM "a.dtd">\n<all>{TAGGED}</all>'
    assert mg.read(save("a", wrapped)) == mg.read(save("b", TAGGED))


@pytest.mark.parametrize(
    "fields",
    [
        "<DOCNO>AP920514-0016</DOCNO>",
        "<DOCNO>LA051492-0001</DOCNO>",
        "<DOCNO>FT922-5089</DOCNO><DATE>920514</DATE>",
        "<DOCNO>FBIS4-1</DOCNO><DATE>14 May 1992</DATE>",
    ],
)
def test_each_collection_has_its_way_of_giving_the_date(save, fields):
    assert mg.read(save("a", f"<DOC>{fields}<TEXT>One.</TEXT></DOC>"))[0].date == dt.date(1992, 5, 14)


def test_lead_paragraphs_and_several_texts_are_joined(save):
    content = "<DOC><LP>One.</LP><TEXT>Two.</TEXT><TEXT>Three.</TEXT></DOC>"
    assert mg.read(save("a", content))[0].text == "One.\n\nTwo.\n\nThree."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TAGGED + INDENTED[:200], "line 6: the <DOC> has no </DOC>"),
        ('<!DOCTYPE DOC [<!ENTITY e "x">]><DOC><TEXT>&e;</TEXT></DOC>', "declares an XML entity"),
        ("<urlset/>", "XML of a kind that is not read"),
    ],
    ids=["cut", "entity", "other"],
)
def test_a_bad_file_is_named_with_the_cause(save, content, cause):
    with pytest.raises(mg.InputError, match=f"^a.xml.*{cause}"):
        mg.read(save("a.xml", content))
