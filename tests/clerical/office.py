"""A folder of bills, and a scripted model that copies their values plainly."""

import json
import math
import re
from pathlib import Path

import openpyxl

from planact.testing import ScriptedModel

NAME = re.compile(r'^(?:File: |<document name=")(?:.*/)?([^"\n]*)', re.MULTILINE)
COLUMNS = [{"name": "supplier", "type": "text"}, {"name": "date", "type": "date"}, {"name": "total", "type": "number"}]
JOB = {"save_as": "bills.xlsx", "documents": "invoices", "columns": COLUMNS, "folder": "./"}
FILES = {
    "a.txt": "INVOICE\nsupplier: Osk Press\ndate: 2025-01-14\ntotal: 547.14",
    "2025/b.txt": "INVOICE\nsupplier: Varn Print\ndate: 2025-02-19\ntotal: 80.5",
    "quote.txt": "QUOTE\nsupplier: Teal Works\ndate: 2025-03-01\ntotal: 3780",
}


def make(files, root="docs"):
    for name, content in files.items():
        (Path(root) / name).parent.mkdir(parents=True, exist_ok=True)
        (Path(root) / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def clerk(*first, instead=None, tables=None):
    """`first` are its replies until it is shown a file. `instead` maps a file's name to other values, or an error.

    `tables` has the table that it takes some words to mean.
    """
    first = list(first)

    def script(messages):
        asked = messages[-1].text
        if messages[0].text.startswith("For each kind of document"):
            return json.dumps({"questions": ["Is this an invoice?"], "title": None})
        if messages[0].text.startswith("Say what the message asks about") and "about" not in first[0]:
            return json.dumps({"about": "invoices", "every_document": "yes"})
        if messages[0].text.startswith("Give the kinds of document"):
            return json.dumps({"documents": asked.partition(" over ")[0]})
        if table := re.match(r"Table: (.*) \(.*\nWanted: (.*)", asked):
            return json.dumps({"same": "yes" if (tables or {}).get(table[2]) == table[1] else "no"})
        if not (file := re.search(NAME, asked)):
            return json.dumps(first.pop(0))
        if isinstance(other := (instead or {}).get(file[1], {}), Exception | str):
            return other
        if not (columns := re.search("Columns: (.*)", asked)):
            return "No." if "QUOTE" in asked else "Yes."
        stated = dict(re.findall(r"^(\w+): (.*)$", asked, re.MULTILINE))
        stated |= {name: float(stated[name]) for name in ("net", "tax", "total") if name in stated}
        names = [name.partition(" (")[0] for name in columns[1].split("; ")]
        return json.dumps({name: (stated | other).get(name) for name in names})

    return ScriptedModel(script, chooses=True)


def files_read(model):
    asked = "\n".join(prompt[-1].text for prompt in model.prompts)
    return re.findall(NAME, asked)


def sheet(path, name="Table"):
    return list(openpyxl.load_workbook(path)[name].values)


def replying(*parts):
    """A reply whose tokens are texts, or pairs of a text and its probability."""
    tokens = [(part, 1) if isinstance(part, str) else part for part in parts]
    logprobs = [{"token": token, "logprob": math.log(probability)} for token, probability in tokens]
    return {"content": "".join(token for token, _ in tokens), "logprobs": logprobs}
