import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pypdfium2
import pytest
from joblib import cpu_count

from clauserank.core.workers import cores
from clauserank.documents.formats import read_document
from tests.data import CONTRACTS, ROOT
from tests.documents import as_pdf


@pytest.mark.parametrize(("value", "count"), [("3", 3), (" 4,2", 4), ("auto", 0), ("", 0), ("0", 0), ("-1", 0)])
def test_any_thread_setting_gives_a_number_of_cores(monkeypatch, value, count):
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert cores() == (count or cpu_count())


def test_workers_end_when_their_parent_is_killed(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    script = """
import time
from clauserank.core.workers import in_processes
for _ in in_processes(time.sleep, [(0,)] * 4 + [(600,)] * 2, True):
    print(flush=True)
"""
    with psutil.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        workers = parent.children()
        parent.kill()
        # The workers hold the pipe too, so it closes only when the last has ended.
        try:
            parent.communicate(timeout=120)
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            raise
    assert len(workers) >= 2


def test_threads_never_use_pdfium_at_once(monkeypatch):
    files, inside, overlaps = [as_pdf(text) for text in CONTRACTS.values()], [], []
    expected, real = [read_document("a.pdf", data) for data in files], pypdfium2.PdfPage.get_textpage

    def watched(page):
        inside.append(page)
        text = real(page)
        overlaps.append(len(inside) > 1)
        inside.remove(page)
        return text

    monkeypatch.setattr(pypdfium2.PdfPage, "get_textpage", watched)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda data: read_document("a.pdf", data), files * 3)) == expected * 3
    assert set(overlaps) == {False}
