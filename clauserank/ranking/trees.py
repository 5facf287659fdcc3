"""Boosted trees, trained by LightGBM and run by ONNX Runtime: LightGBM needs an OpenMP that pip does not install."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from clauserank.encoders.onnx_model import start_session
from clauserank.ranking.linear import Features, select


@dataclass(frozen=True)
class Trees:
    features: list[str]
    # In LightGBM's text format.
    text: str

    def __call__(self, features: Features) -> np.ndarray:
        """A logit a row. Features are rounded as they were in training."""
        table = select(features, self.features).astype(np.float32).astype(np.float64)
        return self._session.run(None, {"table": table})[0].ravel()

    @cached_property
    def _session(self) -> Any:
        lists = defaultdict[str, list[float]](list)
        for block in self.text.split("\nTree=")[1:]:
            fields = (line.partition("=") for line in block.partition("\n\n")[0].splitlines()[1:])
            tree = {key: values.split() for key, _, values in fields}
            root, first_leaf = len(lists["nodes_splits"]), len(lists["leaf_weights"])
            lists["tree_roots"].append(root)
            lists["leaf_weights"] += map(float, tree["leaf_value"])
            # A tree that is one leaf gets a split with that leaf on both sides.
            lists["nodes_splits"] += map(float, tree["threshold"] or ["0"])
            lists["nodes_featureids"] += map(int, tree["split_feature"] or ["0"])
            for branch, side in (("true", "left_child"), ("false", "right_child")):
                children = list(map(int, tree[side] or ["-1"]))
                lists[f"nodes_{branch}leafs"] += [int(child < 0) for child in children]
                lists[f"nodes_{branch}nodeids"] += [first_leaf + ~at if at < 0 else root + at for at in children]
        tensors = {name: np.array(lists.pop(name)) for name in ("nodes_splits", "leaf_weights")}
        # Mode 0 is `value <= split`.
        tensors["nodes_modes"] = np.zeros(len(tensors["nodes_splits"]), np.uint8)
        options: Any = lists | {name: numpy_helper.from_array(array) for name, array in tensors.items()}
        options |= {"n_targets": 1, "leaf_targetids": [0] * len(tensors["leaf_weights"])}
        node = helper.make_node("TreeEnsemble", ["table"], ["logits"], domain="ai.onnx.ml", **options)
        table, logits = (helper.make_tensor_value_info(name, TensorProto.DOUBLE, None) for name in ("table", "logits"))
        graph, opsets = helper.make_graph([node], "trees", [table], [logits]), [helper.make_opsetid("ai.onnx.ml", 5)]
        return start_session(helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString())
