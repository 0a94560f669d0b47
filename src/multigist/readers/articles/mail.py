"""Mail: a message, a mailbox, or a web page saved as one (.mht)."""

import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.utils import parseaddr

from multigist.readers import files
from multigist.readers.articles import html_text
from multigist.readers.articles.raw import File, RawArticle
from multigist.records.errors import InputError, LimitError
from multigist.records.note import Note, counted

MAX_PARTS = 200  # that hold other parts: the parser tries each line against all that enclose it
_LONGEST_HEADER = 2000  # characters that are read
_SEPARATOR = re.compile(rb"^From (?:\S.{0,200}\d\d:\d\d.{0,40}|\S{1,200} *)\n(?=[\w-]+:)", re.M)
_CONTAINER = re.compile(rb"\ncontent-type:\s*+(?:multipart|message)/", re.I)
_SIGNATURE = re.compile(r"^-- $|^Sent from my \w+$", re.M)
# What a reply quotes was read with the earlier message, and may be out of date.
_QUOTED_REPLY = re.compile(
    r"^(?:On [^\n]{5,200}?(?:\n[^\n]{0,100}?)?wrote|[^\n@>]{0,200}@[^\n]{1,200}?):\s*+(?:^>.*\n?)+", re.M
)
_REPLY = re.compile(r"(?:re|aw|sv|antw) ?:", re.I)
_MAIL_CLASSES = re.compile(
    r"blockquote\.gmail_quote|gmail_attr|gmail_signature|moz-cite-prefix|moz-signature"
)
# Where an earlier message starts, with no mark on its lines. In HTML, its headers make one paragraph.
_EARLIER_HEADERS = re.compile(
    r"^(?:-+ ?(?:Forwarded|Original) message ?-+|Begin forwarded message:)\s*+(?:[\w-]+: .*\n)+"
    r"|^(?:_{10,80}\s{1,9})?(?:From|Von|De|Da|Van) ?: "
    r".{1,200}?\s\w+ ?: .{0,40}\d{4}.*(?:\n[\w-]+ ?: .*)*",
    re.M | re.I,
)


class _ShortHeaders(email.policy.Compat32):
    """`email` takes quadratic time over a long header, and misses an encoding with spaces after it."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_LONGEST_HEADER].rstrip()


def read(file: File) -> Iterator[RawArticle]:
    is_wide = b"\0" in file.data[:100]  # saved again by an editor, as UTF-16
    data = file.text().encode() if is_wide else file.data.removeprefix(b"\xef\xbb\xbf")
    data = re.sub(rb"\r\n?", b"\n", data).lstrip()
    data = re.sub(rb"=[ \t]+\n", b"=\n", data)  # gateways may pad a line, and `email` misses that it goes on
    first, *others = _SEPARATOR.split(data)
    messages = [data] if first else [each.replace(b"\n>From ", b"\nFrom ") for each in others]
    unread: list[str] = []
    for number, content in enumerate(messages, 1):
        place = f"{file.name}, message {number}" if len(messages) > 1 else file.name
        if len(_CONTAINER.findall(content)) > MAX_PARTS:
            raise LimitError(f"{place}: is nested past the limit of {MAX_PARTS} parts")
        message = email.message_from_bytes(content, policy=_ShortHeaders())
        if not message.keys():
            raise InputError(f"{place}: is no mail: it does not open with headers such as From:")
        yield from _messages(message, place, unread)
    if unread:
        attachments = f"{counted(len(unread), 'attachment')}, starting with {unread[0]!r}"
        file.on_note(Note("attachments", f"{file.name}: passed over {attachments}"))


def _messages(message: Message, place: str, unread: list[str]) -> Iterator[RawArticle]:
    """The message, and those attached to it."""
    parts = list(_parts(message))
    bodies = [part for part in parts if _is_body(part)]
    url = bodies and (_header(message, "snapshot-content-location") or _header(bodies[0], "content-location"))
    if url:
        from multigist.readers.articles import webpage  # trafilatura is slow to import

        for article in webpage.read(File(f"{place}.html", _decoded(bodies[0], place).encode())):
            article.url = article.url or url  # its Date is the day on which it was saved
            yield article
        return
    name, address = parseaddr(_raw_header(message, "from"))
    links = f"{_header(message, 'archived-at')} {_header(message, 'list-post')}"
    link = re.search(r"https?://[^\s<>]+", links)
    subject = _header(message, "subject")
    texts = _EARLIER_HEADERS.split("\n\n".join(_text(part, place) for part in bodies))
    texts = [text.strip() for text in texts if text.strip()]
    yield RawArticle(
        place,
        "\n\n".join(texts[:1] if _REPLY.match(subject) else texts),
        headline=re.sub(r"(?i)^(?:(?:re|aw|sv|antw|fwd?|wg|tr) ?: *)+", "", subject) or None,
        date=_header(message, "date") or _header(message, "sent") or None,
        source=_words(name) or address or None,
        url=link[0] if link else None,
    )
    for part in parts:
        if part.is_multipart() and part.get_content_type() == "message/rfc822":
            yield from _messages(part.get_payload(0), place, unread)  # type: ignore[arg-type]
        elif not _is_body(part) and part.get_content_maintype() != "image" and part.get_filename():
            unread.append(_words(part.get_filename() or "")[:80])


def _parts(part: Message) -> Iterator[Message]:
    """Of alternatives, the HTML: the plain one often holds only links, or a plea to open a browser."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = [list(_parts(each)) for each in part.get_payload() if isinstance(each, Message)]
    if part.get_content_subtype() == "alternative":
        bodies = [each for each in inner if any(map(_is_body, each))]
        inner = sorted(bodies, key=lambda each: each[0].get_content_subtype() == "html")[-1:]
    yield from (each for parts in inner for each in parts)


