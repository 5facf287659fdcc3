"""Nested dataclasses as named arrays and plain values, which need no pickles."""

import dataclasses
import json
import typing
from typing import Any, TypeVar

import numpy as np
import safetensors.numpy
import zstandard
from scipy.sparse import csr_array

T = TypeVar("T")
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def taken_apart(value: Any) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    """The arrays and the other values, by their dotted names."""
    fields = _flattened(value)
    arrays = {name: np.asarray(own, order="C") for name, own in fields.items() if isinstance(own, np.ndarray)}
    return arrays, {name: own for name, own in fields.items() if name not in arrays}


def rebuilt(kind: Any, fields: dict[str, Any], prefix: str = "") -> Any:
    if kind is csr_array:
        *arrays, shape = (fields[prefix + part] for part in _SPARSE_PARTS)
        return csr_array(tuple(arrays), tuple(shape))
    if not dataclasses.is_dataclass(kind):
        return fields[prefix.removesuffix(".")]
    parts = {name: rebuilt(own, fields, f"{prefix}{name}.") for name, own in typing.get_type_hints(kind).items()}
    return typing.cast(Any, kind)(**parts)


def packed(value: Any) -> bytes:
    """Compressed, with a checksum, so that damage is an error and never a wrong answer."""
    arrays, values = taken_apart(value)
    arrays["json"] = np.frombuffer(json.dumps(values, default=int).encode(), np.uint8)
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(safetensors.numpy.save(arrays))


def unpacked(kind: type[T], data: bytes) -> T:
    arrays = safetensors.numpy.load(zstandard.decompress(data))
    return rebuilt(kind, json.loads(arrays["json"].tobytes()) | arrays)


def _flattened(value: Any, prefix: str = "") -> dict[str, Any]:
    if not (isinstance(value, csr_array) or dataclasses.is_dataclass(value)):
        return {prefix.removesuffix("."): value}
    names = _SPARSE_PARTS if isinstance(value, csr_array) else [field.name for field in dataclasses.fields(value)]
    return {key: leaf for name in names for key, leaf in _flattened(getattr(value, name), f"{prefix}{name}.").items()}
