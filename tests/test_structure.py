import random
import re
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clauserank.documents.clauses import MAX_CHARACTERS, find_structure
from clauserank.documents.structure.context import MAX_CONTEXT
from clauserank.documents.structure.draft import CONTENTS, HEADING
from clauserank.ranking.contract import analyse
from tests.documents import invented_contract

PIECES = [
    "7. Term",
    "7.1 ",
    "(a) ",
    "(i)",
    "• ",
    "EXHIBIT A",
    "By: ",
    "Acme Inc. ",
    "shall not:",
    "; and",
    "a | 5",
    "- 4 -",
]
PIECES += [
    "The fee is due. ",
    "word " * 120,
    "x" * 1000,
    "“Fee” means ",
    "\n",
    "\n\n",
    " ",
    "\t",
    "\xa0",
    "\ufeff",
    "\f",
]
PIECES += ["termi-\nnate", "<PAGE>", "**Bold**", "12", "IN WITNESS WHEREOF", "Fees .... 3\n", "\x02", "WHEREAS"]


def clauses(text):
    contract = analyse("a", text)
    return [(contract.citation(at), contract.headings[at], contract.readable(at)) for at in range(len(contract))]


def context(text, words):
    contract = analyse("a", text)
    return contract.context(next(at for at in range(len(contract)) if words in contract.readable(at))).text


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_clauses_are_short_and_cover_the_body_once(text):
    omissions, plain, paragraphs, found = find_structure(text)
    assert all(first.end <= second.start for first, second in pairwise(found))
    assert all(0 < clause.end - clause.start <= MAX_CHARACTERS for clause in found)
    assert "".join("".join(plain[start:end].split()) for start, end, *_ in paragraphs) == "".join(plain.split())
    spans = [*omissions, *(item[:2] for item in found), *(p[:2] for p in paragraphs if p.kind in (HEADING, CONTENTS))]
    covered = {at for start, end in spans for at in range(start, end)}
    assert [at for at, character in enumerate(text) if character.isalnum() and at not in covered] == []
    contract = analyse("a", text)
    for index in range(len(contract)):
        whole, (start, end) = contract.context(index)
        assert re.sub(r"[\s|\x02]", "", whole[start:end]) == re.sub(r"[\s|\x02]", "", contract.readable(index))


def wrapped(text, gap):
    return gap.join("\n".join(textwrap.wrap(part, 72, break_on_hyphens=False)) for part in text.split("\n\n"))


def paged(text):
    lines = wrapped(text, "\n\n").split("\n")
    pages = ("\n".join(lines[first : first + 30]) for first in range(0, len(lines), 30))
    return "".join(f"Acme Confidential\n\n{page}\n\n{number:>36}\n<PAGE>\n\n" for number, page in enumerate(pages, 1))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "save",
    [
        str,
        paged,
        lambda text: text.replace("\n\n", "\n"),
        lambda text: wrapped(text, "\n"),
        lambda text: "\ufeff" + text,
    ],
    ids=["clean", "edgar", "a line a paragraph", "wrapped", "marked"],
)
def test_every_sentence_is_a_clause_under_its_number_however_the_text_is_laid_out(seed, save):
    text, expected = invented_contract(random.Random(seed))
    assert [(section, words) for section, _, words in clauses(save(text))] == expected


def test_a_clause_carries_its_heading():
    text = (
        "7. Limitation of Liability\n\n7.1 Neither Acme Inc. nor the U.S. Buyer is liable for any lost profits.\n\n"
        "- 4 -\n\n(a) Exceptions. Fraud is not limited.\n\n“Fees” means the sums due.\n\n"
        "## 8. Notices\n\nWrite to us.\n\nIf to LEE, to:\n\nLee Corp.\n\nInitials____\n\n"
        "9.\xa0Governing\xa0law\n\n30\n\n10. Ohio courts shall decide.\n\n11. Reserved\n\n12. Time is of the essence."
    )
    assert [(section, heading, words[:9]) for section, heading, words in clauses(text)] == [
        ("7.1", "Limitation of Liability", "7.1 Neith"),
        ("7.1(a)", "Limitation of Liability: Exceptions", "(a) Excep"),
        ("7.1(a)", "Definition of Fees", "“Fees” me"),
        ("8", "Notices", "Write to "),
        ("8", "Notices", "If to LEE"),
        ("9", "Governing law", "30"),
        ("10", "", "10. Ohio "),
        ("11", "Reserved", "11. Reser"),
        ("12", "", "12. Time "),
    ]


