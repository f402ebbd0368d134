"""A marina's repair tickets and slip requests. Model-written; everything in it is invented."""

import runpy
from datetime import date, timedelta
from pathlib import Path

PAPER = runpy.run_path(str(Path(__file__).with_name("paper.py")))
# path, layout, number, boat, owner, completed, job, parts, labor
TICKETS = [
    (
        "yard/tickets/4417.pdf",
        "form",
        "RT-4417",
        "Sandpiper",
        "Dale Kuchar",
        date(2025, 4, 17),
        "Replace raw water pump",
        286.4,
        345.0,
    ),
    (
        "yard/tickets/closed/bottom job.pdf",
        "form",
        "RT-4423",
        "Halcyon",
        "Renee Tolliver",
        date(2025, 5, 6),
        "Sand and paint bottom",
        612.75,
        1035.0,
    ),
    (
        "Scans/doc00318.pdf",
        "slip",
        "RT-4430",
        "Knot Guilty",
        "Marv Espinoza",
        date(2025, 5, 13),
        "New bilge float switch",
        48.9,
        115.0,
    ),
    (
        "Scans/doc00322.pdf",
        "slip",
        "RT-4436",
        "Osprey",
        "June Hallquist",
        date(2025, 6, 3),
        "Rebuild carburetor",
        139.25,
        460.0,
    ),
    (
        "yard/tickets/rigging.docx",
        "report",
        "RT-4441",
        "Windlass Lass",
        "Terrence Boyle",
        date(2025, 5, 28),
        "replaced the forestay",
        874.1,
        402.5,
    ),
    (
        "office/misc/Copy of ticket.docx",
        "report",
        "RT-4448",
        "Blue Heron",
        "Anita Prazak",
        date(2025, 6, 16),
        "patched the gelcoat",
        67.3,
        287.5,
    ),
    (
        "yard/from tablet.txt",
        "tablet",
        "RT-4452",
        "Second Wind",
        "Curtis Yamada",
        date(2025, 6, 24),
        "Swap house batteries",
        958.6,
        172.5,
    ),
]
# path, writer, feet, arrival, letter
REQUESTS = [
    (
        "email/slip.eml",
        "Gwen Sorrell",
        34,
        date(2025, 7, 18),
        "Hi folks,|We leave Port Ansel on July 15 and should reach you July 18, 2025. Got a slip for our 34-foot "
        "sloop? She draws 5 feet.",
    ),
    (
        "email/Fwd visit.eml",
        "Hector Baptiste",
        42,
        date(2025, 8, 2),
        "Dockmaster,|Sold the old 28-footer you knew and bought a 42 ft trawler. Please hold a slip for her for 3 "
        "nights starting 8/2/2025.",
    ),
    (
        "office/guests/request.docx",
        "Lorraine Whitcomb",
        26,
        date(2025, 7, 25),
        "June 20, 2025|Dear Marina Office:|Our friend Dale Kuchar speaks well of you. I would like to reserve a guest"
        " slip from July 25, 2025. Our cruiser measures 26 feet, with a 9 foot beam.|Sincerely,",
    ),
    (
        "Scans/doc00325.pdf",
        "Amos Lindgren",
        38,
        date(2025, 8, 14),
        "To the Harbor Manager:|The regatta is on August 16, so my crew of 4 and I plan to tie up on August 14, 2025."
        " Could you find dock space for a ketch of 38 feet? We need 30 amp power.|Respectfully,",
    ),
    (
        "office/guests/web msg.txt",
        "Trina Delgado",
        21,
        date(2025, 7, 9),
        "hey, looking to book a slip for my center console, 21 ft. getting in 7/9/2025 around 6 pm, staying 2 nights."
        " thanks!",
    ),
]
# slip, tenant, rent, deposits
SLIPS = [
    ("A-03", "Vera Mulroney", 385.0, [385.0]),
    ("A-07", "Otis Grunwald", 412.5, []),
    ("A-12", "Faye Nakashima", 412.5, [200.0, 212.5]),
    ("B-02", "Lyle Pettibone", 540.0, [504.0]),
    ("B-05", "Carmen Ybarra", 577.5, [577.5]),
    ("B-09", "Wade Stroud", 540.0, []),
    ("B-14", "Irene Kaplow", 605.0, [605.0]),
    ("C-01", "Boyd Tremaine", 742.5, [400.0, 300.0]),
    ("C-06", "Nadia Fulbright", 770.0, [770.0]),
    ("C-08", "Russ Obermeyer", 825.0, [850.0]),
    ("D-04", "Celia Vance", 297.0, []),
    ("D-10", "Emmett Rasko", 330.0, [330.0]),
    ("D-11", "Joy Landry", 297.0, []),
]


