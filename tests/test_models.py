"""Scoring and losses of both families."""

import shutil

import numpy as np
import pytest
import torch
from sentence_transformers import CrossEncoder, MultiVectorEncoder, SentenceTransformer

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.data.grades import UNKNOWN
from clauserank.data.reading import Reading
from clauserank.data.tables import RUN
from clauserank.encoders.late_interaction import late_interaction
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.evaluation.passages import cut_and_judge
from clauserank.families.colbert import scoring as colbert
from clauserank.families.colbert import training as colbert_training
from clauserank.families.colbert.export import export_for_search
from clauserank.families.colbert.settings import Encoder as ColbertEncoder
from clauserank.families.reranker import scoring as reranker
from clauserank.families.reranker.settings import Encoder
from clauserank.training.low_rank import merged, train_low_rank
from clauserank.training.scoring import rescored
from tests.tiny import TEXTS

QUESTIONS = ["Which law governs?", "Can the customer terminate early, and on what notice?"]
PASSAGES = [text[start : start + length].strip() for text in TEXTS[:4] for start, length in ((0, 40), (300, 900))]
PAIRS = [(question, passage) for question in QUESTIONS for passage in PASSAGES]
EXACT = Encoder(max_length=512, int8_on_cpu=False)


def scores(module, folder, encoder, pairs=PAIRS):
    return module.score(module.load(folder, encoder), pairs, encoder)


@pytest.mark.parametrize("layout", ["cross", "ettin"])
def test_reranker_scores_are_the_stock_logits_in_every_precision(tiny_models, layout, monkeypatch):
    stock = CrossEncoder(str(tiny_models / layout)).predict(PAIRS, activation_fn=torch.nn.Identity())
    assert scores(reranker, tiny_models / layout, EXACT) == pytest.approx(stock, abs=1e-4)
    int8 = scores(reranker, tiny_models / layout, Encoder(max_length=512, int8_on_cpu=True))
    assert np.corrcoef(int8, stock)[0, 1] > 0.97
    monkeypatch.setenv("CLAUSERANK_PRECISION", "bf16")
    half = torch.tensor(scores(reranker, tiny_models / layout, EXACT))
    assert np.corrcoef(half, stock)[0, 1] > 0.97
    assert (half.bfloat16().double() != half).all()


@pytest.mark.parametrize(("threads", "precision", "error"), [(1, "fp32", 1e-4), (3, "fp32", 1e-4), (3, "bf16", 0.1)])
def test_shortcuts_and_threads_give_the_stock_gradients(tiny_models, threads, precision, error, monkeypatch):
    stock, ours = CrossEncoder(str(tiny_models / "cross")).eval(), reranker.load(tiny_models / "cross", EXACT).eval()
    weights = torch.linspace(-1, 2, len(PAIRS))
    (stock(stock.preprocess(PAIRS))["scores"].view(-1) @ weights).backward()
    monkeypatch.setenv("CLAUSERANK_PRECISION", precision)
    monkeypatch.setattr(torch, "get_num_threads", lambda: threads)
    monkeypatch.setattr(torch, "set_num_threads", lambda _: None)
    (reranker.logits(ours, PAIRS) @ weights).backward()
    expected, found = (torch.cat([weight.grad.ravel() for weight in model.parameters()]) for model in (stock, ours))
    assert (found - expected).norm() < error * expected.norm()


def test_no_pair_or_passage_is_read_twice(tiny_models):
    encoders = {reranker: EXACT, colbert: ColbertEncoder(query_length=40, document_length=400, int8_on_cpu=False)}
    for module, folder, texts in ((reranker, "cross", PAIRS), (colbert, "encoder", QUESTIONS + PASSAGES)):
        model, read = module.load(tiny_models / folder, encoders[module]), []
        model.register_forward_pre_hook(lambda _, inputs, read=read: read.extend(inputs[0]["input_ids"]))
        module.score(model, PAIRS * 2, encoders[module])
        assert len(read) == len(set(texts))