def _is_body(part: Message) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and part.get_content_disposition() != "attachment"


def _decoded(part: Message, place: str) -> str:
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes):
        return ""
    if (charset := part.get_content_charset("us-ascii")) != "us-ascii":
        with suppress(LookupError, ValueError):  # such as "unknown-8bit"
            # As in a browser, Latin-1 means Windows-1252.
            content = content.decode("cp1252" if charset == "iso-8859-1" else charset, "replace").encode()
    return files.decode(content, place)


def _text(part: Message, place: str) -> str:
    text = _decoded(part, place)
    if part.get_content_subtype() == "html":
        return _html_text(text, place)
    text = _QUOTED_REPLY.sub("\n", _SIGNATURE.split(text, 1)[0] if "orwarded message" not in text else text)
    text = re.sub(r"(?m)^>[> ]*", "", text)
    if str(part.get_param("format")).lower() == "flowed":
        text = text.replace(" \n", "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return re.sub(r" ?<https?://[^\s<>]*+>", "", text).strip()


def _html_text(markup: str, place: str) -> str:
    root = html_text.parse_html(markup, place)
    for element in root.iter():  # on a page, such a box asks one to subscribe; here it is the text
        for name in ("class", "id"):
            if "newsletter" in element.get(name, "").lower():
                del element.attrib[name]
    html_text.remove_boilerplate(root)
    whole = html_text.element_text(root)
    for element in list(root.iter("blockquote", "div")):
        is_quoted = element.tag == "blockquote" and element.get("type") == "cite" and "wrote:" in whole
        if is_quoted or _MAIL_CLASSES.search(f"{element.tag}.{element.get('class')}"):
            html_text.drop(element)
    return html_text.element_text(root) or whole


def _raw_header(message: Message, name: str) -> str:
    return next((value for key, value in message.raw_items() if key.lower() == name), "")


def _header(message: Message, name: str) -> str:
    return _words(_raw_header(message, name))


def _words(raw: str) -> str:
    """A header's text, with its encoded words and raw UTF-8 decoded."""
    if "=?" in raw or not raw.isascii():
        raw = str(email.policy.default.header_fetch_parse("subject", raw))
    return " ".join(raw.split())
