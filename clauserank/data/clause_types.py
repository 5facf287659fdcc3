"""The clause types of labels/: what each is called in each data set, and other ways to ask for it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from clauserank.core.errors import raise_faults
from clauserank.core.settings import Name, Settings, parse, read_yaml
from clauserank.data.tables import SPLITS
from clauserank.data.wording import wording_key

# For each clause type, other ways to ask for it.
Rewordings = dict[str, list[str]]
_FILES = [f"{split}.yaml" for split in SPLITS]


class ClauseType(Settings):
    about: str
    # By source: the questions that ask for it, or the name of its category.
    aliases: dict[Name, list[str]]


class ClauseTypes:
    def __init__(self, folder: Path = Path("labels")) -> None:
        self.folder, file = folder, folder / "clause_types.yaml"
        self.named = parse(dict[Name, ClauseType], read_yaml(file) or {}, str(file))
        self._positions = {name: position for position, name in enumerate(self.named)}
        self._by_alias: dict[str, str] = {}
        faults = [
            f"{name}: {alias!r} is already an alias of {other}"
            for name, clause_type in self.named.items()
            for aliases in clause_type.aliases.values()
            for alias in aliases
            if (other := self._by_alias.setdefault(wording_key(alias), name)) != name
        ]
        raise_faults(str(file), faults)

    def of(self, ask: str) -> str:
        """The type that a question asks for. One that is nobody's alias is a type of its own, without rewordings."""
        return self._by_alias.get(wording_key(ask)) or f"?{wording_key(ask)}"

    def unused_aliases(self, source: str, asks: Iterable[str]) -> list[str]:
        asked = set(map(wording_key, asks))
        aliases = (alias for clause_type in self.named.values() for alias in clause_type.aliases.get(source, []))
        return [alias for alias in aliases if wording_key(alias) not in asked]

    def order(self, name: str) -> tuple[int, str]:
        """A sort key. Types keep the file's order, so that renaming one changes no model."""
        return self._positions.get(name, len(self.named)), name

    def rewordings(self, split: str) -> Rewordings:
        file = self.folder / "rewordings" / f"{split}.yaml"
        rewordings = parse(Rewordings, read_yaml(file) or {}, str(file))
        unknown = [key for key in rewordings if key not in self.named]
        raise_faults(str(file), [f"{key} is not the name of a clause type in clause_types.yaml" for key in unknown])
        return rewordings

    def off_topic(self, split: str) -> list[str]:
        """Nonsense, and questions that are about no contract."""
        file = self.folder / "off_topic" / f"{split}.yaml"
        return parse(list[str], read_yaml(file) or [], str(file))

    def leaks(self) -> Iterator[str]:
        """Held-out rewordings that are trained or tuned on too."""
        stray = (file for file in self.folder.glob("rewordings/[!.]*") if file.name not in _FILES)
        raise_faults("labels", [f"{file} would not be read; move its lines to train.yaml" for file in stray])
        seen = dict.fromkeys(self._by_alias, "clause_types")
        for split in SPLITS:
            for text in (text for texts in self.rewordings(split).values() for text in texts):
                if (first := seen.setdefault(wording_key(text), split)) != split and split != "train":
                    yield f"rewordings/{split}.yaml: {text!r} is in {first}.yaml too"
        trained = set(map(wording_key, self.off_topic("train")))
        tested = (text for text in self.off_topic("test") if wording_key(text) in trained)
        yield from (f"off_topic/test.yaml: {text!r} is in train.yaml too" for text in tested)