def test_the_reranker_reads_all_of_a_long_pair(tiny_models):
    model = reranker.load(tiny_models / "cross", Encoder(max_length=64, int8_on_cpu=False))
    seen = []
    model.register_forward_pre_hook(lambda _, inputs: seen.extend(inputs[0]["input_ids"].tolist()))
    reranker.score(model, [("the " * 30 + "notice", "and " * 200 + "law")], EXACT)
    notice, law = model.tokenizer.convert_tokens_to_ids(["notice", "law"])
    assert all(notice in ids for ids in seen)
    assert any(law in ids for ids in seen)
    with pytest.raises(ClauseRankError, match="takes 63 of the 64 tokens"):
        reranker.score(model, [("the " * 60, "law")], EXACT)


@pytest.mark.parametrize("layout", ["encoder", "mpnet", "gte"])
def test_a_saved_colbert_scores_the_same_in_stock_code(tiny_models, layout, tmp_path):
    encoder = ColbertEncoder(query_length=40, document_length=400, int8_on_cpu=False)
    colbert.save(colbert.load(tiny_models / layout, encoder), tmp_path)
    stock = MultiVectorEncoder(str(tmp_path))
    expected = stock.similarity(stock.encode_query(QUESTIONS), stock.encode_document(PASSAGES)).ravel()
    assert scores(colbert, tiny_models / layout, encoder) == pytest.approx(expected, abs=1e-4)
    int8 = scores(colbert, tiny_models / layout, encoder.model_copy(update={"int8_on_cpu": True}))
    assert 1e-4 < abs(int8 - expected.numpy()).max() < 0.02 * expected.max()


def test_colbert_starts_from_the_encoders_own_token_vectors(tiny_models):
    model = colbert.load(
        tiny_models / "encoder", ColbertEncoder(query_length=40, document_length=40, int8_on_cpu=False)
    )
    own = SentenceTransformer(str(tiny_models / "encoder")).encode(QUESTIONS[0], output_value="token_embeddings")
    [vectors] = colbert.embed_questions(model.eval(), QUESTIONS[:1])
    assert torch.allclose(vectors, torch.nn.functional.normalize(own), atol=1e-5)


@pytest.mark.parametrize("layout", ["encoder", "gte"])
def test_colbert_reads_all_of_a_long_question_and_passage(tiny_models, layout):
    encoder = ColbertEncoder(query_length=16, document_length=32, int8_on_cpu=False)
    model, seen = colbert.load(tiny_models / layout, encoder), []
    model.register_forward_pre_hook(lambda _, inputs: seen.extend(inputs[0]["input_ids"].flatten().tolist()))
    colbert.score(model, [("the " * 40 + "notice", "and " * 200 + "law")], encoder)
    assert set(model.tokenizer.encode(" notice law")) <= set(seen)


def test_only_passages_graded_zero_are_pushed_down_by_the_contrastive_loss():
    logits = torch.zeros(1, 5, requires_grad=True)
    colbert_training.contrastive(logits, torch.tensor([[4, 3, 1, UNKNOWN, 0]]), [(0, 0)]).backward()
    assert logits.grad.sign().tolist() == [[-1, 0, 0, 0, 1]]


def test_the_graded_loss_orders_by_grade_and_ignores_the_unknown():
    logits = torch.zeros(2, 4, requires_grad=True)
    colbert_training.graded(logits, torch.tensor([[4.0, 1, 0, UNKNOWN], [2, 2, UNKNOWN, UNKNOWN]])).backward()
    best, weak, wrong, unknown = logits.grad[0].tolist()
    assert best < weak < wrong
    assert unknown == 0
    assert not logits.grad[1].any()