def ticket(layout, number, boat, owner, day, job, parts, labor):
    opened = day - timedelta(5)
    parts, labor, total = (f"${value:,.2f}" for value in (parts, labor, parts + labor))
    if layout == "form":
        return [
            "# Tern Point Marina - Repair Ticket",
            "410 Cannery Road, Gull Haven, MI",
            [
                ("Ticket #", number, "Opened", f"{opened:%m/%d/%Y}"),
                ("Vessel", boat, "Completed", f"{day:%m/%d/%Y}"),
                ("Owner", owner, "Tech", "Gus"),
            ],
            f"Work performed: {job}",
            [("Parts", "Labor", "Total"), (parts, labor, total)],
        ]
    if layout == "slip":
        return [
            f"# SERVICE DEPT. REPAIR TICKET {number}",
            f"{owner}\nM/V {boat}",
            job,
            [("Materials", parts), ("Shop time", labor), ("BALANCE", total)],
            f"In {opened:%b} {opened.day}, 2025 / Finished {day:%b} {day.day}, 2025",
            "Tern Point Marina. Work is guaranteed for 90 days.",
        ]
    if layout == "report":
        return [
            "# Tern Point Marina Boatyard",
            f"Repair ticket {number} for {owner}",
            f"We {job} on the sailboat {boat} and finished on {day:%B %d, %Y}.",
            [("Charge", "Amount"), ("Parts and supplies", parts), ("Labor", labor), ("Owner pays", total)],
        ]
    return [
        "TERN POINT MOBILE REPAIR TICKET",
        [
            ("tkt", number),
            ("boat", boat),
            ("cust", owner),
            ("job", job),
            ("done", f"{day.month}/{day.day}/{day:%y}"),
            ("parts", parts),
            ("labor", labor),
            ("total", total),
        ],
    ]


