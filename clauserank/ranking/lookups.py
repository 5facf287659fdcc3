"""Questions that the outline answers: those that cite a section, and those that ask what a defined term means."""

import re
from typing import NamedTuple

import numpy as np

from clauserank.documents.numerals import CARDINALS
from clauserank.documents.structure.citations import citation_key, lies_in
from clauserank.documents.structure.titles import DEFINES, DEFINITION
from clauserank.ranking.contract import Contract
from clauserank.ranking.terms import words

_NUMBER = r"(?:\d{1,3}|(?:[ivx]{1,6}|" + "|".join(CARDINALS) + r")\b)(?:\.\d{1,3})*[a-z]?(?: ?\(\w{1,5}\))*"
_SECTION = re.compile(
    rf"(?:\b(?:(?:sub-?)?(?:section|clause|paragraph)|article|sec\.?|cl\.|para\.?|art\.|s\.)\s*|§\s*)({_NUMBER})"
    rf"|(?<![\w$.,])((?=\d+[.(]\w){_NUMBER})(?![\w%])",
    re.IGNORECASE,
)
_ATTACHMENT = re.compile(
    r"\b((?:exhibit|schedule|annex(?:ure)?|appendix|attachment|addendum|rider|recital|part)"
    r" (?:[a-z]|[ivx]+|\d+)(?:[.-]\d+)*)\b",
    re.IGNORECASE,
)
# A question of only these and a citation asks for the section itself.
_ASKS_FOR_TEXT = frozenset(
    """a about agreement an are can cite contain contains content contents contract cover covers display do does
    explain find full give in is it lease me mean means of open please print provide provides quote read require
    requires s say says see show stand state states summarise summarize tell text the there this to under us what
    whats whole wording written you""".split()  # noqa: SIM905
)
_POINTS_INTO = re.compile(r"\b(?:in|under|per|according to|does) $", re.IGNORECASE)
# "Does section 5 survive?" is answered elsewhere.
_REFERS_TO = re.compile(r"surviv|amend|appl[yi]|breach|waive|code\b|\bact\b", re.IGNORECASE)
_TERM = r"(?:(?:an?|the) )?(?:(?:defined )?(?:term|word|phrase) (?=\S))?[\"“']?(?P<term>[^\"“”?]{2,60}?)[,.]?[\"”']?"
_WHERE = r"(?: (?:in|under|for(?: the)? purposes of) (?:this|the|our|my) \w+| here)?"
_ASKS_MEANING = [
    re.compile(rf"{pattern}{_WHERE}[?. ]*", re.IGNORECASE)
    for pattern in (
        rf"what (?:does|do) {_TERM} (?:mean|include|cover|refer to)",
        rf"(?:how|where) (?:is|are) {_TERM} defined",
        rf"how does (?:the|this) \w+ define {_TERM}",
        rf"(?:(?:what(?: is|['’]s) )?(?:the )?(?:definition|meaning) of|define|what is meant by) {_TERM}",
        rf"what (?:counts|qualifies|is defined) as {_TERM}",
        rf"what constitutes {_TERM}",
        rf"{_TERM} (?:definition|meaning|defined)",
    )
]
_ASKS_WHAT = re.compile(rf"(?:(?:what|who)(?: is| are|['’]s) |(?=[\"“])){_TERM}{_WHERE}[?. ]*", re.IGNORECASE)
_DEFINES = re.compile(r"(?:\s+or\s+[\"“][^\"”]{2,60}[\"”])?(?:,[^.,]{0,60},)?\s+(?:is|are|(?:shall\s+)?includes?)\s")
_POINTER = re.compile(r"[^.]{0,80}\b(?:ha(?:s|ve) the \w* ?meanings?|(?:is|as) defined)\b[^.:]{0,80}\b(?:in|under) ")


class Found(NamedTuple):
    # Best first; empty if the contract lacks the section.
    clauses: np.ndarray
    # The section, if the question asks for the whole of it.
    cited: str = ""
    # Whether these are the answer, and not only the place to look for it.
    is_answer: bool = True


def look_up(ask: str, contract: Contract) -> Found | None:
    return _section(ask, contract) or _definition(ask, contract)