def test_the_ranked_loss_orders_by_grade_and_parts_answers_from_the_rest_at_zero():
    grades, positives = torch.tensor([[4.0, 1, 0, UNKNOWN]]), torch.tensor([[1.0, 1, 0, 0]])

    def gradient(*logits):
        colbert_training.ranked(scores := torch.tensor([logits], requires_grad=True), grades, positives).backward()
        return scores.grad[0].tolist()

    best, weak, wrong, unknown = gradient(0.0, 0, 0, 0)
    assert best < weak < wrong
    assert unknown == 0
    assert gradient(90.0, 60, 30, 0)[2] > 0.1
    assert gradient(-30.0, -60, -90, 0)[0] < -0.1
    assert gradient(60.0, 30, -30, 0) == pytest.approx([0] * 4, abs=1e-6)


@pytest.mark.parametrize("layout", ["encoder", "mpnet", "gte"])
def test_a_low_rank_change_is_saved_as_plain_weights(tiny_models, layout, tmp_path):
    encoder = ColbertEncoder(query_length=40, document_length=400, int8_on_cpu=False)
    train_low_rank(model := colbert.load(tiny_models / layout, encoder), 4)
    before = colbert.score(model, PAIRS, encoder)
    assert before == pytest.approx(scores(colbert, tiny_models / layout, encoder), abs=1e-5)
    for weight in (weight for weight in model.parameters() if weight.requires_grad):
        weight.data += 0.1 * torch.randn_like(weight)
    colbert.save(merged(model), tmp_path)
    assert colbert.score(model, PAIRS, encoder) == pytest.approx(after := scores(colbert, tmp_path, encoder), abs=1e-4)
    assert abs(after - before).max() > 0.1


@pytest.mark.parametrize("layout", ["encoder", "mpnet"])
def test_search_scores_an_exported_model_as_training_does(tiny_models, layout, tmp_path):
    reading = Reading("s")
    reading.add_document("a", TEXTS[0])
    reading.add_question("", "q", QUESTIONS[0], document="a")
    reading.add_evidence("", "q", "a", (300, 900))
    export_for_search(tiny_models / layout, cut_and_judge(reading.finish(), None), tmp_path)
    pairs = [(question, passage[:400]) for question, passage in PAIRS]
    model = colbert.load(
        tiny_models / layout, encoder := ColbertEncoder(query_length=64, document_length=400, int8_on_cpu=False)
    )
    lengths = [len(model.tokenizer.encode(question)) for question, _ in pairs]
    found = late_interaction(TextEncoder(tmp_path), pairs)
    assert found["maxsim"] == pytest.approx(colbert.score(model, pairs, encoder) / lengths, abs=0.02)
    assert np.abs(found["logit"] - found["maxsim"]).max() > 0.1


def test_a_score_that_is_not_finite_is_an_error():
    with pytest.raises(ClauseRankError, match="not finite, for question q2"):
        rescored(RUN.frame([("s", "q1", "p", 0.0), ("s", "q2", "p", 0.0)]), "model", np.array([1, np.nan]))


def test_an_older_pylate_checkpoint_keeps_its_projection_prefixes_and_expansion(tiny_models, tmp_path):
    older = shutil.copytree(tiny_models / "gte", tmp_path / "older")
    config = read_json(file := older / "config_sentence_transformers.json")
    write_json(file, {key: value for key, value in config.items() if key != "model_type"})
    encoder = ColbertEncoder(query_length=48, document_length=300, int8_on_cpu=False)
    model = colbert.load(older, encoder).eval()
    assert colbert.embed_questions(model, QUESTIONS[:1])[0].shape == (48, 8)
    assert (model.prompts["query"], model.prompts["document"]) == ("[Q] ", "[D] ")
    assert scores(colbert, older, encoder).tolist() == scores(colbert, tiny_models / "gte", encoder).tolist()


@pytest.mark.parametrize("layout", ["scratch-bert", "scratch-modernbert", "encoder"])
def test_a_reranker_base_without_a_head_is_refused(tiny_models, layout):
    with pytest.raises(ClauseRankError, match=r"which would be random|a cross-encoder with a single score"):
        reranker.load(tiny_models / layout, EXACT)
