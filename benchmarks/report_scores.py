"""Scoring a report against the files that it was written from. worlds/reports/README.md gives the rules."""

import re
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from figures import Date, figures, stated

MARKER = re.compile(r"\[\^?(\d{1,3}(?: ?[,;\-–] ?\d{1,3})*)\]")
ADDRESS = re.compile(r"https?://[^\s)>\]]+|[\w./-]+\.(?:md|txt|csv|pdf|docx|xlsx|html)\b")
LIST_NUMBER = re.compile(r"^[\s>*_-]*(?:#+[\s*]*\d{1,2}(?:\.\d+)*\.?|#*[\s*]*\d{1,2}[.)])[*_]*\s")
SOURCE_ENTRY = re.compile(r"[\s*-]*\[\^?\d+\]:? ")
ABBREVIATION = re.compile(
    r"\b(?:Mrs?|Ms|Dr|St|No|approx|vs|e\.g|i\.e|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)\.(?= )"
)
# Markers that follow the full stop belong to the sentence before them.
SENTENCE = re.compile(rf".+?(?:[.!?][*_\"”)]*(?: ?{MARKER.pattern})*+(?=\s+[^a-z\s])|$)")
QUERIES = ("query_table", "sql")


def claims(report):
    """The report's sentences and table cells, without list numbers, addresses and any list of sources."""
    for line in report.splitlines():
        if SOURCE_ENTRY.match(line) and ADDRESS.search(line):
            continue
        line = ADDRESS.sub("", LIST_NUMBER.sub("", line)).strip()
        if line.count("|") > 1:
            # A cell without a marker of its own rests on those of its row.
            markers = "".join(match[0] for match in MARKER.finditer(line))
            yield from (cell.strip() if cited(cell) else f"{cell.strip()} {markers}" for cell in line.split("|"))
        else:
            line = ABBREVIATION.sub(lambda match: match[0][:-1], line)
            yield from (match[0].strip() for match in SENTENCE.finditer(line))


def cited(text):
    numbers = set()
    for marker in MARKER.findall(text):
        for first, last in re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", marker):
            numbers.update(range(int(first), int(last or first) + 1))
    return numbers


def holds(text, fact):
    """Does the text give this figure, date or name? A date may lack its year, but not have another."""
    if not (wanted := figures(fact)):
        return bool(re.search(rf"\b{re.escape(fact)}\b", text, re.IGNORECASE))
    [(_, [value])] = wanted
    if not isinstance(value, Date):
        return value in stated(text)
    return any(readings & {value, value._replace(year=None)} for _, readings in figures(text))


def evidence(source, calls, docs):
    """The figures that a source bears out, or None if there is no such source."""
    path = (docs / source.url).resolve()
    if not (path.is_file() and path.is_relative_to(docs)):
        sums = [call for call in calls if call.name == "calculator" and not call.error]
        sums = [call for call in sums if not source.url and call.output in source.quote]
        return rounded(stated(" ; ".join(f"{call.args} {call.output}" for call in sums))) if sums else None
    text = f"{path.stem} ; {path.read_text(encoding='utf-8')}"
    if path.suffix != ".csv":
        return stated(text)
    results = [call.output for call in calls if call.name in QUERIES and not call.error and path.name in call.output]
    return stated(text.replace(",", " ; ")) | rounded(stated(MARKER.sub("", " ; ".join(results))))


def rounded(values):
    numbers = [value for value in values if isinstance(value, Decimal)]
    steps = [Decimal(10) ** -places for places in range(3)]
    return values | {(number / step).to_integral_value(ROUND_HALF_UP) * step for number in numbers for step in steps}


def judge(result, facts, docs):
    """The facts found and missed, the figures borne out and not, and the invented sources."""
    docs = docs.resolve()
    sources = {source.n: evidence(source, result.calls, docs) for source in result.sources}
    verdicts = {"found": [], "missed": [], "borne_out": [], "not_borne_out": []}
    sentences = list(claims(result.answer))
    body = MARKER.sub("", "\n".join(sentences))
    for fact in facts:
        verdicts["found" if holds(body, fact["find"]) else "missed"].append(f"{fact['find']}: {fact['about']}")
    for sentence in sentences:
        known = set().union(*(sources.get(n) or () for n in cited(sentence)))
        for written, readings in figures(MARKER.sub("", sentence)):
            verdicts["borne_out" if readings & known else "not_borne_out"].append(f"{written}: {sentence}")
    names = {path.name for path in docs.rglob("*")}
    invented = [f"[{n}]" for n in sorted(cited(result.answer) | set(sources)) if sources.get(n) is None]
    invented += sorted({address for address in ADDRESS.findall(result.answer) if Path(address).name not in names})
    return {**verdicts, "invented": invented}
