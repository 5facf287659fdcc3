import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from clauserank.data.tables import QUESTIONS, RESULTS, RUN, rows
from clauserank.evaluation.benchmarks import PreparedBenchmark
from clauserank.evaluation.measures import MEASURES, Ranking, ceiling, evaluate
from clauserank.evaluation.presence import PRESENCE_MEASURES, evaluate_presence
from clauserank.evaluation.summary import IntervalSettings, intervals, summarise_systems
from clauserank.pipeline.verdict import SuccessRule, judge
from tests.data import graded_collection

PASSAGES = {letter: f"clause {letter}" for letter in "abcdefghijklmn"}
TREC = {"ndcg@5": "ndcg_cut_5", "ndcg@10": "ndcg_cut_10", "recall@10": "recall_10", "hit@5": "success_5"}
TREC |= {"mrr@20": "recip_rank"}
PLACES = st.lists(st.tuples(st.sampled_from("xy"), st.integers(0, 30), st.integers(1, 15)), min_size=1, max_size=7)


def run_of(order):
    return RUN.frame(("system", "s:q", f"s:{name}#0", -float(rank)) for rank, name in enumerate(order))


def measured(run, collection, names):
    return dict(rows(evaluate(run, collection, collection.questions, names), "measure", "value"))


@given(
    st.dictionaries(st.sampled_from(list(PASSAGES)), st.integers(0, 4), min_size=1),
    st.lists(st.sampled_from(list(PASSAGES)), min_size=1, unique=True),
    st.booleans(),
)
def test_measures_equal_trec_eval(grades, order, judged_only):
    evaluator = pytrec_eval.RelevanceEvaluator({"q": grades}, set(TREC.values()), judged_docs_only_flag=judged_only)
    expected = evaluator.evaluate({"q": {name: -float(rank) for rank, name in enumerate(order)}})["q"]
    found = measured(run_of(order), graded_collection(PASSAGES, {"q": grades}, judged_only), list(TREC))
    assert found == pytest.approx({name: expected[theirs] for name, theirs in TREC.items()})


@given(PLACES, PLACES)
def test_character_measures_equal_those_of_plain_sets(hits, evidence):
    hits, evidence = ([(name, start, start + length) for name, start, length in side] for side in (hits, evidence))
    top, true = ({(name, at) for name, start, end in side for at in range(start, end)} for side in (hits[:5], evidence))
    ranking = Ranking([], hits, [], evidence)
    assert MEASURES["char_recall"](ranking, 5) == len(top & true) / len(true)
    assert MEASURES["char_precision"](ranking, 5) == len(top & true) / len(top)


def test_judged_and_whole_corpus_figures_and_star_precision():
    collection = graded_collection(PASSAGES, {"q": {"b": 3, "c": 2, "d": 0}}, judged_only=True)
    names = ["hit@1", "corpus_hit@1", "3star_precision@5", "4star_precision@5", "5star_precision@5"]
    assert measured(run_of("abcd"), collection, names) == dict(zip(names, [1, 0, 0.4, 0.2], strict=False))


def test_missed_positives_lower_the_ceiling_and_a_missing_question_scores_zero():
    collection = graded_collection(PASSAGES, {"q": {"b": 1, "c": 1}})
    assert measured(ceiling(run_of("ab"), collection), collection, ["ndcg@10"]) == {
        "ndcg@10": pytest.approx(0.6131, 1e-3)
    }
    assert measured(run_of(""), collection, ["ndcg@10", "char_recall@5"]) == {"ndcg@10": 0, "char_recall@5": 0}


def results(gains, **others):
    """`gains` holds a (domain, document, gain) for each question; `others`, the gains of more systems over the base."""
    return RESULTS.frame(
        (system, "", f"q{number}", "ndcg@10", domain, "", document, 0.5 + change)
        for number, (domain, document, gain) in enumerate(gains)
        for system, change in ({"x_base": 0, "x_tuned": gain} | others).items()
    )


def test_means_are_over_questions():
    table = results([("a", "d", 0.1)] * 3 + [("b", "e", -0.3)])
    assert summarise_systems(table, ["ndcg@10"])["x_tuned"] == {
        "all": {"questions": 4, "ndcg@10": 0.5},
        "a": {"questions": 3, "ndcg@10": 0.6},
        "b": {"questions": 1, "ndcg@10": 0.2},
    }