SAYS = "The Tenant shall pay the rent on the first day of each month."


@pytest.mark.parametrize(
    ("openings", "sections"),
    [
        ("1.|(a)|(i)|(A)|(ii)|(b)|2.", "1|1(a)|1(a)(i)|1(a)(i)(A)|1(a)(ii)|1(b)|2"),
        ("1. (g)|(h)|(i)|(j)", "1(g)|1(h)|1(i)|1(j)"),
        ("1. (h)|(i)|(ii)|(i)", "1(h)|1(h)(i)|1(h)(ii)|1(i)"),
        ("ARTICLE I\n\nSection 1.|Section 2.|ARTICLE II\n\nSection 1.", "I.1|I.2|II.1"),
        ("ARTICLE ONE\n\n1.01|1.02|ARTICLE TWO\n\n2.01", "1.01|1.02|2.01"),
        ("1.|2.|6.12 Quoted Covenant.|3.|4.", "1|2|2|3|4"),
        ("1.1|Section 7.4 of the Lease is amended.|2330 West Road.|1.2", "1.1|1.1|1.1|1.2"),
        ("PARTIES\n\n(1)|(2)|BACKGROUND\n\n(A)|TERMS\n\n1. Rent.", "(1)|(2)|Recital A|1"),
        ("SECTION 1. Rent.|1.|2.|3.|SECTION 2. Term.", "1|1(1)|1(2)|1(3)|2"),
        (
            "1. Rent\n\n1.1|2. Term.|Schedule 1\n\nPart 1 Fixed\n\n1.1|Part 2 Variable\n\n1.1",
            "1.1|2|Schedule 1, Part 1, 1.1|Schedule 1, Part 2, 1.1",
        ),
        ("A.|B.|1.|2.|C.|1.|D.", "A|B|B(1)|B(2)|C|C(1)|D"),
        ("1.|IN WITNESS WHEREOF.|Data Addendum\n\n1.|FIRST SCHEDULE\n\n1.", "1||Data Addendum, 1|Schedule 1, 1"),
        ("RECITALS\n\nA.|B.|NOW, THEREFORE, it is agreed.|1.", "Recital A|Recital B||1"),
        ("Exhibit 10.1\n\n1.|2.|IN WITNESS WHEREOF.|SCHEDULE 2\n\n|1.", "1|2||Schedule 2|Schedule 2, 1"),
    ],
)
def test_sections_are_cited_as_a_lawyer_would(openings, sections):
    found = clauses("\n\n".join(f"{opening} {SAYS}" for opening in openings.split("|")))
    assert [section for section, _, words in found if words.endswith(SAYS)] == sections.split("|")


def test_sections_are_found_in_text_that_has_lost_its_line_ends():
    text = f"1. Rent. {SAYS} See Section 2. {SAYS} 2. Deposit. (a) {SAYS} (b) {SAYS} 3. Term. {SAYS}"
    assert [section for section, *_ in clauses(text)] == ["1", "1", "2(a)", "2(b)", "3"]


TITLES = ["Rent", "Deposit", "Repairs", "Insurance", "Notices"]


@pytest.mark.parametrize("entry", ["{0}. {1} ........ {0}", "{0}.\t{1}\t{0}", "{0}. | {1} | {0}"])
def test_the_contents_are_no_clauses_but_a_price_list_is(entry):
    entries = "\n\n".join(entry.format(*item) for item in enumerate(TITLES, 1))
    body = "\n\n".join(f"{number}. {title}\n\n{SAYS}" for number, title in enumerate(TITLES, 1))
    assert clauses(f"TABLE OF CONTENTS\n\n{entries}\n\n{body}") == clauses(body)
    assert all(title in str(clauses(f"{SAYS}\n\n{entries}")) for title in TITLES)


