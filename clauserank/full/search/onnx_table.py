"""Reading a table of weights from an ONNX file."""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

import numpy as np

# By ONNX's numbers for them.
_TYPES = {1: "<f4", 2: "u1", 3: "i1", 10: "<f2"}


def read_table(file: Path, name: str) -> np.ndarray:
    """The matrix with this in its name. A quantised one has a scale and a zero point of the same name."""
    tensors = _schema().ModelProto.FromString(file.read_bytes()).graph.initializer
    table = max((tensor for tensor in tensors if name in tensor.name), key=lambda tensor: len(tensor.dims))
    kind = _TYPES[table.data_type]
    if table.raw_data or table.float_data:
        found = np.frombuffer(table.raw_data, kind) if table.raw_data else np.array(table.float_data, kind)
    else:
        found = np.array(table.int32_data).astype(f"<u{np.dtype(kind).itemsize}").view(kind)
    return found.reshape(tuple(table.dims)).astype(np.float32)


def _schema() -> Any:
    """onnx's own protobuf classes, without the rest of it: that takes longer to import than a search takes."""
    package: Any = find_spec("onnx")
    spec: Any = PathFinder.find_spec("onnx_ml_pb2", package.submodule_search_locations)
    spec.loader.exec_module(module := module_from_spec(spec))
    return module
