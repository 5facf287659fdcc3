"""The parts of a DOCX file."""

import io
import posixpath
import zipfile
from typing import Any
from urllib.parse import unquote

from lxml import etree

_MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
W, R = f"{{{_MAIN}}}", f"{{{_RELATIONSHIPS}}}"
# Strict Open XML has the same elements under other names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": _MAIN.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": _RELATIONSHIPS.encode(),
}


def value(element: Any, path: str) -> str | None:
    """The `val` of the element at a path such as `pPr/pStyle`; empty if it has none, and None if it is not there."""
    found = None if element is None else element.find("/".join(W + name for name in path.split("/")))
    return None if found is None else found.get(f"{W}val", "")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._names = {name.lower(): name for name in self._archive.namelist()}
        self.main = dict(self._links("").values())["officeDocument"]
        # The kind and the name of each part that the main one links to.
        self.links = self._links(self.main)

    def read(self, name: str) -> bytes:
        return self._archive.read(self._names[name.lower()])

    def parse(self, name: str) -> Any:
        data = self.read(name)
        for strict, transitional in _STRICT.items():
            data = data.replace(strict, transitional)
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))

    def linked(self, kind: str) -> Any:
        """The root of a part such as `styles`; an empty element if there is none."""
        names = [name for linked, name in self.links.values() if linked == kind and name.lower() in self._names]
        return self.parse(names[0]) if names else etree.Element("none")

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        folder, file = posixpath.split(part)
        if (name := posixpath.join(folder, "_rels", f"{file}.rels")).lower() not in self._names:
            return {}
        return {
            link.get("Id"): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in self.parse(name)
        }
