"""Whether two questions are the same one."""

import re
from unicodedata import normalize

# Spacing and the punctuation of sentences, except where it is part of a number or of "!=".
_MARK = r"""[\s_.,;:?'"“”‘’()\[\]…–—-]|!(?!=)"""
_IGNORED = re.compile(rf"(?P<kept>(?<=\d)[.,:\s–-](?=\d)|(?<!\w)[.-](?=\d))|{_MARK}")


def wording_key(question: str) -> str:
    """Ignores letter case, spacing and punctuation. Symbols count: "> 60 days" is not "< 60 days", nor 1.5% 15%."""
    return _IGNORED.sub(lambda match: match["kept"] or "", " ".join(normalize("NFKC", question).casefold().split()))
