"""Fuzzes the readers of feeds, mail, RTF, exports and nested JSON: python -m fuzz.articles"""

from fuzz.driver import main
from fuzz.nist import target

_UNI = (
    b"Dam\nPost\nMarch 5, 2024 Tuesday 9:30 AM EST\nByline: Pat\nBody\nOne.\nLoad-Date: x\nEnd of Document\n"
)
SEEDS = (
    b'<rss><channel><title>Post</title><link>https://a.example/</link><item xml:base="b"><title>Dam</title>'
    b"<link>c</link><pubDate>Tue, 05 Mar 2024 09:30:00 EST</pubDate><source url='x'>Wire</source>"
    b"<description><![CDATA[<p>One. Two [\xe2\x80\xa6]</p>]]></description></item></channel></rss>",
    b'<feed xmlns="urn:a"><entry><content type="xhtml"><div><p>One &amp; two.'
    b"</p></div></content></entry></feed>",
    b"From a Tue Mar  5 09:00:00 2024\nFrom: =?utf-8?q?Caf=C3=A9?= "
    b"<a@b.example>\nSubject: Dam\nDate: 5 Mar 2024\n"
    b"Content-Type: multipart/mixed; boundary=x\n\n--x"
    b"\nContent-Type: text/plain; charset=utf-8; format=flowed\n\n"
    b"One.\n\nOn Monday, Ann wrote:\n> Two.\n--x\nContent-Type: message/rfc822\n\nContent-Type: text/html\n\n"
    b"<p>Three.</p>\n--x\nContent-Disposition: attachment; filename*=utf-8''a\n\nb\n--x--\n",
    rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 A;}}\f0 Caf\'e9 \u233? {\strike no}{\super 2}"
    rb'{\field{\*\fldinst{HYPERLINK "a"}}{\fldrslt b}}{\pict\bin1 }}\par Two.}',
    _UNI * 2,
    b"1 of 1 DOCUMENTS\n\nPost\n\nMarch 5, 2024\n\nDam\n\nLENGTH: 2 words\n"
    b"\nOne.\n\nLOAD-DATE: x\n\nCopyright",
    b"Dam\n2 words\n5 March 2024\n09:30\nPost\n(c) Post\nOne.\nDocument A123\n"
    b"HD Dam\nPD 5 mars 2024\nSN Post\nLP\nTwo.\nAN Document A124\n",
    b"<PPSResponse><ppsarticle><leadParagraph><paragraph>One.</paragraph>"
    b"</leadParagraph></ppsarticle></PPSResponse>",
    b'{"items": [{"title": {"rendered": "Dam"}, "date": "25/03/2024", "alternate": [{"href": "a"}], '
    b'"description": "One.", "content": {"content": "Two. Thr... [+9 chars]"}, '
    b'"x": {"body": "Two. Three."}}]}',
)
TOKENS = (
    *(b"<item>", b"</item>", b"<br>", b"<![CDATA[", b"<!--", b"<?", b"<img ", b"http://[", b"...", b". A"),
    *(b"\n\n", b"\n> ", b"\nOn ", b"\nFrom ", b"=?", b"; charset=", b"\nContent-Type: multipart/a", b"\n-"),
    *(
        b"}",
        rb"\u",
        rb"\uc",
        rb"\bin",
        rb"\'",
        rb"\f1",
        rb"\fonttbl",
        b"\nBody\n",
        b"\nDocument 12345\n",
        b"May ",
    ),
    *(b'"text": [', b'"a": {', b"],", b"},"),
)

if __name__ == "__main__":
    main(target, SEEDS, TOKENS)
