"""Formatting that comes from styles."""

from typing import Any

from clauserank.documents.word.package import W, is_on, value

_LEAVES_OUT = ("strike", "dstrike", "vanish")
_RUN_PROPERTIES = {W + name: name for name in (*_LEAVES_OUT, "color", "shd", "highlight", "vertAlign", "rFonts")}
_MAX_BASES = 50


class Styles:
    def __init__(self, root: Any) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}
        defaults = (key for key, style in self._styles.items() if is_on(style.get(f"{W}default")))
        self._default = next((key for key in defaults if self._styles[key].get(f"{W}type") == "paragraph"), None)
        self._runs: dict[str | None, dict[str, str]] = {}

    def chain(self, key: str | None) -> list[Any]:
        """A style, and those that it is based on."""
        chain: list[Any] = []
        while key in self._styles and len(chain) < _MAX_BASES:
            chain.append(self._styles[key])
            key = value(chain[-1], "basedOn")
        return chain

    def of_paragraph(self, properties: Any) -> str | None:
        return value(properties, "pStyle") or self._default

    def of_run(self, properties: Any, paragraph_style: str | None) -> dict[str, str]:
        """The run's own formatting wins over its style's, and that over its paragraph's."""
        inherited = self._of_style(paragraph_style)
        return (
            inherited
            if properties is None
            else inherited | self._of_style(value(properties, "rStyle")) | _own(properties)
        )

    def _of_style(self, key: str | None) -> dict[str, str]:
        if key not in self._runs:
            found = (style.find(f"{W}rPr") for style in reversed(self.chain(key)))
            self._runs[key] = {name: setting for own in found if own is not None for name, setting in _own(own).items()}
        return self._runs[key]


def _own(properties: Any) -> dict[str, str]:
    own = (item for item in properties if item.tag in _RUN_PROPERTIES)
    return {_RUN_PROPERTIES[item.tag]: item.get(f"{W}val") or item.get(f"{W}ascii", "") for item in own}


def is_left_out(formatting: dict[str, str], is_on_white: bool) -> bool:
    """Struck out, hidden, or white on white."""
    is_white = formatting.get("color", "").upper() == "FFFFFF" and not formatting.keys() & {"shd", "highlight"}
    return (is_white and is_on_white) or any(is_on(formatting.get(name)) for name in _LEAVES_OUT)
