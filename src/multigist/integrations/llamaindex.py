"""A node postprocessor for LlamaIndex."""

from typing import Any

from multigist.briefs.settings import settings
from multigist.integrations.retrieval import SPANS, Extract, extracts
from multigist.records.errors import needs_extra

with needs_extra("llamaindex"):
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import ImageNode, NodeWithScore, QueryBundle


class MultigistPostprocessor(BaseNodePostprocessor):
    """Cuts retrieved nodes down to the sentences of one brief. It takes `summarize`'s settings."""

    model_config = {"extra": "allow"}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        settings(**self.model_extra or {})  # a mistake shows now, not at the first query

    @classmethod
    def class_name(cls) -> str:
        return "MultigistPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        retrieved = [("" if _is_image(each) else each.get_content(), each.metadata) for each in nodes]
        query = query_bundle.query_str if query_bundle else None
        found = extracts(retrieved, query, settings(**self.model_extra or {}))
        return [
            _shortened(each, found[place]) if place in found else each
            for place, each in enumerate(nodes)
            if place in found or _is_image(each)
        ]


def _is_image(scored: NodeWithScore) -> bool:
    return isinstance(scored.node, ImageNode)


def _shortened(scored: NodeWithScore, extract: Extract) -> NodeWithScore:
    node = scored.node.model_copy(deep=True)  # the original may be the index's own
    node.set_content(extract.text)
    node.metadata[SPANS] = extract.spans
    node.excluded_llm_metadata_keys.append(SPANS)
    node.excluded_embed_metadata_keys.append(SPANS)
    return NodeWithScore(node=node, score=scored.score)
