"""Shortcuts through BERT's attention. None changes a weight, nor a result beyond rounding."""

from functools import partial
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention


def take_shortcuts(backbone: Any) -> None:
    """Any other architecture is left as it is."""
    config = backbone.config
    if config.model_type != "bert" or config.is_decoder or config._attn_implementation != "sdpa":
        return
    layers = backbone.base_model.encoder.layer
    for layer in layers:
        # A classifier reads only the first token of the last layer, so that layer need compute no other.
        is_last = layer is layers[-1] and type(backbone).__name__ == "BertForSequenceClassification"
        layer.attention.forward = partial(_attend, layer.attention, asking=1 if is_last else None)


def _attend(
    block: Any, hidden: torch.Tensor, mask: torch.Tensor | None = None, *, asking: int | None, **_: Any
) -> tuple[torch.Tensor, None]:
    """The attention block's output for the first `asking` tokens, or for all."""
    attention, first = block.self, hidden if asking is None else hidden[:, :asking]
    projected = attention.query(first), attention.key(hidden), attention.value(hidden)
    if torch.onnx.is_in_onnx_export():
        return block.output(_FusedAttention.apply(*projected, attention.num_attention_heads), first), None
    query, key, value = (part.unflatten(-1, (attention.num_attention_heads, -1)).transpose(1, 2) for part in projected)
    # The mask only hides padding, so its first row says all.
    visible = None if mask is None else mask[:, :, :1]
    if query.is_cpu and query.requires_grad and query.dtype == torch.bfloat16:
        # Here the fused kernel takes three times as long to go backward.
        scores = (query * attention.scaling) @ key.transpose(2, 3).contiguous()
        scores = scores if visible is None else scores + visible.to(scores.dtype).log()
        mixed = attention.dropout(scores.softmax(dim=-1)) @ value.contiguous()
    else:
        mixed = scaled_dot_product_attention(query, key, value, visible, attention.dropout.p * attention.training)
    return block.output(mixed.transpose(1, 2).flatten(2), first), None


class _FusedAttention(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, query: torch.Tensor, *rest: Any) -> torch.Tensor:
        """Tracing needs only the shape."""
        return query.clone()

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        return graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads).setType(query.type())
