"""Shortcuts through BERT and MPNet. None changes a weight, nor a result beyond rounding."""

from functools import partial
from typing import Any, NamedTuple

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers.modeling_outputs import BaseModelOutputWithPoolingAndCrossAttentions as Output

# Texts attend together while the shortest is at least this share of the longest.
_ALIKE = 0.8


class _Attention(NamedTuple):
    query: Any
    key: Any
    value: Any
    output: Any
    norm: Any

    @classmethod
    def of(cls, block: Any) -> "_Attention":
        if hasattr(block, "attn"):
            return cls(block.attn.q, block.attn.k, block.attn.v, block.attn.o, block.LayerNorm)
        return cls(block.self.query, block.self.key, block.self.value, block.output.dense, block.output.LayerNorm)


def take_shortcuts(backbone: Any) -> None:
    """Any other architecture is left as it is."""
    if is_known(backbone):
        # A classifier reads only the first token of the last layer, so that layer need compute no other.
        first_only = type(backbone).__name__ == "BertForSequenceClassification"
        backbone.base_model.forward = partial(_forward, backbone.base_model, first_only)


def is_known(backbone: Any) -> bool:
    return backbone.config.model_type in ("bert", "mpnet") and not getattr(backbone.config, "is_decoder", False)


def _forward(
    model: Any, first_only: bool, input_ids: torch.Tensor, attention_mask: torch.Tensor | None = None, **options: Any
) -> Any:
    """The texts of a batch lie end to end, so that only attention computes any padding."""
    mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
    is_export = torch.onnx.is_in_onnx_export()
    # ColBERT's expanded queries need the outputs of masked tokens.
    is_padding = is_export or bool((mask.bool() == (input_ids != model.config.pad_token_id)).all())
    if model.training or not (input_ids.is_cpu and is_padding):
        return type(model).forward(model, input_ids, attention_mask=attention_mask, **options)
    hidden = model.embeddings(input_ids=input_ids, token_type_ids=options.get("token_type_ids"))
    bias = model.encoder.compute_position_bias(hidden[:1]) if model.config.model_type == "mpnet" else None
    texts = _Single(model.config.num_attention_heads, bias) if is_export else _Packed(mask, model.config, bias)
    hidden = texts.packed(hidden)
    for layer in model.encoder.layer:
        block, is_short = _Attention.of(layer.attention), first_only and layer is model.encoder.layer[-1]
        asking = texts.firsts(hidden) if is_short else hidden
        mixed = texts.attend(block.query(asking), block.key(hidden), block.value(hidden), is_short)
        hidden = block.norm(block.output(mixed) + asking)
        hidden = layer.output(layer.intermediate(hidden), hidden)
    hidden = texts.padded(hidden, first_only)
    return Output(last_hidden_state=hidden, pooler_output=model.pooler(hidden) if first_only else None)


class _Packed:
    """The tokens of a batch as rows of one matrix, and the groups of texts that attend together."""

    def __init__(self, mask: torch.Tensor, config: Any, bias: torch.Tensor | None) -> None:
        self.mask, self.heads, lengths = mask.bool(), config.num_attention_heads, mask.sum(dim=1)
        self.dtype = torch.get_autocast_dtype("cpu") if torch.is_autocast_enabled("cpu") else torch.float32
        self.starts, groups = lengths.cumsum(0) - lengths, list[list[int]]()
        for row, length in enumerate(sizes := lengths.tolist()):
            if not groups or not _ALIKE * sizes[groups[-1][0]] <= length <= sizes[groups[-1][0]]:
                groups.append([])
            groups[-1].append(row)
        masks = [self.mask[rows, : sizes[rows[0]]] for rows in groups]
        self.shapes = [real.shape for real in masks]
        places = (self.starts[rows, None] + torch.arange(real.shape[1]) * real for rows, real in zip(groups, masks))  # noqa: B905
        self.places = torch.cat([part.flatten() for part in places])
        self.real = torch.cat([real.flatten() for real in masks]).nonzero()[:, 0]
        self.biases = [real[:, None, None].to(self.dtype).log() for real in masks]
        if bias is not None:
            self.biases = [part + bias[..., : part.shape[3], : part.shape[3]].to(self.dtype) for part in self.biases]

    def packed(self, hidden: torch.Tensor) -> torch.Tensor:
        return hidden[self.mask].to(self.dtype)

    def padded(self, hidden: torch.Tensor, first_only: bool) -> torch.Tensor:
        if first_only:
            return hidden[:, None].float()
        return hidden.new_zeros(*self.mask.shape, hidden.shape[1]).index_put((self.mask,), hidden).float()

    def firsts(self, hidden: torch.Tensor) -> torch.Tensor:
        return hidden.index_select(0, self.starts)

    def attend(self, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, is_short: bool) -> torch.Tensor:
        counts = [count for count, _ in self.shapes]
        queries = [part[:, None] for part in query.split(counts)] if is_short else self._grouped(query)
        groups = zip(queries, self._grouped(key), self._grouped(value), self.biases, strict=True)
        mixed = torch.cat([self._mixed(*group) for group in groups])
        return mixed if is_short else mixed.index_select(0, self.real)

    def _grouped(self, tokens: torch.Tensor) -> list[torch.Tensor]:
        parts = tokens.index_select(0, self.places).split([shape.numel() for shape in self.shapes])
        return [part.unflatten(0, shape) for part, shape in zip(parts, self.shapes, strict=True)]

    def _mixed(self, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        query, key, value = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in (query, key, value))
        if value.requires_grad and value.dtype == torch.bfloat16:
            # Here the fused kernel takes three times as long to go backward.
            scores = (query * query.shape[-1] ** -0.5) @ key.transpose(2, 3).contiguous()
            mixed = (scores + bias).softmax(dim=-1) @ value.contiguous()
        else:
            mixed = scaled_dot_product_attention(query, key, value, bias)
        return mixed.transpose(1, 2).flatten(2).flatten(0, 1)


class _Single(NamedTuple):
    """The same steps for export to ONNX, where a batch is one text."""

    heads: int
    bias: torch.Tensor | None

    def packed(self, hidden: torch.Tensor) -> torch.Tensor:
        return hidden

    def padded(self, hidden: torch.Tensor, _: bool) -> torch.Tensor:
        return hidden

    def firsts(self, hidden: torch.Tensor) -> torch.Tensor:
        return hidden[:, :1]

    def attend(self, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, _: bool) -> torch.Tensor:
        return _FusedAttention.apply(query, key, value, self.heads, self.bias)


class _FusedAttention(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, query: torch.Tensor, *rest: Any) -> torch.Tensor:
        """Tracing needs only the shape."""
        return query.clone()

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int, bias: Any) -> Any:
        inputs = [query, key, value]
        if bias is not None:
            omitted = graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())
            inputs += [omitted, omitted, bias]
        return graph.op("com.microsoft::MultiHeadAttention", *inputs, num_heads_i=heads).setType(query.type())
