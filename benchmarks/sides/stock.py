"""sentence-transformers, PyLate, bm25s and pdftext, used as their manuals show."""

import json
import shutil
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.sides.common import serve, timed

Pairs = list[list[str]]


def score(model: str, options: dict[str, Any], batch_size: int, sets: list[Pairs]) -> list[dict[str, Any]]:
    from sentence_transformers import CrossEncoder

    return _predictions(CrossEncoder(model, **options), sets, batch_size)


def _predictions(reranker: Any, sets: list[Pairs], batch_size: int) -> list[dict[str, Any]]:
    reranker.predict(sets[-1][-2:])
    return [timed(lambda own=pairs: reranker.predict(own, batch_size=batch_size).tolist()) for pairs in sets]


def fastest_backend(model: str, pairs: Pairs, scratch: str) -> tuple[str, dict[str, Any]]:
    """Each CPU back end is tried at three batch sizes. Returns the fastest one's name, and how to load and run it."""
    import sentence_transformers as library

    copy = str(shutil.copytree(model, Path(scratch, "copy"), copy_function=shutil.copyfile))
    (calibration := Path(scratch, "rows")).mkdir()
    (calibration / "train.jsonl").write_text("\n".join(json.dumps({"text": " ".join(pair)}) for pair in pairs))
    rows = {"dataset_config_name": "default", "dataset_split": "train", "column_name": "text"}
    onnx, openvino = (library.CrossEncoder(copy, backend=backend) for backend in ("onnx", "openvino"))
    library.export_dynamic_quantized_onnx_model(onnx, "avx512_vnni", copy)
    library.export_static_quantized_openvino_model(openvino, None, copy, str(calibration), **rows)
    backends = {
        "PyTorch": {},
        "PyTorch bf16": {"model_kwargs": {"dtype": "bfloat16"}},
        "ONNX int8": {"backend": "onnx", "model_kwargs": {"file_name": "onnx/model_qint8_avx512_vnni.onnx"}},
        "OpenVINO int8": {
            "backend": "openvino",
            "model_kwargs": {"file_name": "openvino/openvino_model_qint8_quantized.xml"},
        },
    }
    seconds = {}
    for name, options in backends.items():
        reranker = library.CrossEncoder(copy, **options)
        seconds |= {(name, size): _predictions(reranker, [pairs], size)[0]["seconds"] for size in (1, 4, 32)}
    name, size = min(seconds, key=seconds.__getitem__)
    return f"CrossEncoder, {name}, batch {size}", {"model": copy, "options": backends[name], "batch_size": size}


def train(model: str, columns: dict[str, Any], settings: dict[str, Any], bf16: bool, output: str) -> dict[str, Any]:
    import torch
    from datasets import Dataset
    from sentence_transformers.cross_encoder import CrossEncoder, CrossEncoderTrainer, CrossEncoderTrainingArguments
    from sentence_transformers.cross_encoder.losses import ListNetLoss

    def work() -> None:
        no_dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        reranker = CrossEncoder(model, max_length=512, config_kwargs={} if settings["dropout"] else no_dropout)
        reranker[0].auto_model.get_input_embeddings().requires_grad_(not settings["freeze_word_embeddings"])
        arguments = CrossEncoderTrainingArguments(
            output,
            num_train_epochs=1,
            per_device_train_batch_size=settings["batch_size"],
            gradient_accumulation_steps=settings["accumulation"],
            learning_rate=settings["learning_rate"],
            warmup_steps=settings["warmup"],
            weight_decay=settings["weight_decay"],
            max_grad_norm=settings["max_grad_norm"],
            seed=settings["seed"],
            bf16=bf16,
            use_cpu=not torch.cuda.is_available(),
            save_strategy="no",
            report_to="none",
        )
        # ListNet takes a softmax of the labels. With large ones it is our listwise loss.
        data = Dataset.from_dict(columns | {"label": [[30 * label for label in row] for row in columns["label"]]})
        loss = ListNetLoss(reranker)
        CrossEncoderTrainer(model=reranker, args=arguments, train_dataset=data, loss=loss).train()
        reranker.save_pretrained(output, create_model_card=False)

    return timed(work)


def pylate(model: str, sets: list[Pairs], batched: bool = True) -> list[dict[str, Any]]:
    """Batched, `rerank` pads shorter clauses with zero vectors, which lifts a negative best match to 0."""
    from pylate import models, rank

    def encoded(texts: Any, is_query: bool) -> dict[str, Any]:
        distinct = list(dict.fromkeys(texts))
        return dict(zip(distinct, colbert.encode(distinct, is_query=is_query), strict=True))

    def scored(pairs: Pairs) -> list[float]:
        (queries, clauses), batches = map(encoded, zip(*pairs, strict=True), (True, False)), defaultdict(list)
        for row, (query, _) in enumerate(pairs):
            batches[query, batched or row].append(row)
        scores = {}
        for (query, _), rows in batches.items():
            [hits] = rank.rerank([rows], [queries[query]], [[clauses[pairs[row][1]] for row in rows]])
            scores |= {hit["id"]: hit["score"] for hit in hits}
        return [scores[row] for row in range(len(pairs))]

    colbert = models.ColBERT(model)
    scored(sets[-1][-2:])
    return [timed(partial(scored, pairs)) for pairs in sets]


def bm25s_queries(folder: str, questions: list[str]) -> list[float]:
    """Seconds for each question, over passages of about 384 tokens."""
    import bm25s

    texts = (file.read_text(encoding="utf-8") for file in Path(folder).rglob("*.txt"))
    passages = [text[start : start + 1800] for text in texts for start in range(0, len(text), 1800)]
    index, quiet = bm25s.BM25(), {"show_progress": False}
    index.index(bm25s.tokenize(passages, **quiet), **quiet)
    return [
        timed(lambda own=text: index.retrieve(bm25s.tokenize(own, **quiet), k=5, **quiet))["seconds"]
        for text in questions
    ]


def read_pdf(file: str, workers: int) -> dict[str, Any]:
    from pdftext.extraction import plain_text_output

    return timed(lambda: plain_text_output(file, sort=True, workers=workers))


if __name__ == "__main__":
    serve(score, fastest_backend, train, pylate, bm25s_queries, read_pdf)