def test_intervals_resample_documents_not_questions():
    settings = IntervalSettings(confidence=0.95, resamples=500, seed=1)
    gains = [0.4] * 50 + [-0.2] * 50
    by_document = results([("a", f"d{number // 50}", gain) for number, gain in enumerate(gains)])
    by_question = results([("a", f"d{number}", gain) for number, gain in enumerate(gains)])
    wide, narrow = pd.concat(
        intervals(table, [("x_tuned", "x_base")], settings) for table in (by_document, by_question)
    ).itertuples()
    assert (wide.low, wide.difference, wide.high) == pytest.approx((-0.2, 0.1, 0.4))
    assert (narrow.low, narrow.high) == pytest.approx((0.1 - 1.96 * 0.03, 0.1 + 1.96 * 0.03), abs=0.015)


@pytest.mark.parametrize(
    ("gains", "reason"),
    [((0.02, 0.02), None), ((0.2, -0.02), None), ((0.03, 0.0), "must gain"), ((0.3, -0.021), "on b changes")],
)
def test_the_success_rule(gains, reason):
    rule = SuccessRule(benchmark="x", measure="ndcg@10", min_gain=0.02, max_domain_drop=0.02)
    verdict = judge(results([("a", "d", gains[0]), ("b", "e", gains[1])]), "x_tuned", rule)
    assert verdict["passed"] == (reason is None)
    assert reason is None or reason in verdict["reasons"]


@pytest.mark.parametrize(
    ("others", "reason"),
    [
        ({"bm25": 0.1, "bm25_ask": 0.2, "shipped": 0.304}, None),
        ({"bm25": 0.29}, "+0.0100 against bm25;"),
        ({"bm25": 0.1, "bm25_ask": 0.4}, "against bm25_ask"),
        ({"bm25": 0.1, "shipped": 0.31}, "-0.0100 against shipped"),
    ],
)
def test_a_system_must_beat_the_best_baseline_and_keep_up_with_the_shipped_model(others, reason):
    rule = SuccessRule(benchmark="x", measure="ndcg@10", min_gain=0.02, max_domain_drop=0.02, max_loss_to_shipped=0.005)
    verdict = judge(results([("a", "d", 0.3)], **others), "x_tuned", rule)
    assert verdict["passed"] == (reason is None)
    assert reason is None or reason in verdict["reasons"]


def test_a_system_that_ranks_everything_is_also_measured_on_the_candidates():
    collection = graded_collection(PASSAGES, {"q": {"b": 1, "c": 1}})
    benchmark = PreparedBenchmark(collection, run_of("ab").assign(system="bm25"))
    figures = summarise_systems(benchmark.measure(run_of("cba").assign(condition=""), ["recall@2"]), ["recall@2"])
    assert {name: part["recall@2"] for name, part in figures["system"].items()} == {"all": 1, "on_candidates": 0.5}
    assert list(figures["bm25"]) == list(figures["ceiling"]) == ["all"]


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0.0, 0.1, 0.5, 0.9])), max_size=12), st.booleans())
def test_the_presence_measures_are_those_of_scikit_learn(cases, has_confidence):
    present, values = map(np.array, zip((True, 0.1), (False, 0.5), *cases, strict=True))
    questions = QUESTIONS.frame((f"q{number:02}", "s", "d", "", "a", "", False, "") for number in range(len(values)))
    run = questions[["question_id"]].assign(score=-values, confidence=values)
    run = run if has_confidence else questions[["question_id"]].assign(score=values)
    means = evaluate_presence(run, questions, questions[present], PRESENCE_MEASURES).groupby("measure")["value"].mean()
    expected = {"presence_auroc": roc_auc_score(present, values)}
    if has_confidence:
        expected["present_called_absent"] = (values[present] < 0.2).mean()
        expected["absent_called_absent"] = (values[~present] < 0.2).mean()
    assert means.to_dict() == pytest.approx(expected)


@pytest.mark.parametrize(("budget", "recall"), [(8, 0), (12, 0.25), (16, 0.5), (2000, 1)])
def test_recall_within_a_budget_of_characters(budget, recall):
    collection, name = graded_collection(PASSAGES, {"q": {"b": 1, "d": 1}}), f"char_recall@{budget}chars"
    assert measured(run_of("abcd"), collection, [name]) == {name: recall}
