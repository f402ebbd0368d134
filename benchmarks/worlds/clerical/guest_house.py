"""Clerical tasks in a guest house, for benchmarks/clerical_tasks.py. Model-written; everything in it is invented."""

import docx
import openpyxl

FILES = {
    "desk/conf 1.txt": """Heron House
BOOKING CONFIRMATION HH-3041
Issued 2 May 2025
Guest: Maeve Tolland
Arriving 14 June 2025, leaving 17 June 2025 (3 nights)
Room 4 at £92.00 a night
Deposit £55.00. Total for the stay £276.00""",
    "desk/conf 2.docx": """Heron House, Quay Lane, Saltby
Dear Mr Ibrahim Osei,
Thank you for your call of 6 May 2025. We are glad to confirm room 2 for 5 nights from 3 July 2025.
Your stay comes to £410.00, and we ask for a deposit of £82.00. Please quote HH-3047 when you pay.
Wendy Marsh, manager""",
    "mail/re stay.eml": """From: Wendy Marsh <wendy@heron.example>
To: Lotte Brandvold <lotte@post.example>
Subject: Your booking HH-3052 is confirmed
Date: Mon, 12 May 2025 09:30:00 +0000

Dear Lotte,
You are booked in for 2 nights, arriving on 21 June 2025. It is £198.00 in all, with £40.00 as a deposit.
Wendy""",
    "old desktop/print.txt": """RESERVATION CONFIRMED
Ref | Name | Check-in | Nights | Deposit | Total
HH-3060 | Carlos Quintero | 28/07/2025 | 7 | 120.00 | 602.00
Heron House. Printed 19/05/2025""",
    "mail/august.eml": """From: Priya Nandakumar <priya@post.example>
To: wendy@heron.example
Subject: August?
Date: Tue, 13 May 2025 18:02:00 +0000

Hello, might you have a room for 4 nights around 9 August 2025, and do you take dogs? We have not decided yet.
Priya""",
    "petty cash/r1.txt": """SALTBY HARDWARE
15/05/2025 10:42
Bulbs 4 x 3.20  12.80
Door stop  4.15
TOTAL  16.95
CASH  20.00
CHANGE  3.05""",
    "petty cash/r2.txt": """Receipt no. 771
Dunlin Bakery, 20 May 2025
30 rolls at 0.45
Paid with thanks: £13.50""",
    "old desktop/flowers.txt": """Sea Pink Florist
Till receipt 23/05/2025
Tulips 18.00
Vase 12.00
Subtotal 30.00
Trade discount -3.00
Card payment 27.00""",
    "office/tariff.md": """# Tariff 2025

| Extra | Price |
|---|---|
| Packed lunch | £8.75 |
| Evening meal | £21.50 |
| Bicycle, per day | £14.00 |""",
    "office/handover.md": """# Handover, 26 May

- The Fellside Ramblers come on Friday. They have ordered 13 packed lunches, and no evening meal.
- The boiler man comes on Tuesday at 9.
- Wendy is away, so Declan Forsythe takes all payments from groups this week.""",
    "office/bank may.csv": """Date,Details,Paid in,Paid out
06/05/2025,M TOLLAND HH3041,55.00,
14/05/2025,LAUNDRY DD 3047112,,64.20
15/05/2025,BRANDVOLD DEPOSIT HH-3052,40.00,
21/05/2025,CARD TAKINGS,388.10,""",
    "office/fire course.csv": """Attendee,Date,Result
"FORSYTHE, Declan",2025-03-04,pass
"MARSH, Wendy",2025-03-04,pass
"NUNEZ, Ines",2025-04-15,pass
"BAPTISTE, Joel",2025-04-15,pass""",
}
STAFF = [
    ("Payroll no", "Name", "Job", "Hours"),
    (11, "Wendy Marsh", "manager", 40),
    (12, "Declan Forsythe", "reception", 32),
    (15, "Inés Núñez", "cook", 30),
    (16, "Harriet Oyelaran", "housekeeping", 20),
    (19, "Tom Wexley", "porter", 16),
]
TASKS = [
    {
        "kind": "extract",
        "say": ["can u do me a sheet of the confirmed bookings, guest, arrival date, nights, total. bookings.xlsx"],
        "file": "bookings.xlsx",
        "rows": [
            ["Tolland", "2025-06-14", 3, 276],
            ["Osei", "2025-07-03", 5, 410],
            ["Brandvold", "2025-06-21", 2, 198],
            ["Quintero", "2025-07-28", 7, 602],
        ],
    },
    {
        "kind": "extract",
        "say": ["which booking confirmations are for 5 nights or more? just ref and guest name in stays.csv"],
        "file": "stays.csv",
        "rows": [["HH-3047", "Osei"], ["HH-3060", "Quintero"]],
    },
    {
        "kind": "match",
        "say": ["inspector coming!! who on the staff list hasnt done the fire course, names in todo.xlsx"],
        "file": "todo.xlsx",
        "rows": [["Oyelaran"], ["Wexley"]],
    },
    {
        "kind": "match",
        "say": ["go thru the booking confirmations, which refs arent on the bank statement? ref + guest to chase.csv"],
        "file": "chase.csv",
        "rows": [["HH-3047", "Osei"], ["HH-3060", "Quintero"]],
    },
    {"kind": "gather", "say": ["how much did we spend altogether on the shop receipts"], "answer": 57.45},
    {
        "kind": "parts",
        "say": [
            "ramblers - check how many packed lunches they ordered and what we charge, work out the total and do them "
            "a note in ramblers.docx saying how much and who to pay (full name)"
        ],
        "file": "ramblers.docx",
        "holds": ["113.75", "Forsythe"],
    },
]


def build(folder):
    for name, text in FILES.items():
        (path := folder / name).parent.mkdir(exist_ok=True)
        if path.suffix == ".docx":
            document = docx.Document()
            for line in text.splitlines():
                document.add_paragraph(line)
            document.save(path)
        else:
            path.write_text(f"{text}\n", encoding="utf-8")
    book = openpyxl.Workbook()
    for row in STAFF:
        book.active.append(row)
    book.save(folder / "office/staff.xlsx")
    return TASKS
