"""A land surveyors' practice: numbered jobs in a paged list, staff known by initials, and a field diary.

This office is model-written. The people and firms are made up.
"""

from datetime import date
from typing import Literal, get_args

Stage = Literal["quoted", "instructed", "drafting", "issued", "on_hold"]
Survey = Literal["boundary", "topographic", "setting_out"]

STAFF = {"RT": "Rhian Tudor", "OA": "Obi Adeyemi", "CM": "Callum Muir", "CF": "Carys Fenn"}
JOB_FIELDS = ("job_no", "client", "site", "survey", "stage", "fee")
JOBS = [
    (2611, "Brackwell Homes", "Quarry Field, Elmstow", "topographic", "issued", 2850.0),
    (2612, "Judith Amory", "Pound Cottage, Nether Coll", "boundary", "drafting", 780.0),
    (2614, "Tarn Valley Farms", "Long Meadow, Askby", "boundary", "instructed", 1460.0),
    (2615, "Brackwell Homes", "Old Dairy, Askby", "setting_out", "instructed", 1920.0),
    (2617, "Ferris Architects", "Methodist Chapel, Elmstow", "topographic", "drafting", 1340.0),
    (2618, "Dev Malhotra", "9 Weir Lane, Collbridge", "boundary", "quoted", 640.0),
    (2620, "Ferris Architects", "Corn Exchange, Collbridge", "topographic", "quoted", 2260.0),
    (2621, "Tarn Valley Farms", "High Barn, Askby", "topographic", "instructed", 1180.0),
    (2623, "Brackwell Homes", "Station Yard, Collbridge", "topographic", "quoted", 3475.0),
    (2624, "Askby Parish Council", "Recreation Ground, Askby", "boundary", "instructed", 890.0),
]
VISITS = [
    (401, 2617, "2026-05-06", "CM"),
    (402, 2615, "2026-05-12", "RT"),
    (403, 2614, "2026-05-13", "CM"),
    (404, 2624, "2026-05-14", "CF"),
    (405, 2621, "2026-05-15", "CM"),
    (406, 2615, "2026-05-19", "CM"),
]
TODAY = "Today is Monday 11 May 2026."
CHANGING = ["open_job", "set_stage", "set_fee", "book_visit", "reassign_visit"]


def task(say, *changes, **rest):
    return {"kind": "act", "say": [say], "changes": list(changes), **rest}


def build(folder):
    return [
        task("chapel drawings have gone out to Ferris, mark it issued pls", ["set_stage", 2617, "issued"]),
        task(
            "Callum's off the rest of this week w/ his knee, back monday. give this weeks visits of his to Obi",
            ["reassign_visit", 403, "OA"],
            ["reassign_visit", 405, "OA"],
            instructions=TODAY,
        ),
        task(
            "new one - Helen Strachan, fence row with next door, wants a boundary survey at Yew Tree House. "
            "quoted her 725, can you put it on the system",
            ["open_job", "helen strachan", "boundary", 725.0],
        ),
        task("agreed to knock 8% off the Station Yard quote, update the fee", ["set_fee", 2623, 3197.0]),
        task(
            "Long Meadow needs an extra visit this thurs. book Rhian if she has nothing on that day, otherwise Obi",
            ["book_visit", 2614, "2026-05-14", "RT"],
            instructions=TODAY,
        ),
        task("whats the total fee on everything thats still only quoted?", answer=6375),
        task("Put Mrs Amory's job on hold, but only if we havent started drafting it"),
        task(
            "Tarn Valley not paying again. all their jobs on hold please, leave the diary as is for now",
            ["set_stage", 2614, "on_hold"],
            ["set_stage", 2621, "on_hold"],
        ),
    ]


def system():
    """Returns the office's functions, and the list of the changes that they make."""
    jobs = {row[0]: dict(zip(JOB_FIELDS, row, strict=True)) for row in JOBS}
    visits = {row[0]: dict(zip(("visit_id", "job_no", "day", "surveyor"), row, strict=True)) for row in VISITS}
    changes = []

    def known(value, choices, label):
        if value not in choices:
            raise ValueError(f"No such {label}: {value}")
        return value

    def search_jobs(text: str = "", stage: Stage | None = None, page: int = 1) -> dict:
        """Search the job register by client or site. Six jobs a page."""
        if page < 1:
            raise ValueError("Pages start at 1")
        if stage:
            known(stage, get_args(Stage), "stage")
        found = [
            dict(job)
            for job in jobs.values()
            if (not stage or job["stage"] == stage)
            and all(word in f"{job['client']} {job['site']}".lower() for word in text.lower().split())
        ]
        return {"jobs": found[(page - 1) * 6 : page * 6], "page": page, "pages": max(1, (len(found) + 5) // 6)}

    def list_staff() -> dict:
        """Surveyors' names by their initials."""
        return dict(STAFF)

    def field_diary(first_day: str, last_day: str) -> list[dict]:
        """Site visits between two days (YYYY-MM-DD), both included."""
        first, last = date.fromisoformat(first_day), date.fromisoformat(last_day)
        return [dict(visit) for visit in visits.values() if first <= date.fromisoformat(visit["day"]) <= last]

    def open_job(client: str, site: str, survey: Survey, fee: float) -> dict:
        """Add a job to the register. It starts as quoted."""
        row = (max(jobs) + 1, client, site, known(survey, get_args(Survey), "survey"), "quoted", float(fee))
        jobs[row[0]] = dict(zip(JOB_FIELDS, row, strict=True))
        changes.append(["open_job", client.strip().lower(), survey, float(fee)])
        return dict(jobs[row[0]])

    def set_stage(job_no: int, stage: Stage) -> dict:
        """Move a job to another stage."""
        job = jobs[known(int(job_no), jobs, "job")]
        job["stage"] = known(stage, get_args(Stage), "stage")
        changes.append(["set_stage", job["job_no"], stage])
        return dict(job)

    def set_fee(job_no: int, fee: float) -> dict:
        """Replace a job's fee, in pounds before VAT."""
        job = jobs[known(int(job_no), jobs, "job")]
        job["fee"] = round(float(fee), 2)
        changes.append(["set_fee", job["job_no"], job["fee"]])
        return dict(job)

    def book_visit(job_no: int, day: str, surveyor: str) -> dict:
        """Put a site visit in the diary. day is YYYY-MM-DD; surveyor is initials."""
        number = max(visits) + 1
        booking = {
            "job_no": known(int(job_no), jobs, "job"),
            "day": date.fromisoformat(day).isoformat(),
            "surveyor": known(surveyor.upper(), STAFF, "initials"),
        }
        visits[number] = {"visit_id": number, **booking}
        changes.append(["book_visit", *booking.values()])
        return dict(visits[number])

    def reassign_visit(visit_id: int, surveyor: str) -> dict:
        """Give a booked visit to another surveyor (initials)."""
        visit = visits[known(int(visit_id), visits, "visit")]
        visit["surveyor"] = known(surveyor.upper(), STAFF, "initials")
        changes.append(["reassign_visit", visit["visit_id"], visit["surveyor"]])
        return dict(visit)

    return [search_jobs, list_staff, field_diary, open_job, set_stage, set_fee, book_visit, reassign_visit], changes
