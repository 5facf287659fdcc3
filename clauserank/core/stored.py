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
    arrays = {name: np.asarray(field, order="C") for name, field in fields.items() if isinstance(field, np.ndarray)}
    return arrays, {name: field for name, field in fields.items() if name not in arrays}


def rebuilt(kind: Any, fields: dict[str, Any], prefix: str = "") -> Any:
    if kind is csr_array:
        *arrays, shape = (fields[prefix + part] for part in _SPARSE_PARTS)
        return csr_array(tuple(arrays), tuple(shape))
    if not dataclasses.is_dataclass(kind):
        return fields[prefix.removesuffix(".")]
    parts = {name: rebuilt(hint, fields, f"{prefix}{name}.") for name, hint in typing.get_type_hints(kind).items()}
    return typing.cast(Any, kind)(**parts)


def packed(value: Any) -> bytes:
    """Compressed, with a checksum, so that damage is an error and never a wrong answer."""
    arrays, values = taken_apart(value)
    arrays["json"] = np.frombuffer(json.dumps(values, default=int).encode(), np.uint8)
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(safetensors.numpy.save(arrays))


def unpacked_fields(data: bytes) -> dict[str, Any]:
    arrays = safetensors.numpy.load(zstandard.decompress(data))
    return json.loads(arrays["json"].tobytes()) | arrays


def unpacked(kind: type[T], data: bytes) -> T:
    return rebuilt(kind, unpacked_fields(data))


def _flattened(value: Any, prefix: str = "") -> dict[str, Any]:
    if not (isinstance(value, csr_array) or dataclasses.is_dataclass(value)):
        return {prefix.removesuffix("."): value}
    names = _SPARSE_PARTS if isinstance(value, csr_array) else [field.name for field in dataclasses.fields(value)]
    return {key: leaf for name in names for key, leaf in _flattened(getattr(value, name), f"{prefix}{name}.").items()}
