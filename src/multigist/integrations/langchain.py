"""A document compressor for LangChain."""

from collections.abc import Sequence
from typing import Any

from multigist.briefs.settings import settings
from multigist.integrations.retrieval import SPANS, extracts
from multigist.records.errors import needs_extra

with needs_extra("langchain"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document


class MultigistCompressor(BaseDocumentCompressor):
    """Cuts retrieved documents down to the sentences of one brief. It takes `summarize`'s settings."""

    model_config = {"extra": "allow"}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        settings(**options)  # a mistake shows now, not at the first query
        super().__init__(**options)

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        retrieved = [(each.page_content, each.metadata) for each in documents]
        return [
            documents[place].model_copy(
                update={"page_content": text, "metadata": {**documents[place].metadata, SPANS: spans}}
            )
            for place, (text, spans) in extracts(retrieved, query, settings(**self.model_extra or {})).items()
        ]
