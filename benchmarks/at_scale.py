"""The corpus and ten times the corpus, the limits, and the whole pipeline."""

import io
import random
import re
import shutil
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median, quantiles

import pypdfium2

from benchmarks.inputs import copies, corpus, new_questions, write_archive
from benchmarks.measuring import BIN, Row, Run, measured, side
from clauserank.core.files import write_text
from clauserank.core.settings import read_yaml
from clauserank.data.tables import rows
from clauserank.documents import document
from clauserank.pipeline.plan import Plan
from clauserank.ranking.questions import separate

_QUESTIONS_A_KIND = 20
# Model-written, on clause types that the shipped model was not trained on.


def _file_name(name: str) -> str:
    return re.sub(r'[|:"]', "_", name)


def index(scratch: Path) -> Iterator[Row]:
    labelled, rng = corpus(), random.Random(0)
    name = dict(rows(labelled.documents, "document_id", "name"))
    named = rng.sample(list(rows(labelled.questions, "text", "document_id")), _QUESTIONS_A_KIND)
    kinds = {
        "names its contract": [text for text, _ in named],
        "trained clause type": rng.sample(
            [own[0] for own in read_yaml(Path("labels/rewordings/test.yaml")).values()], _QUESTIONS_A_KIND
        ),
        "new clause type": new_questions(),
    }
    questions = [separate(named[0][0]).ask, *(text for own in kinds.values() for text in own)]
    for count in (1, 10):
        folder, size = scratch / f"contracts-{count}", f"{count * len(name):,} contracts"
        for _, file, text in copies(labelled, count):
            write_text(folder / _file_name(file), text)
        built, path = measured(BIN / "clauserank", "index", folder), Path(f"{folder}.clauserank")
        yield Row("`index`", size, built, quality=f"{path.stat().st_size / 1e9:.1f} GB on disk")
        yield Row("One question, whole process", size, measured(BIN / "clauserank", "search", path, questions[0]))

        ours = side("ours.warm_questions", index=path, questions=questions)
        peer = side("stock.bm25s_queries", folder=folder, questions=questions[1:])
        for number, kind in enumerate(kinds):
            own = slice(number * _QUESTIONS_A_KIND, (number + 1) * _QUESTIONS_A_KIND)
            seconds, hits = ([found[key] for found in ours.result[own]] for key in ("seconds", "value"))
            quality = f"9 in 10 under {quantiles(seconds, n=10)[-1] * 1000:.0f} ms"
            if number == 0:
                stems = (_file_name(name[key]).removesuffix(".txt") for _, key in named)
                right = fmean(found[0][0].startswith(stem) for found, stem in zip(hits, stems, strict=True))
                quality += f"; {right:.0%} from that contract"
            elif count == 1:
                every = side("ours.warm_questions", index=path, questions=[questions[0], *kinds[kind]], exhaustive=True)
                ours_mean, best = (
                    fmean(hit[1] for top in tops for hit in top)
                    for tops in (hits, [own["value"] for own in every.result])
                )
                quality += f"; mean score {ours_mean:.2f}, or {best:.2f} reading all"
            typical = ours._replace(seconds=median(seconds)), peer._replace(seconds=median(peer.result[own]))
            yield Row(f"Warm question: {kind}", size, typical[0], "bm25s", typical[1], quality)
        shutil.rmtree(folder)
        path.unlink()


def labels(scratch: Path) -> Iterator[Row]:
    labelled = corpus()
    for count in (1, 10):
        project = scratch / f"project-{count}"
        write_archive(project / "data/raw/legalbench_rag.zip", labelled, count)
        for name in ("stages", "models/reranker/base"):
            shutil.copytree(name, project / name)
        shutil.copy("params.yaml", project)
        Plan(["legalbench_rag"], {}).write(project / "data/plan.json")
        stages = ("validate_spans", "split reranker", "chunk reranker", "mine_negatives reranker")
        runs = [measured(sys.executable, "-m", *f"stages.{stage}".split(), folder=project) for stage in stages]
        total = Run(sum(run.seconds for run in runs), max(run.gigabytes for run in runs), None)
        yield Row("The four preparing stages", f"{count * len(labelled.questions):,} questions", total)
        shutil.rmtree(project)


def _oversized(folder: Path) -> None:
    folder.mkdir()
    with (folder / "100 GiB.pdf").open("wb") as file:
        file.truncate(100 * 2**30)
    (folder / "characters.txt").write_bytes(b"word " * (document.MAX_CHARACTERS * 3 // 5))
    (folder / "markup.html").write_bytes(b"<b>a</b>" * (document.MAX_MARKUP_BYTES // 8 + 1))
    for name, mebibytes in (("markup.docx", 60), ("expansion.docx", 1000)):
        with (
            zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open("word/document.xml", "w") as part,
        ):
            part.writelines(b" " * 2**20 for _ in range(mebibytes))
    pdf = pypdfium2.PdfDocument.new()
    for _ in range(document.MAX_PAGES + 1):
        pdf.new_page(100, 100)
    pdf.save(data := io.BytesIO())
    (folder / "pages.pdf").write_bytes(data.getvalue())


def limits(scratch: Path) -> Iterator[Row]:
    """Under a cap of 2 GiB of data and 20 seconds of CPU time."""
    _oversized(folder := scratch / "oversized")
    capped = ["sh", "-c", 'ulimit -d 2097152 && ulimit -t 20 && exec "$@"', "sh", BIN / "clauserank"]
    run, count = (
        measured(*capped, "search", folder, "Which law governs?", expected_status=1),
        len(list(folder.iterdir())),
    )
    yield Row(
        "Refusal", f"{count} files past a limit", run, quality=f"{run.result.count('the limit of')} name their limit"
    )


def repro(scratch: Path) -> Iterator[Row]:
    """Runs every stage of this project again."""
    yield Row("`dvc repro`", "The real data", measured(BIN / "dvc", "repro", "--force"))
