"""sentence-transformers, PyLate and bm25s, used as their manuals show."""

import json
import shutil
from pathlib import Path
from typing import Any

from benchmarks.sides.common import serve, timed

Pairs = list[list[str]]


def score(model: str, sets: list[Pairs]) -> list[dict[str, Any]]:
    from sentence_transformers import CrossEncoder

    return _predictions(CrossEncoder(model), sets, 32)


def _predictions(reranker: Any, sets: list[Pairs], batch_size: int) -> list[dict[str, Any]]:
    reranker.predict(sets[-1][-2:])
    return [timed(lambda own=pairs: reranker.predict(own, batch_size=batch_size).tolist()) for pairs in sets]


def fastest_backend(model: str, sets: list[Pairs], scratch: str) -> dict[str, Any]:
    """Each CPU back end is tried on the first set, at three batch sizes; the fastest then scores every set."""
    import sentence_transformers as library

    def loaded(backend: str, file: str | None = None) -> Any:
        return library.CrossEncoder(copy, backend=backend, model_kwargs={"file_name": file} if file else {})

    copy, calibration = (
        str(shutil.copytree(model, Path(scratch, "copy"), copy_function=shutil.copyfile)),
        Path(scratch, "rows"),
    )
    calibration.mkdir()
    (calibration / "train.jsonl").write_text("\n".join(json.dumps({"text": " ".join(pair)}) for pair in sets[0]))
    backends = {"ONNX": loaded("onnx"), "OpenVINO": loaded("openvino")}
    library.export_dynamic_quantized_onnx_model(backends["ONNX"], "avx512_vnni", copy)
    rows = {"dataset_config_name": "default", "dataset_split": "train", "column_name": "text"}
    library.export_static_quantized_openvino_model(loaded("openvino"), None, copy, str(calibration), **rows)
    backends["ONNX int8"] = loaded("onnx", "onnx/model_qint8_avx512_vnni.onnx")
    backends["OpenVINO int8"] = loaded("openvino", "openvino/openvino_model_qint8_quantized.xml")
    tried = [(name, size) for name in backends for size in (1, 4, 32)]
    name, size = min(tried, key=lambda own: _predictions(backends[own[0]], sets[:1], own[1])[0]["seconds"])
    return {"name": f"{name}, batch {size}", "sets": _predictions(backends[name], sets, size)}


def train(model: str, rows: dict[str, list[Any]], settings: dict[str, Any], bf16: bool, output: str) -> dict[str, Any]:
    import torch
    from datasets import Dataset
    from sentence_transformers.cross_encoder import CrossEncoder, CrossEncoderTrainer, CrossEncoderTrainingArguments
    from sentence_transformers.cross_encoder.losses import BinaryCrossEntropyLoss

    def work() -> None:
        reranker = CrossEncoder(model, max_length=512)
        arguments = CrossEncoderTrainingArguments(
            output,
            num_train_epochs=1,
            per_device_train_batch_size=settings["batch_size"],
            gradient_accumulation_steps=settings["accumulation"],
            learning_rate=settings["learning_rate"],
            warmup_steps=settings["warmup"],
            weight_decay=settings["weight_decay"],
            seed=settings["seed"],
            bf16=bf16,
            use_cpu=not torch.cuda.is_available(),
            save_strategy="no",
            report_to="none",
        )
        data, loss = Dataset.from_dict(rows), BinaryCrossEntropyLoss(reranker)
        CrossEncoderTrainer(model=reranker, args=arguments, train_dataset=data, loss=loss).train()
        reranker.save_pretrained(output, create_model_card=False)

    return timed(work)


def pylate(model: str, sets: list[Pairs]) -> list[dict[str, Any]]:
    """Only the encoding is timed. Scoring goes a clause at a time, which is slower than it need be."""
    from pylate import models, rank

    def encoded(texts: Any, is_query: bool) -> dict[str, Any]:
        distinct = list(dict.fromkeys(texts))
        return dict(zip(distinct, colbert.encode(distinct, is_query=is_query), strict=True))

    def scored(pairs: Pairs) -> dict[str, Any]:
        found = timed(lambda: list(map(encoded, zip(*pairs, strict=True), (True, False))))
        queries, clauses = found["value"]
        # Given several, `rerank` pads shorter clauses with zero vectors, which lifts a negative best match to 0.
        scores = [rank.rerank([[0]], [queries[query]], [[clauses[text]]])[0][0]["score"] for query, text in pairs]
        return found | {"value": scores}

    colbert = models.ColBERT(model)
    scored(sets[-1][-2:])
    return [scored(pairs) for pairs in sets]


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


if __name__ == "__main__":
    serve(score, fastest_backend, train, pylate, bm25s_queries)
