"""A digest of the code that a module runs: its syntax tree, and those of the modules that it imports."""

import ast
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import text_digest


class SourceTree:
    """The modules under one folder. Comments, docstrings and layout do not count, nor does Python's version."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._parsed: dict[Path, tuple[str, list[str]]] = {}

    def digest(self, module: str, family: str = "*") -> str:
        files = self.imported_files(module, family)
        return text_digest("".join(f"{file.as_posix()} {self._parse(file)[0]}\n" for file in sorted(files)))[:32]

    def imported_files(self, module: str, family: str = "*") -> set[Path]:
        """A name that an f-string builds stands for every module that fits it; `{family}` stands for `family`."""
        seen, waiting = set[Path](), self._files(module)
        while waiting:
            seen.add(file := waiting.pop())
            names = (name.replace("{family}", family) for name in self._parse(file)[1])
            waiting |= {imported for name in names for imported in self._files(name)} - seen
        return seen

    def _files(self, module: str) -> set[Path]:
        """Importing a module runs its packages too."""
        parts = module.split(".")
        if parts[0] not in ("clauserank", "stages"):
            return set()
        stems = ("/".join(parts[:length]) for length in range(1, len(parts) + 1))
        patterns = (pattern for stem in stems for pattern in (f"{stem}.py", f"{stem}/__init__.py"))
        return {file.relative_to(self.root) for pattern in patterns for file in self.root.glob(pattern)}

    def _parse(self, file: Path) -> tuple[str, list[str]]:
        if file not in self._parsed:
            try:
                tree = ast.parse((self.root / file).read_bytes(), file)
            except SyntaxError as error:
                raise ClauseRankError(f"{file}, line {error.lineno}: {error.msg}") from error
            self._parsed[file] = text_digest(_spelled(tree)), list(_imports(tree, ".".join(file.parent.parts)))
        return self._parsed[file]


def _spelled(node: Any) -> str:
    if isinstance(node, list):
        return f"[{','.join(filter(None, map(_spelled, node)))}]"
    if not isinstance(node, ast.AST):
        return ascii(node)
    # Docstrings; and the empty pieces that some Pythons put in an f-string.
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return ""
    if isinstance(node, ast.JoinedStr):
        return f"f{_spelled([part for part in node.values if getattr(part, 'value', None) != ''])}"
    # Each Python adds fields, which are empty in code that older ones run.
    fields = (f"{name}={_spelled(value)}" for name, value in ast.iter_fields(node) if value not in (None, []))
    return f"{type(node).__name__}({','.join(fields)})"


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
        if module == "clauserank":
            # The package loads its public names when they are first used.
            yield "clauserank.api"
    elif isinstance(node, ast.JoinedStr) and ast.unparse(node).startswith("f'clauserank."):
        parts = (str(part.value) if isinstance(part, ast.Constant) else ast.unparse(part) for part in node.values)
        yield "".join("*" if part.startswith("{") and part != "{family}" else part for part in parts)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, package)
