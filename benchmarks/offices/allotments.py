"""A council's allotments office: its plot register, two files and everyday tasks.

The world and its tasks are model-written, and all in it is invented.
"""

# ruff: noqa: E501
from datetime import date, timedelta
from pathlib import Path
from typing import Literal

from office_files import pdf, word

CHANGING = ["rec_payment", "addToBill", "let_plot", "mark_plot", "amend_tel", "diary_add"]
CHARGES = """Ellerby Borough Council: allotment charges 2026
Gate key: £7.50 with a new tenancy, or £13.50 to replace one that is lost.
Rotavating by the grounds team: £4.20 a rod, by the size of the plot in the register.
Strimming by the grounds team: £2.90 a rod. Taking rubbish away: £46 a trailer load.
All charges include VAT and go on the plot holder's bill."""
RULES = """# Notes for allotment officers
## Neglected plots
A plot that fails an inspection is inspected again 28 days after the failed inspection. If it fails twice, the holder has 45 days to clear it and leave.
## Sheds and hens
Allow 10 days for a decision on a shed. A holder may keep up to six hens, and no cockerel.
## The waiting list
Each site has its own list, in order of application. An offer lapses after 14 days."""
SITES = {"GL": "Gasworks Lane", "TM": "Tithe Meadow", "SB": "Sluice Bank"}
PEOPLE = """\
401|Doreen Ashby|07700 900114|0
402|Kwame Boateng|07700 900262|38.5
403|Colin Threlfall|07700 900371|77
404|Maureen Threlfall|07700 900408|24.25
405|Ioana Petrescu|07700 900533|0
406|Len Garrity|07700 900649|61.75
407|Farida Noor|07700 900725|0
408|Stuart Imrie|07700 900856|19
409|Bethan Pryce|07700 900907|0
410|Arjun Mistry|07700 900183|0
411|Carol Tunney|07700 900290|0
412|Wilf Haddow|07700 900316|0"""
PLOTS = """\
GL1|10|401|good|2026-04-14
GL2|5|402|good|2026-04-14
GL3|10|406|overgrown|2026-05-06
GL4|5||good|2026-04-14
GL5|8|403|good|2026-04-14
TM1|10|404|good|2026-03-24
TM2|7|405|good|2026-03-24
TM3|5|406|good|2026-03-24
TM4|10||overgrown|2026-03-24
TM5|6|408|overgrown|2026-04-29
SB1|5|407|good|2026-04-21
SB2|10|401|flooded|2026-04-21
SB3|4||good|2026-04-21
SB4|9|406|flooded|2026-04-21"""
WAITING = [(409, "SB", "2025-02-17"), (410, "GL", "2023-11-06"), (411, "SB", "2024-06-30"), (412, "SB", "2024-09-12")]


def rows(text):
    return [line.split("|") for line in text.splitlines()]


