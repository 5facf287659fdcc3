"""Training static token vectors, so that a question's sum lies near that of the clause which answers it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from torch.nn.functional import embedding_bag, normalize

from clauserank.core.progress import progress
from clauserank.core.workers import in_threads
from clauserank.encoders.static import token_counts, unit
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.fit.labelled import LabelledQuestion
from clauserank.ranking.fit.settings import VectorSettings
from clauserank.ranking.terms import words

_CONTRACTS_A_STEP = 4
# Of a contract's clauses that answer none of its questions, a step takes this many.
_OTHERS = 32
# A token of this share of the clauses starts at half weight.
_COMMON = 0.05


def train_vectors(questions: Sequence[LabelledQuestion], encoder: TextEncoder, settings: VectorSettings) -> np.ndarray:
    asked, tokenizer = defaultdict(list), encoder.tokenizer
    for question in (question for question in questions if len(question.evidence)):
        asked[question.contract].append(question)
    clauses = {item: (item.body + item.heading) @ token_counts(tokenizer, item.words) for item in asked}
    asks = {item: token_counts(tokenizer, [" ".join(words(own.ask)) for own in asked[item]]) for item in asked}
    start = _initial([*clauses.values(), *asks.values()], encoder, settings.dimensions)
    # A token's length is learned apart from its direction, as it has further to go.
    directions, lengths = (
        torch.tensor(unit(start)),
        torch.tensor(np.log(np.linalg.norm(start, axis=1, keepdims=True) + 1e-6)),
    )
    directions.requires_grad_(), lengths.requires_grad_()
    groups = [{"params": [directions]}, {"params": [lengths], "lr": 5 * settings.learning_rate}]
    adam, rng, contracts = (
        torch.optim.Adam(groups, settings.learning_rate, fused=True),
        np.random.default_rng(settings.seed),
        list(asked),
    )
    order = [contracts[row] for _ in range(settings.epochs) for row in rng.permutation(len(contracts))]
    firsts = range(0, len(order), _CONTRACTS_A_STEP)
    schedule = torch.optim.lr_scheduler.LinearLR(adam, 1.0, 0.0, len(firsts))

    def embedded(counts: csr_array) -> torch.Tensor:
        ids, edges = torch.tensor(counts.indices).long(), torch.tensor(counts.indptr[:-1]).long()
        weights = torch.tensor(counts.data) * lengths[ids, 0].exp()
        return normalize(embedding_bag(ids, directions, edges, mode="sum", per_sample_weights=weights))

    for first in progress(firsts, "Training static vectors"):
        step, taken, labels = order[first : first + _CONTRACTS_A_STEP], [], []
        for contract in step:
            evidence = [question.evidence for question in asked[contract]]
            rows = np.unique(np.concatenate([*evidence, rng.permutation(len(contract))[:_OTHERS]]))
            taken.append(clauses[contract][rows])
            labels.append(torch.tensor(np.array([np.isin(rows, own) for own in evidence])))
        logits = (
            embedded(vstack([asks[item] for item in step], "csr"))
            @ embedded(vstack(taken, "csr")).T
            / settings.temperature
        )
        (logits.logsumexp(1) - logits.masked_fill(~torch.block_diag(*labels), -1e4).logsumexp(1)).mean().backward()
        adam.step()
        schedule.step()
        adam.zero_grad()
    return (directions * lengths.exp()).detach().numpy()


def _initial(texts: list[csr_array], encoder: TextEncoder, dimensions: int) -> np.ndarray:
    """Each token alone through the encoder, reduced to the main directions, and shorter the commoner it is."""
    size = encoder.tokenizer.get_vocab_size()
    alone = np.array(in_threads(encoder.token_alone, range(size)))
    alone -= alone.mean(axis=0)
    basis = np.linalg.eigh(alone.T @ alone)[1][:, ::-1][:, :dimensions]
    holders = sum((np.bincount(counts.indices, minlength=size) for counts in texts), np.zeros(size))
    shares = holders / max(1, sum(counts.shape[0] for counts in texts))
    return (unit(alone @ basis) * (_COMMON / (_COMMON + shares))[:, None]).astype(np.float32)
