"""Checkpoints without pickles, which count only once they are whole."""

import json
import shutil
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from clauserank.core.files import folder_digests, read_json, text_digest, write_json

_SEAL = "seal.json"


def fingerprint(*parts: Any) -> str:
    return text_digest(json.dumps(parts, sort_keys=True))[:20]


def seal(folder: Path) -> None:
    write_json(folder / _SEAL, folder_digests(folder))


def is_sealed(folder: Path) -> bool:
    """Whether the folder was finished and has not been damaged since."""
    try:
        recorded = read_json(folder / _SEAL)
    except (OSError, ValueError):
        return False
    return bool(recorded == {name: digest for name, digest in folder_digests(folder).items() if name != _SEAL})


def latest(run_folder: Path) -> Path | None:
    """The newest whole checkpoint. Newer ones that are not whole are removed."""
    for folder in _newest_first(run_folder):
        if is_sealed(folder):
            return folder
        print(f"Discarding {folder}: it is unfinished or damaged.")
        shutil.rmtree(folder)
    return None


def prune(run_folder: Path, keep: int = 2) -> None:
    for folder in _newest_first(run_folder)[keep:]:
        shutil.rmtree(folder)


def _newest_first(run_folder: Path) -> list[Path]:
    return sorted(run_folder.glob("step-*"), reverse=True)


def save_optimizer(optimizer: torch.optim.Optimizer, folder: Path) -> None:
    state = optimizer.state_dict()
    tensors = {f"{index}.{name}": value for index, values in state["state"].items() for name, value in values.items()}
    safetensors.torch.save_file(
        tensors, folder / "optimizer.safetensors", metadata={"param_groups": json.dumps(state["param_groups"])}
    )


def load_optimizer(optimizer: torch.optim.Optimizer, folder: Path) -> None:
    state: dict[int, dict[str, torch.Tensor]] = {}
    with safetensors.safe_open(folder / "optimizer.safetensors", "pt") as file:
        for key in file.keys():  # noqa: SIM118 (not a dict)
            index, name = key.split(".")
            state.setdefault(int(index), {})[name] = file.get_tensor(key).clone()
        optimizer.load_state_dict({"state": state, "param_groups": json.loads(file.metadata()["param_groups"])})