def system():
    """The office's functions, and the list in which they record what they change."""
    people = {n: {"person_no": int(n), "name": name, "tel": tel, "owes": float(o)} for n, name, tel, o in rows(PEOPLE)}
    plots = {
        ref: {"plot": ref, "rods": int(rods), "holder_no": int(n) if n else None, "state": state, "inspected": day}
        for ref, rods, n, state, day in rows(PLOTS)
    }
    waiting, changes = list(WAITING), []

    def get(records, key, what):
        if (found := records.get(str(key).replace(" ", "").upper())) is None:
            raise ValueError(f"No {what} {key!r} in the register")
        return found

    def site_codes() -> dict:
        return dict(SITES)

    def findPerson(name: str = "") -> list[dict]:
        """Plot holders and applicants, with what they owe in pounds. Part of a name will do; blank = everyone."""
        parts = [part for part in (name or "").lower().replace(".", " ").split() if part not in ("mr", "mrs", "ms")]
        return [dict(person) for person in people.values() if all(part in person["name"].lower() for part in parts)]

    def plot_reg(site_code: str = "", holder_no: int | None = None, page: int = 1) -> dict:
        """Plot register, 8 to a page. A plot with no holder_no is vacant. inspected = last inspection."""
        site = site_code and get({code: code for code in SITES}, site_code, "site code")
        holder = holder_no and get(people, holder_no, "person number")["person_no"]
        found = [dict(p) for p in plots.values() if p["plot"].startswith(site or "")]
        found, page = [p for p in found if not holder or p["holder_no"] == holder], max(int(page), 1)
        return {"page": page, "of_pages": max(-(-len(found) // 8), 1), "plots": found[page * 8 - 8 : page * 8]}

    def waitlist() -> list[dict]:
        """all sites, NOT in date order"""
        return [{"person_no": n, "site_code": site, "applied": day} for n, site, day in waiting]

    def post(name, person_no, pounds, sign):
        person, pounds = get(people, person_no, "person number"), round(float(pounds), 2)
        if pounds <= 0:
            raise ValueError("The amount must be more than 0")
        person["owes"] = round(person["owes"] + sign * pounds, 2)
        changes.append([name, person["person_no"], pounds])
        return dict(person)

    def rec_payment(person_no: int, pounds: float) -> dict:
        """Money received. Comes off what they owe."""
        return post("rec_payment", person_no, pounds, -1)

    def addToBill(person_no: int, pounds: float, what_for: str = "") -> dict:
        """Charge somebody for a key, grounds work etc."""
        return post("addToBill", person_no, pounds, 1)

    def let_plot(plot: str, person_no: int) -> dict:
        """Give a vacant plot to a person. Also takes them off the waiting list."""
        record, n = get(plots, plot, "plot"), get(people, person_no, "person number")["person_no"]
        if record["holder_no"]:
            raise ValueError(f"{record['plot']} is already let")
        record["holder_no"], waiting[:] = n, [entry for entry in waiting if entry[0] != n]
        changes.append(["let_plot", record["plot"], n])
        return dict(record)

    def mark_plot(plot: str, state: Literal["good", "overgrown", "flooded"]) -> dict:
        """Change the state shown against a plot."""
        record = get(plots, plot, "plot")
        if state not in ("good", "overgrown", "flooded"):
            raise ValueError("state is good, overgrown or flooded")
        record["state"] = state
        changes.append(["mark_plot", record["plot"], state])
        return dict(record)

    def amend_tel(person_no: int, tel: str) -> dict:
        """overwrites the old number"""
        person = get(people, person_no, "person number")
        person["tel"] = "".join(filter(str.isdigit, str(tel)))
        changes.append(["amend_tel", person["person_no"], person["tel"]])
        return dict(person)

    def diary_add(plot: str, day: str) -> str:
        """Book an inspection of one plot (day as YYYY-MM-DD)."""
        changes.append(["diary_add", get(plots, plot, "plot")["plot"], date.fromisoformat(str(day)).isoformat()])
        return f"Booked for {day}"

    changing = [rec_payment, addToBill, let_plot, mark_plot, amend_tel, diary_add]
    return [site_codes, findPerson, plot_reg, waitlist, *changing], changes


def build(folder):
    """Writes the files, and returns the tasks."""
    Path(folder, "charges 2026 (approved).pdf").write_bytes(pdf(CHARGES))
    Path(folder, "officer notes v3.docx").write_bytes(word(RULES))
    tasks = []

    def add(text, *changes, kind="act", **answer):
        today = "Today is Tuesday 12 May 2026."
        tasks.append({"kind": kind, "say": [text], "changes": list(changes), "instructions": today, **answer})

    add("stuart imrie has cleared his plot at last, looks fine now. update it pls", ["mark_plot", "TM5", "good"])
    add("Colin Threlfall just came to the desk and paid off everything he owes", ["rec_payment", 403, 77.0])
    text = "Farida Noor popped in with rhubarb for us, 2 carrier bags!! oh and she's got a new mobile, its 07700 900588 now"
    add(text, ["amend_tel", 407, "07700900588"])
    text = "water's gone down at sluice bank, put all the flooded plots there back to good"
    add(text, ["mark_plot", "SB2", "good"], ["mark_plot", "SB4", "good"])
    text = "more complaints re Len Garrity. book an inspection on each of his plots for this friday"
    add(text, *(["diary_add", plot, "2026-05-15"] for plot in ("GL3", "TM3", "SB4")))
    add("let the empty plot at Sluice Bank to whoevers been waiting longest for that site", ["let_plot", "SB3", 411])
    add("if kwame boateng owes over £50 put a £10 late fee on, if not just tell me what he owes", answer=38.5)
    add("finance chasing - how much are we owed altogether?", answer=sum(float(row[3]) for row in rows(PEOPLE)))
    vacant = sum(int(row[1]) for row in rows(PLOTS) if not row[2])
    add("cllr wants to know how many rods are standing vacant, all sites togther", answer=vacant)
    add("Doreen Ashbys plot at Tithe Meadow is overgrown, mark it")
    add("Arjun Mistry said yes to the vacant one at gasworks lane, put it in his name", ["let_plot", "GL4", 410])

    add(
        "maureen threlfall lost her gate key, gave her another. bill her for it", ["addToBill", 404, 13.5], kind="mixed"
    )
    text = "grounds team rotavated Ioana Petrescu's plot yesterday, can you put that on her bill"
    add(text, ["addToBill", 405, round(7 * 4.2, 2)], kind="mixed")
    text = "GL3 failed its last inspection (first time). book the re-inspection for the day the officer notes say"
    add(text, ["diary_add", "GL3", str(date(2026, 5, 6) + timedelta(28))], kind="mixed")
    return tasks
