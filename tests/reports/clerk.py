"""A scripted model that does each small job of a report plainly, and two folders for it."""

import json
import re
from pathlib import Path

from planact import Agent
from planact.testing import ScriptedModel, call

FILLER = "\n\n".join(
    f"## Chapter {letter}\n" + "The hall was swept and the lamps were lit. " * 14 for letter in "ABCDEFGH"
)
FILES = {
    "printers/osk-press.md": "# Offer from Osk Press\n\nOur price is £410 a batch. The lead time is 12 days.",
    "printers/varn-print.txt": "Varn Print writes:\n\nThe price is £385 a batch. Our lead time is 20 days.",
    "printers/teal-works.md": "# Teal Works\n\nThe price is £450 a batch. Invoices are due in 30 days.",
    "printers/orders.csv": "month,printer,copies\n"
    + "".join(f"{m},{name},{m * n}\n" for m in (1, 2) for name, n in (("Osk Press", 5000), ("Varn", 70), ("Teal", 9))),
    "review.md": f"# Review\n\n{FILLER}\n\n## Print\nOsk Press had 3% misprints. Varn Print had 8% misprints.",
    "minutes/01.md": "# Board, May 2025\n\nTea was served.\n\n## Roof\nIt was decided to spend £9,100 on the roof.",
    "minutes/02.md": "# Board, June 2025\n\nIt was decided to close the yard on 4 July 2025. It rained.",
    "minutes/03.md": "# Board, July 2025\n\nIt was decided to hire a porter. Nothing else came up.",
    "annex/letter.txt": "The annex opening is on 2 March 2026. The manager is Ada Lund. The rent is £7,200 a year.",
    "annex/survey.md": f"# Survey\n\n{FILLER}\n\n## Drains\nOne risk is a wait of 9 weeks for the drains.",
}
CHINESE = {
    "供应商/青河纸业报价单.txt": "青河纸业报价单\n\n单价为每箱86元。交货期为7天。我们成立于1998年。",
    "供应商/白湖印务报价单.txt": "白湖印务报价单\n\n单价为每箱79元。交货期为15天。",
    "供应商/长岭文具报价单.txt": "长岭文具报价单\n\n单价为每箱92元。交货期为3天。",
    "年度回顾.md": "# 年度回顾\n\n青河纸业的准时率为97%。白湖印务的准时率为81%。长岭文具的准时率为90%。",
}
COMPARE = "Compare our printers on price, lead time and misprints, and recommend one."
SUM_UP = "Sum up all the minutes."
BRIEF = "Write a briefing on the annex: its opening, its manager, and any risk."
OUTLINES = {
    "printers": ("Choice of printer", "compare", "printers/", ["Price", "Lead time", "Misprints"]),
    "minutes": ("What the board decided", "each", "minutes/", ["Decided"]),
    "annex": ("The annex", "topics", "annex/", ["Opening", "Manager", "Risk"]),
    "供应商": ("供应商比选", "compare", "供应商/", ["单价", "交货期", "准时率"]),
}


def make(files, root="docs"):
    for name, text in files.items():
        (Path(root) / name).parent.mkdir(parents=True, exist_ok=True)
        (Path(root) / name).write_text(text, encoding="utf-8")


def reply(messages):
    asked = messages[-1].text
    if messages[-1].type == "tool":
        return "Osk Press printed 15000 copies [1]."
    if "step: The totals in" in asked or "这一步：" in asked:
        return call("sql", query="SELECT printer, sum(copies) FROM orders GROUP BY 1 ORDER BY 1")
    head, _, body = asked.partition("\n\n")
    fields = dict(re.findall(r"^(\w+)[:：] ?(.*)$", head, re.MULTILINE))
    if task := fields.get("Files" if "Task" in fields else "文件") and (fields.get("Task") or fields.get("任务")):
        other = ("Notes", "each", "meeting.md", ["Motion"])
        title, form, files, topics = next((v for k, v in OUTLINES.items() if k in task), other)
        words = 100 * ("100" in task)
        return json.dumps({"title": title, "form": form, "files": [files], "topics": topics, "words": words})
    if "File" in fields or "文件" in fields:
        return json.dumps({"name": re.search(r"[A-Z]\w+ (?:Press|Print|Works)|\w+(?=报价单)", body)[0]})
    if topics := fields.get("Topics") or fields.get("要点"):
        lines = re.findall(r"^(\d+)\. (.*)$", body, re.MULTILINE)
        return json.dumps({t: [int(n) for n, line in lines if t.lower() in line.lower()] for t in topics.split("; ")})
    if columns := fields.get("Columns") or fields.get("列"):
        return json.dumps({column: _value(column, body) for column in columns.split("; ")})
    notes = re.findall(r"^- (.*)$", asked, re.MULTILINE)
    if re.search("^(?:Task: |任务：)", body, re.MULTILINE):
        return notes[0]
    return " ".join(notes)


def _value(column, text):
    line = next((line for line in text.splitlines() if column.lower() in line.lower()), "")
    return next(iter(re.findall(r"£\d+ a batch|\d+ days|\d+%|每箱\d+元|\d+天", line)), "")


def clerk(instead=None, **settings):
    """`instead` maps a piece of a prompt to another reply, or to a list of them."""

    def script(messages):
        if messages[0].text.startswith("Sort the message"):
            return '{"kind": "report"}'
        for piece, other in (instead or {}).items():
            if piece in messages[-1].text and other != []:
                return other.pop(0) if isinstance(other, list) else other
        return reply(messages)

    model = ScriptedModel(script, chooses=True)
    return Agent(model, **{"docs": "docs"} | settings), model


def section(result, heading):
    return re.search(rf"^## {re.escape(heading)}.*\n\n((?:(?!^## ).*\n?)*)", result.answer, re.MULTILINE)[1].strip()


def headings(result):
    return re.findall(r"^## (.*?)(?: ?\[\d+\])?$", result.answer, re.MULTILINE)
