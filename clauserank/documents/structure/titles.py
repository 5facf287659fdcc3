"""The shapes of headings, definitions and signature lines."""

import re
from functools import lru_cache

from clauserank.documents.numerals import ORDINALS, WORD_VALUES
from clauserank.documents.structure.omissions import readable

MAX_LENGTH = 150
DEFINES = "Definition of "
SMALL_WORDS = frozenset(
    """a after against among an and as at be before between by during etc for from if in into its no nor not of on or
    other over per than that the this through to under upon v vs when with within without""".split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_][\w'’&-]*")
# With these a line says something, and is more than a label.
_VERB = re.compile(r"\b(?:shall|will|may|must|is|are|was|were|has|have|agrees?|means?|hereby|cannot)\b", re.IGNORECASE)
_VALUE = re.compile(
    r"[$€£%@_|☐☒]|\d{4}|\d,\d|: *\S|/s/"
    r"|\b(?:Inc|INC|LLC|Ltd|LTD|Corp|L\.?P|LLP|N\.A|GmbH|Esq)\b|\.\.\.|^If to\b|^[\[<(]"
)
_TITLE_END = re.compile(
    r"[-–—.:](?:(?<=[.:])(?<!\b[A-Z].)(?<!\bNo.)(?=\s|$|[A-Z][a-z])|(?<= [-–—])[-–—]* |(?<=[–—])(?=[A-Z]))"
)
_TERM = r"[\"“]\s*([^\"“”]{2,80}?)[,.]?\s*[\"”]"
_MEANS = r"\s(?:shall\s+)?(?:means?|ha(?:s|ve)\s+the\s+(?:\w+\s+)?meanings?|refers?\s+to|(?:is|be)\s+defined)\b"
DEFINITION = re.compile(rf"{_TERM}[^.\"“]{{0,80}}?(?:{_TERM}[^.\"“]{{0,40}}?)?(?i:{_MEANS})")
# At the head of a paragraph, a term needs less to be one.
_OPENING_DEFINITION = re.compile(
    rf"(?:(?:An?|The)\s+)?{_TERM}\s*(?:[:|–—-]|(?:shall|is|includes?|will)\b)"
    rf"|(?!(?:This|That|The|It|Which|Such|By|Any)\b)((?:[A-Z][\w'’/&-]*\s+(?:(?:of|in|and)\s+)?){{1,6}}?)[:|–—-]?\s*"
    r"(?:[Mm]eans|shall\s+mean|(?:has|shall\s+have)\s+the\s+meaning)\b"
)
_LISTED_TERM = re.compile(r"([A-Z][^.:|–—]{1,50}?)\s*(?:[:|–—]|\s-)\s+\S")
DEFINITIONS = re.compile(r"(?i:defin(?:itions|ed\s+terms)|interpretation)")
_BEFORE_TERM = re.compile(
    r"(?i:(?:[^.]{0,60}\.\s+)?(?:(?:for|as\s+used|in\s+this|when\s+used)\b[^,]{0,70},?\s*)?(?:the\s+\w+|an?|the)?\s*)"
)
ATTACHMENT = re.compile(
    r"(?P<kind>(?i:exhibit|schedule|annex(?:ure)?|appendix|attachment|addendum|rider))\s+(?:No\.\s*)?[\"“]?"
    r"(?P<label>(?:(?!TO|OF)[A-Z]{1,2}|[IVX]{1,5}|\d{1,3})(?:[.-]\d{1,3}|\([a-z]\)){0,3})(?!\w)[\"”]?[\s.:–—-]*"
)
_ORDINAL_SCHEDULE = re.compile(rf"(?i:(?:the\s+)?({'|'.join(ORDINALS)})\s+schedule)")
RECITALS = re.compile(r"(?i:recitals?|background|whereas|preliminarystatements?|witnesseth)")
AGREEING = re.compile(
    r"(?i:now,?\s+therefore|(?:\w+,?\s+){0,6}(?:parties|it\s+is),?\s+(?:\w+,?\s+){0,8}agreed?(?:\s+as\s+follows)?\s*:)"
)
SIGNING = re.compile(
    r"(?i:in\s+witness\s+(?:where|there)?of|as\s+witness\b|\[?\(?signatures?(?:\s+pages?)?(?:\s+(?:to\s+)?follows?|$)"
    r"|(?:very\s+truly\s+yours|sincerely|yours\s+(?:truly|faithfully|sincerely))\b|executed\s+as\s+a\s+deed\b"
    r"|signed\s+(?:by|for)\b)"
)
SIGNATURE_LINE = re.compile(r"/s/|\b(?:By|BY|Signature|Signed)\s*(?::|_)")


def is_statement(text: str) -> bool:
    return bool(_VERB.search(text))


def is_title(text: str, in_sentence_case: bool = False) -> bool:
    """Whether the words name a subject, and state nothing."""
    words = _WORD.findall(text) if len(text) <= MAX_LENGTH else []
    if not words or len(words) > 16 or not words[0][0].isupper() or _VALUE.search(text) or text[-1] in ",;":
        return False
    if words[-1].lower() in SMALL_WORDS - {"etc", "other", "a"} and text[-1] != "?":
        return False
    lower = sum(word[0].islower() and word not in SMALL_WORDS for word in words)
    if _VERB.search(text):
        # "Tenant May Assign" is a title; a sentence in capitals is not.
        return text[-1] == "?" or (not lower and not text.isupper() and len(words) <= 8)
    return lower <= len(words) // 5 or (in_sentence_case and len(words) <= 8)


def whole_title(text: str, start: int, end: int, is_numbered: bool) -> str:
    """The title, if these words are nothing else."""
    if end - start > 2 * MAX_LENGTH:
        return ""
    words = readable(text[start:end]).lstrip("-–—:. ")
    title = words.rstrip(".: ")
    is_plain = title == words or (is_numbered and words[-1] == "." and title.count(" ") < 3)
    return title if ". " not in title and is_title(title, is_plain) else ""


def opening_title(text: str, start: int, end: int, is_numbered: bool) -> str:
    """A title that runs into its paragraph."""
    return _opening_title(text[start : min(end, start + MAX_LENGTH + 30)], is_numbered)


# Each is asked for when its marker is weighed, and again when its paragraph is read.
@lru_cache(4096)
def _opening_title(words: str, is_numbered: bool) -> str:
    opening = readable(words).lstrip("-–—:. ")
    if (stop := _TITLE_END.search(opening)) and stop.end() < len(opening):
        title = opening[: stop.start()].rstrip()
        if is_title(title, is_numbered and title.count(" ") < 6) and (is_numbered or len(title) > 3):
            return title
    capitals = re.match(r"((?:[A-Z][A-Z'’/&,;-]+ ){1,10})(?=[A-Z][a-z]+ [a-z])", opening) if is_numbered else None
    return capitals[1].strip() if capitals and is_title(capitals[1].strip()) else ""


def defined_term(text: str, start: int, end: int) -> str:
    """The term, if a definition opens here."""
    end = min(end, start + 250)
    if match := _OPENING_DEFINITION.match(text, start, end):
        return readable(match[1] or match[2])
    match = DEFINITION.search(text, start, end)
    return readable(match[1]) if match and _BEFORE_TERM.fullmatch(text, start, match.start()) else ""


def listed_term(text: str, start: int, end: int) -> str:
    """Among definitions, "Territory: France" is one."""
    match = _LISTED_TERM.match(text, start, end)
    return readable(match[1]) if match and is_title(readable(match[1]), True) else ""


def attachment(text: str, start: int, end: int) -> tuple[str, str, bool] | None:
    """The name and the title of a schedule or an exhibit that starts here, and whether they are all that there is."""
    if ordinal := _ORDINAL_SCHEDULE.fullmatch(text, start, end):
        return f"Schedule {WORD_VALUES[ordinal[1].lower()]}", "", True
    if not (match := ATTACHMENT.match(text, start, end)):
        return None
    rest_of_line = text[match.end("label") : min(end, match.end() + 200)].partition("\n")[0].strip(' "”.:–—-|')
    if rest_of_line and not (is_title(rest_of_line, True) or rest_of_line.startswith(("to ", "("))):
        return None
    title = whole_title(text, match.end(), end, True)
    return f"{match['kind'].title()} {match['label']}", title, bool(title) or match.end() == end


def starts_part(text: str, start: int, end: int) -> bool:
    """Whether numbers may count from 1 again after this paragraph."""
    return any(pattern.match(text, start, end) for pattern in (SIGNING, SIGNATURE_LINE, AGREEING))