def _section(ask: str, contract: Contract) -> Found | None:
    attachments = sorted(_ATTACHMENT.finditer(ask), key=lambda match: match[0].lower().startswith("part"))
    number = _SECTION.search(_ATTACHMENT.sub(lambda match: " " * len(match[0]), ask))
    if not (named := [match for match in (*attachments, number) if match]):
        return None
    is_answer = set(words(_SECTION.sub(" ", _ATTACHMENT.sub(" ", ask), 1))) <= _ASKS_FOR_TEXT
    # A bare 1.5 may be a rate.
    is_place = all(match[1] for match in named) and _POINTS_INTO.search(ask[: min(match.start() for match in named)])
    if not (is_answer or (is_place and not _REFERS_TO.search(ask))):
        return None
    wanted = citation_key(", ".join(match[1] or match[2] for match in named))
    if not wanted:
        return None
    sections = [contract.citation(index) for index in range(len(contract))]
    # An item that lies inside a paragraph is found by that paragraph.
    for dropped in range(min(len(wanted), 1 + (number[0].count("(") if number else 0))):
        if cited := _as_cited(wanted[: len(wanted) - dropped], contract):
            clauses = [index for index, section in enumerate(sections) if lies_in(section, cited)]
            holders = [at for at in clauses if not dropped or f"({wanted[-dropped]})" in contract.readable(at).lower()]
            if holders:
                return Found(np.array(holders), cited * (is_answer and not dropped), is_answer)
    # Another law's section, such as 409A, is asked about and not cited.
    is_cited = (
        any(sections) and re.search(r"\b(?:say|says|show|read|text)\b", ask, re.IGNORECASE) and len(wanted[0]) != 3
    )
    return Found(np.zeros(0, np.int64)) if is_answer and is_cited else None


def _as_cited(wanted: tuple[str, ...], contract: Contract) -> str:
    """As the contract spells it. If the body lacks it, an attachment's section of that number will do."""
    distinct = {paragraph.section: citation_key(paragraph.section) for paragraph in contract.paragraphs_in_full}
    for skipped, start in ((0, wanted), (0, (f"({wanted[0]}", *wanted[1:])), (2, wanted), (4, wanted)):
        for section, key in distinct.items():
            if key[skipped:][: len(wanted)] == start and 2 * section.count(", ") >= skipped:
                return section[: list(re.finditer(r"\w+(?:-\w+)*\)?", section))[skipped + len(wanted) - 1].end()]
    return ""


def _definition(ask: str, contract: Contract) -> Found | None:
    asked = next(filter(None, (pattern.fullmatch(ask) for pattern in _ASKS_MEANING)), None)
    if not (match := asked or _ASKS_WHAT.fullmatch(ask)) or not (spelled := words(match["term"])):
        return None
    spelled[-1] = re.sub(r"(?<=\w\w)(?:ies|y|s)$", "", spelled[-1])
    term = r"\W+".join(spelled) + r"(?:ies|y|e?s|\(s\))?"
    ranked = []
    for quoted in re.finditer(rf"[\"“]\s*{term}[,.]?\s*[\"”]", contract.blanked, re.IGNORECASE):
        before, after = contract.blanked[max(0, quoted.start() - 80) : quoted.start()], quoted.end()
        clause = int(np.searchsorted(contract.ends, quoted.start(), side="right"))
        if _POINTER.match(contract.blanked, after):
            ranked.append((2, clause))
        elif DEFINITION.match(contract.blanked, quoted.start()) or _DEFINES.match(contract.blanked, after):
            ranked.append((0, clause))
        elif before.rfind("(") > before.rfind(")") or contract.blanked.startswith(")", after):
            ranked.append((1, clause))
    headed = re.compile(DEFINES + term, re.IGNORECASE)
    firsts = (index for index in contract.section_starts.tolist() if headed.fullmatch(contract.headings[index]))
    ranked += [(0, index) for index in firsts if (2, index) not in ranked]
    # "What is the Term?" may ask for a value that a passing mention does not give.
    kept = [
        clause
        for rank, clause in sorted(ranked)
        if clause < len(contract) and (asked or rank == 0 or (rank == 1 and not match["term"].islower()))
    ]
    return Found(np.array(list(dict.fromkeys(kept)), np.int64)) if kept else None
