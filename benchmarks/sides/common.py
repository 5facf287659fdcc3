"""A side reads its task from one JSON file, and writes its result to another."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any


def serve(*jobs: Callable[..., Any]) -> None:
    name, task, result = sys.argv[1:]
    found = {job.__name__: job for job in jobs}[name](**json.loads(Path(task).read_bytes()))
    Path(result).write_text(json.dumps(found, default=float))


def timed(work: Callable[[], Any]) -> dict[str, Any]:
    start = time.perf_counter()
    return {"value": work(), "seconds": time.perf_counter() - start}
