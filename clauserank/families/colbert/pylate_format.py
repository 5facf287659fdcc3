"""Saving in PyLate's layout. sentence-transformers reads it too, while PyLate cannot read theirs."""

from pathlib import Path
from typing import Any

import safetensors.torch
from sentence_transformers import MultiVectorEncoder
from sentence_transformers.base.modules import Dense
from sentence_transformers.multi_vector_encoder.modules import MultiVectorMask

from clauserank.core.files import write_json


def save(model: MultiVectorEncoder, folder: Path) -> None:
    transformer = model[0]
    transformer.auto_model.save_pretrained(folder)
    model.tokenizer.save_pretrained(folder)
    write_json(
        folder / "sentence_bert_config.json", {"max_seq_length": transformer.document_length, "do_lower_case": False}
    )
    modules = [{"idx": 0, "name": "0", "path": "", "type": "sentence_transformers.models.Transformer"}]
    for index, dense in enumerate((module for module in model if isinstance(module, Dense)), 1):
        path = f"{index}_Dense"
        config = {key: value for key, value in dense.get_config_dict().items() if not key.startswith("module_")}
        write_json(folder / path / "config.json", config)
        safetensors.torch.save_model(dense, str(folder / path / "model.safetensors"))
        modules.append({"idx": index, "name": str(index), "path": path, "type": "pylate.models.Dense.Dense"})
    write_json(folder / "modules.json", modules)
    write_json(folder / "config_sentence_transformers.json", _config(model))


def _config(model: MultiVectorEncoder) -> dict[str, Any]:
    expansion = model[0].query_expansion
    return {
        "model_type": "ColBERT",
        "prompts": {},
        "default_prompt_name": None,
        "similarity_fn_name": "MaxSim",
        "query_prefix": _prefix(model, "query"),
        "document_prefix": _prefix(model, "document"),
        "query_length": model[0].query_length,
        "document_length": model[0].document_length,
        "do_query_expansion": bool(expansion),
        "attend_to_expansion_tokens": bool(expansion and expansion["attend"]),
        "skiplist_words": next(module for module in model if isinstance(module, MultiVectorMask)).skiplist_words,
    }


def _prefix(model: MultiVectorEncoder, task: str) -> str:
    """PyLate looks a prefix up as one token, which in some vocabularies ends with a space."""
    prompt: str = model.prompts[task] or ""
    return prompt if prompt in model.tokenizer.get_vocab() else prompt.strip()