def test_contents_that_have_lost_their_line_ends_are_cut_from_the_cover_and_the_preamble():
    numbered = list(enumerate([f"{title} of the {party}" for title in TITLES for party in ("Buyer", "Seller")], 1))
    entries = " ".join(f"Section {number}. {title} {2 * number}" for number, title in numbered)
    body = "\n\n".join(f"Section {number}. {title}. {SAYS}" for number, title in numbered)
    found = clauses(f"A lease by Acme, Inc. TABLE OF CONTENTS {entries} This lease is made today.\n\n{body}")
    assert [words for *_, words in found[:2]] == ["A lease by Acme, Inc.", "This lease is made today."]
    assert found[2:] == clauses(body)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Any claim by the Buyer under Del. Gen. Corp. Law Sec. 145 or Treas. Reg. 1.409A is excluded.", 1),
        ("Every notice under this agreement goes to Quorrel Hldgs. Group, care of Mr. A. Lee, Jr. Manager.", 1),
        ("The goods and their prices are those listed in Exhibit A. The Buyer pays for their carriage.", 2),
        ("This agreement is for the sole benefit of Quorrel, Inc. No other person may enforce it.", 2),
    ],
)
def test_an_abbreviation_does_not_end_a_sentence(text, count):
    assert len(clauses(text)) == count


def test_broken_words_are_joined_and_real_hyphens_stay():
    text = (
        "We may termi-\nnate a royalty-\nfree, non-\nexclusive, 30-\nday sub-\nlease or sub-lease, pre-\nand post-sale."
    )
    joined = "We may terminate a royalty-free, non-exclusive, 30-day sub-lease or sub-lease, pre- and post-sale."
    assert clauses(text) == [("", "", joined)]


def test_a_hyphen_between_two_words_stays_where_no_word_is_broken():
    assert clauses("The Tenant shall re-\nsign it.") == [("", "", "The Tenant shall re-sign it.")]


def test_a_value_under_a_heading_is_a_clause():
    form = "Order Form|Governing Law|State of New York|Initial Term|36 Months|1. Seat|Paris|2. Rent"
    found = " ".join(words for *_, words in clauses(form.replace("|", "\n\n") + f"\n\n{SAYS}"))
    assert all(value in found for value in ["State of New York", "36 Months", "Paris"])


def test_a_proviso_after_a_list_is_part_of_each_item():
    proviso = "Provided, however, that this ends on a sale."
    assert context(f"1. Beta shall not:\n\n(a) hire; or\n\n(b) compete.\n\n{proviso}", "hire").endswith(
        f"or\n{proviso}"
    )


LIST = """4. Covenants. The Borrower shall not:

4.1 Sales. Sell any asset, except:

(a) stock; and

(b) worn machines,

unless the Lender agrees.

4.2 Fees. Pay fees above these:

Year    Adviser     Auditor
2031    $5,000      $7,000
2032    $6,000      $8,000

5. Law. Ohio's law governs.
"""


def test_the_context_is_the_whole_clause():
    lead_ins = "4. Covenants. The Borrower shall not:\n4.1 Sales. Sell any asset, except:\n"
    assert context(LIST, "stock") == f"{lead_ins}(a) stock; and\nunless the Lender agrees."
    whole = f"{lead_ins}(a) stock; and\n(b) worn machines,\nunless the Lender agrees."
    assert context(LIST, "Sell any") == context(LIST, "unless") == whole
    table = "4.2 Fees. Pay fees above these:\nYear | Adviser | Auditor\n2031 | $5,000 | $7,000\n2032 | $6,000 | $8,000"
    assert context(LIST, "Pay fees").endswith(table)
    assert context(LIST, "Ohio") == "5. Law. Ohio's law governs."


def test_a_long_clause_is_cut_around_the_evidence_and_says_so():
    rows = "\n".join(f"| {year} | ${year * 10} |" for year in range(1000, 1400))
    table = f"The rent is as follows:\n\n| Year | Rent |\n|---|---|\n{rows}"
    assert context(table, "$13000").startswith("The rent is as follows:\n| Year | Rent |\n| 1300 | $13000 |")
    assert context(table, "The rent").endswith("|\n…")
    cut = context(f"{SAYS} " * 200 + "The Landlord keeps the goats in the garden. " + f"{SAYS} " * 200, "goats")
    assert cut.startswith(f"… {SAYS}")
    assert cut.endswith(f"{SAYS} …")
    assert len(cut) <= MAX_CONTEXT