def build(folder):
    write, write_rows, to = PAPER["write"], PAPER["write_rows"], "dock@ternpoint.example"
    for path, *fields in TICKETS:
        write(folder / path, ticket(*fields))
    for n, (path, name, _, _, letter) in enumerate(REQUESTS):
        write(
            folder / path,
            [*letter.split("|"), name],
            f"{name} <{name.split()[1].lower()}@lake.example>",
            to,
            "Coming your way",
            date(2025, 6, 17 + n),
        )
    write(
        folder / "yard/tickets/Petrel.pdf",
        [
            "# Tern Point Marina - Estimate",
            [("Estimate #", "ES-209", "Prepared", "06/11/2025"), ("Vessel", "Petrel", "Owner", "Sid Marchetti")],
            "Replace cutless bearing",
            [("Parts", "Labor", "Total"), ("$310.00", "$805.00", "$1,115.00")],
            "Owner declined. No repair ticket was opened.",
        ],
    )
    write(
        folder / "email/slips.eml",
        [
            "Hello,",
            "I'll be in Gull Haven on July 22, 2025 and could stop by to show you our 40 foot floating dock sections."
            " Would 10 minutes work?",
            "Brent Colfax, Sales, Everfloat Docks",
        ],
        "Brent Colfax <brent@everfloat.example>",
        to,
        "Your slips",
        date(2025, 6, 23),
    )
    write(
        folder / "office/rates 2025.docx",
        [
            "# Tern Point Marina rates",
            [
                ("Service", "Rate"),
                ("Haul-out", "$11.35 per foot"),
                ("Pressure wash", "$3.40 per foot"),
                ("Shrink wrap", "$19.80 per foot"),
                ("Pump-out", "$15.00"),
            ],
            "Tax is included.",
        ],
    )
    write(
        folder / "office/misc/staff notes.txt",
        [
            "Staff huddle 6/25/2025",
            "Mr. Abernathy wants Kittiwake (37 feet) hauled out and pressure washed. He changed his mind about shrink"
            " wrap, so skip it.",
            "Gus Halloran usually runs the lift, but Marisol Quintero will do it for this job.",
            "Ice machine is down again.",
        ],
    )
    write_rows(folder / "office/books/slip holders.xlsx", [["Slip", "Tenant", "June rent"], *(s[:3] for s in SLIPS)])
    moves = [(f"ACH DEPOSIT SLIP {slip}", f"{part:.2f}") for slip, _, _, parts in SLIPS for part in parts]
    moves += [("FUEL DOCK CARD SALES", "2318.44"), ("LAKESHORE POWER", "-871.06"), ("CHECK 2207", "-540.00")]
    write_rows(
        folder / "office/books/checking june.csv",
        [
            ["Posted", "Memo", "Amount"],
            *([f"06/{2 + n:02}/2025", *move] for n, move in enumerate(moves[::2] + moves[1::2])),
        ],
    )
    jobs = [
        (n, boat, owner.split()[1], day, round(parts + labor, 2))
        for _, _, n, boat, owner, day, _, parts, labor in TICKETS
    ]
    return [
        {
            "kind": "extract",
            "file": "repairs.xlsx",
            "rows": [list(job) for job in jobs],
            "say": ["Pull all the repair tickets into repairs.xlsx. ticket #, boat, owner, date completed, total"],
        },
        {
            "kind": "extract",
            "file": "arrivals.xlsx",
            "rows": [[name.split()[1], feet, day] for _, name, feet, day, _ in REQUESTS],
            "say": [
                "everybody who wrote in asking for a slip - need name, boat length in feet (just the number) and "
                "arrival date in arrivals.xlsx"
            ],
        },
        {
            "kind": "extract",
            "file": "heavy labor.csv",
            "rows": [[t[2], t[3], t[8]] for t in TICKETS if t[8] > 400],
            "say": [
                "which repair tickets had more than $400 of labor? ticket #, boat and labor charge to 'heavy "
                "labor.csv' thx"
            ],
        },
        {
            "kind": "gather",
            "answer": round(sum(job[4] for job in jobs), 2),
            "say": ["how much did we bill across all repair tickets, parts and labor together?"],
        },
        {
            "kind": "match",
            "file": "no rent.csv",
            "rows": [[slip, name.split()[1]] for slip, name, _, parts in SLIPS if not parts],
            "say": [
                "check slip holders against the june checking download, who hasn't sent any rent? slip and tenant in "
                "'no rent.csv'"
            ],
        },
        {
            "kind": "match",
            "file": "rent off.xlsx",
            "rows": [
                [name.split()[1], rent, sum(parts)] for _, name, rent, parts in SLIPS if parts and sum(parts) != rent
            ],
            "say": [
                "June rent is off. Compare slip holders w/ the checking deposits (add up split payments) and give me "
                "tenant, rent, total paid for whoever's short or over, 'rent off.xlsx'. skip the ones with no deposit"
            ],
        },
        {
            "kind": "parts",
            "file": "abernathy.docx",
            "holds": [f"{37 * (11.35 + 3.4):.2f}", "Quintero"],
            "say": [
                "Find what Abernathy wants done and how long his boat is, price it off our rates, and write him a "
                "short note in abernathy.docx with the total and who's running the lift for it (first and last name)"
            ],
        },
    ]
