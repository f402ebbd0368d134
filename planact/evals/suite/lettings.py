"""The property system of the built-in suite's lettings agency.

Its names and docstrings are uneven on purpose, as those of a real office are.
"""

import json
import re
from datetime import date
from pathlib import Path
from typing import Any, Literal

from planact.tools.adapt import tool

Row = dict[str, Any]

_RECORDS: dict[str, list[Row]] = json.loads(Path(__file__).with_name("records.json").read_bytes())
_HOMES = {home["property_id"]: home for home in _RECORDS["properties"]}
_LETS = {let["tenancyId"]: let for let in _RECORDS["tenancies"]}
_BALANCES = {row["tenancy"]: row["owed"] for row in _RECORDS["balances"]}
_FIRMS = {firm["id"]: firm for firm in _RECORDS["contractors"]}
_JOBS = {job["job_id"]: job for job in _RECORDS["jobs"]}
_VISITS = _RECORDS["inspections"]
_ABBREVIATIONS = {"rd": "road", "st": "street", "ave": "avenue", "ln": "lane", "ct": "court"}


@tool(changes=False)
def properties(search: str = "") -> list[Row]:
    """Managed properties. `search` matches part of the address or the landlord's name."""
    return [home for home in _HOMES.values() if all(_has_word(home, part) for part in _words(search))]


@tool(changes=False)
def getTenancies(tenantName: str | None = None) -> list[Row]:
    """Returns current tenancies, optionally only those whose tenant's name contains tenantName."""
    return [let for let in _LETS.values() if (tenantName or "").lower() in let["tenant"].lower()]


@tool(changes=False)
def list_jobs(status: str | None = None, property_id: str | None = None, contractor_id: str | None = None) -> list[Row]:
    """List maintenance jobs.

    Args:
        status: open, completed or cancelled
        property_id: only jobs at this property
        contractor_id: only jobs given to this contractor
    """
    if status:
        _check_among(status, "open", "completed", "cancelled")
    if property_id:
        _one(_HOMES, property_id, "property id")
    if contractor_id:
        _one(_FIRMS, contractor_id, "contractor id")
    wanted = {"status": status, "property_id": property_id, "contractor_id": contractor_id}
    return [job for job in _JOBS.values() if all(job[key] == value for key, value in wanted.items() if value)]


@tool(changes=False)
def contractors() -> list[Row]:
    return list(_FIRMS.values())


@tool(changes=False)
def arrearsReport() -> str:
    """Tenancies that owe money, as JSON."""
    rows = [{"tenancy": n, "name": _LETS[n]["tenant"], "owed": owed} for n, owed in _BALANCES.items() if owed > 0]
    return json.dumps({"currency": "GBP", "rows": rows})


@tool(changes=False)
def inspection_diary() -> list[Row]:
    """what's booked in"""
    return _VISITS


@tool(changes=True)
def set_job_status(job_id: int, status: Literal["open", "completed", "cancelled"]) -> Row:
    """Set the status of a maintenance job."""
    job = _one(_JOBS, job_id, "job id")
    job["status"] = status
    return job


@tool(changes=True)
def assignContractor(jobId: int, contractorId: str) -> str:
    """Puts a contractor on a job, replacing whoever had it."""
    _one(_JOBS, jobId, "job id")["contractor_id"] = _one(_FIRMS, contractorId, "contractor id")["id"]
    return "OK"


@tool(changes=True)
def raise_job(property_id: str, summary: str, trade: str, priority: str = "routine") -> Row:
    """New maintenance job. trade: plumbing/electrical/heating/building/general/locks. priority: routine/urgent/emergency."""  # noqa: E501
    _one(_HOMES, property_id, "property id")
    _check_among(trade.lower(), "plumbing", "electrical", "heating", "building", "general", "locks")
    _check_among(priority.lower(), "routine", "urgent", "emergency")
    job_id = max(_JOBS) + 1
    _JOBS[job_id] = {
        "job_id": job_id,
        "property_id": property_id,
        "summary": summary,
        "trade": trade.lower(),
        "priority": priority.lower(),
        "reported": "2026-03-12",
        "status": "open",
        "contractor_id": None,
        "estimate": None,
    }
    return _JOBS[job_id]


@tool(changes=True)
def update_rent(tenancy_id: int, monthly_rent: float) -> Row:
    """Store a new monthly rent (pounds) on a tenancy."""
    let = _one(_LETS, tenancy_id, "tenancy id")
    let["monthlyRent"] = round(monthly_rent, 2)
    return let


@tool(changes=True)
def post_charge(tenancy_id: int, amount: float, note: str = "") -> str:
    """One-off charge on the tenant's account, in pounds."""
    _one(_LETS, tenancy_id, "tenancy id")
    _BALANCES[tenancy_id] = round(_BALANCES[tenancy_id] + amount, 2)
    return f"Posted. Balance now {_BALANCES[tenancy_id]:.2f}"


@tool(changes=True)
def book_inspection(property_id: str, day: str, kind: Literal["routine", "check_in", "check_out"] = "routine") -> Row:
    """Add an inspection to the diary. day is YYYY-MM-DD."""
    _one(_HOMES, property_id, "property id")
    day = date.fromisoformat(day).isoformat()
    _VISITS.append({"id": _VISITS[-1]["id"] + 1, "property_id": property_id, "date": day, "kind": kind})
    return _VISITS[-1]


def _one(records: dict[Any, Row], key: object, what: str) -> Row:
    if key not in records:
        raise ValueError(f"Unknown {what}: {key!r}")
    return records[key]


def _check_among(value: str, *allowed: str) -> None:
    if value not in allowed:
        raise ValueError(f"{value!r} is not one of {', '.join(allowed)}")


def _words(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    return [_ABBREVIATIONS.get(word, word) for word in words if word not in ("mr", "mrs", "ms")]


def _has_word(home: Row, part: str) -> bool:
    words = _words(f"{home['property_id']} {home['address']} {home['landlord']}")
    return any(word == part or (not part.isdigit() and word.startswith(part)) for word in words)
