"""Checkpoints without pickles, which count only once they are whole."""

import shutil
from collections import defaultdict
from pathlib import Path

import safetensors.torch
import torch

from clauserank.core.files import folder_digests, read_json, write_json
from clauserank.training import processes
from clauserank.training.optimiser import Optimiser

_SEAL = "seal.json"


def seal(folder: Path) -> None:
    write_json(folder / _SEAL, folder_digests(folder))


def is_sealed(folder: Path) -> bool:
    """Whether the folder was finished and has not been damaged since."""
    try:
        recorded = read_json(folder / _SEAL)
    except (OSError, ValueError):
        return False
    return bool(recorded == {name: digest for name, digest in folder_digests(folder).items() if name != _SEAL})


def save(run_folder: Path, optimiser: Optimiser, losses: list[float]) -> None:
    """`losses` has one for each step so far. The checkpoint before this one is kept too."""
    (folder := run_folder / f"step-{len(losses):09}").mkdir()
    safetensors.torch.save_model(optimiser.model, str(folder / "model.safetensors"))
    state = optimiser.adam.state_dict()["state"]
    tensors = {f"{index}.{name}": value for index, values in state.items() for name, value in values.items()}
    safetensors.torch.save_file(tensors, folder / "optimizer.safetensors")
    write_json(folder / "state.json", {"losses": losses, "scaler": optimiser.scaler.state_dict()})
    seal(folder)
    for older in sorted(run_folder.glob("step-*"))[:-2]:
        shutil.rmtree(older)


def resume(run_folder: Path, optimiser: Optimiser, epoch_steps: int) -> list[float]:
    """Load the newest checkpoint that is whole, as are the epochs before it. Returns the losses of its steps."""
    for folder in sorted(run_folder.glob("step-*"), reverse=True) if processes.is_first() else []:
        epochs = range(int(folder.name.removeprefix("step-")) // epoch_steps + 1)
        if all(map(is_sealed, [folder, *(run_folder / f"epoch-{epoch}" for epoch in epochs)])):
            print(f"Resuming from {folder}.")
            break
        print(f"Discarding {folder}: it is unfinished or damaged.")
        shutil.rmtree(folder)
    processes.wait()
    if not (newest := max(run_folder.glob("step-*"), default=None)):
        return []
    safetensors.torch.load_model(optimiser.model, newest / "model.safetensors")
    state, saved = defaultdict[int, dict[str, torch.Tensor]](dict), read_json(newest / "state.json")
    for key, tensor in safetensors.torch.load_file(newest / "optimizer.safetensors").items():
        index, name = key.split(".")
        state[int(index)][name] = tensor.clone()
    optimiser.adam.load_state_dict(optimiser.adam.state_dict() | {"state": dict(state)})
    optimiser.scaler.load_state_dict(saved["scaler"])
    return saved["losses"]
