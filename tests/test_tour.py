"""The commands of the guided tour run as they are written, and print what the page shows."""

import json
import shlex
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from jsonschema import Draft202012Validator
from markdown_it import MarkdownIt

TOUR = (Path(__file__).parents[1] / "docs/tour.md").read_text(encoding="utf-8")

# What the model knows, by some words of the question that it is asked. A form takes the fields that it has.
KNOWN = {
    "on Sunday?": {
        "kind": "question",
        "first": None,
        "find": "What does a plumber cost on Sunday?",
        "wants": "price",
        "states": "yes",
        "facts": "A plumber's visit costs 68 euros at the weekend.",
        "answer": "It costs 68 euros.",
    },
    "How many jobs": {
        "kind": "records",
        "wish": "Open jobs",
        "asks": "information",
        "action": "question",
        "english": "",
        "names": [],
        "days": [],
        "except": "",
        "take": "all",
        "sql": "SELECT count(*) FROM list_jobs WHERE status = 'open'",
        "wanted": "open",
    },
    "gutter is repaired": {
        "kind": "change",
        "value": "given",
        "wish": "The gutter is repaired, so close its job",
        "action": "set_status",
        "english": "",
        "names": ["gutter"],
        "days": [],
        "except": "",
        "take": "one",
        "changes": 1,
        "status": "done",
        "where": "work LIKE '%gutter%'",
    },
    "File: osk.txt": {
        "supplier": "Osk Press",
        "date": "2026-01-14",
        "total": 547.14,
    },
    "File: varn.txt": {
        "supplier": "Varn Print",
        "date": "2026-02-19",
        "total": 80.5,
    },
    '<document name="prices.txt">': {"answer": "No"},
    "Is this an invoice?": {"answer": "Yes"},
    '<document name="osk.txt">': {"supplier": "Osk Press", "answer": "2026-01-14"},
    '<document name="varn.txt">': {"supplier": "Varn Print", "answer": "2026-02-19"},
    "Documents: ": {"supplier": "Who sent it?", "date": "When was it sent?"},
    "supplier": {"supplier": "text"},
    "invoices": {"questions": ["Is this an invoice?"]},
}


def fill_in(request):
    asked, schema = request["messages"][-1]["content"], request.get("format")
    known = next(fields for words, fields in KNOWN.items() if words in asked)
    if not schema:
        return known["answer"]
    replies = ({name: known.get(name) for name in form["properties"]} for form in schema.get("anyOf", [schema]))
    reply = next(filter(Draft202012Validator(schema).is_valid, replies), None)
    assert reply, f"KNOWN does not fit this form: {schema}"
    return json.dumps(reply)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_tour(ollama, cli):
    ollama.facts["general.parameter_count"] = 3_000_000_000
    ollama.choices, ollama.replies = None, [fill_in] * 50
    statuses, printed = [], ""
    for block in (token for token in MarkdownIt().parse(TOUR) if token.type == "fence"):
        if block.info == "text":
            assert [line for line in block.content.splitlines() if line not in printed] == [], printed
        elif block.content.startswith("planact "):
            ran = cli(*shlex.split(block.content)[1:])
            printed = ran.out + ran.err
            statuses.append((ran.status, Path("jobs.json").exists() and "done" in Path("jobs.json").read_text()))
        else:
            subprocess.run(["sh", "-ec", block.content], check=True)

    assert statuses == [(0, False), (0, False), (4, False), (0, True), (0, True)], printed
    assert [job["status"] for job in json.loads(Path("jobs.json").read_text())] == ["done", "open"]
    header, *rows = openpyxl.load_workbook("invoices.xlsx").active.values
    assert len(rows) == 2
    for row in (header, *rows):
        cells = (cell.date() if isinstance(cell, datetime) else cell for cell in row[:4])
        assert f"| {' | '.join(map(str, cells))} |" in TOUR
