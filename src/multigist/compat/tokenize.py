"""Replaces `rouge_score.tokenize`."""

import re
from typing import Any

NON_ALPHANUM_PATTERN, SPACES_PATTERN, VALID_TOKEN_PATTERN = r"[^a-z0-9]+", r"\s+", r"^[a-z0-9]+$"
NON_ALPHANUM_RE, SPACES_RE, VALID_TOKEN_RE = map(
    re.compile, (NON_ALPHANUM_PATTERN, SPACES_PATTERN, VALID_TOKEN_PATTERN)
)


def tokenize(text: str | bytes, stemmer: Any) -> list[str]:
    """Runs of a-z and 0-9. If there is a stemmer, its `stem` gets those of over three letters."""
    words = NON_ALPHANUM_RE.sub(" ", as_text(text).lower()).split()
    if stemmer:
        words = [stemmer.stem(word) if len(word) > 3 else word for word in words]
    return [word for word in words if VALID_TOKEN_RE.match(word)]


def as_text(text: Any) -> Any:
    """rouge-score takes UTF-8 bytes too."""
    return text.decode() if isinstance(text, bytes) else text
