"""An office that works in English.

The world and its tasks are model-written. Every person and firm is invented; numeric answers are computed.
"""

# ruff: noqa: E501

import csv
import io
import json
import random
import re
import unicodedata
from collections import Counter
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from office_files import steady, workbook

TITLES, UNKNOWN = ("mr", "mrs", "ms", "the"), "Not recognised: {!r}"
STANDING_HOURS, OLD_DISCOUNT, NEW_DISCOUNT, QUERY_DAYS = 72, 8, 12, 18
LOADER_BASE, LOADER_MILE, WASH, UPLIFT = 85, 3.4, 95, 4.5
TEDDER_WEEK, RAKE_WEEK, BALER_WEEK = 410, 465, 1380

MANUAL = f"""
# 1. Before you start
Thackray Farm Hire began with two muck spreaders and a telephone in Gordon's kitchen. We now send machines into three counties, and this handbook is what we have learned on the way, mostly by paying for it. It was last revised in October 2025. When Helen changes a rule she e-mails everybody, and her e-mail stands until the next revision. Rates are not printed here because they move every spring.
# 2. The yard
## 2.1 Hours
The gates open at seven and shut at six, and at noon on Saturdays. During silage and harvest somebody carries the duty phone until ten at night. The first person in walks the fence, checks the diesel tank padlock and plays the messages. The last person out takes the keys from every cab and parks the old loader across the gateway.
## 2.2 Visitors
Customers report to the counter and do not wander. Children stay in the pickup, and so do dogs. Nobody stands between a tractor and an implement while it is being hitched, however many years they have been doing it at home. The speed limit in the yard is 5 miles an hour.
# 3. Taking a booking
## 3.1 The right machine
Ask what the job is before asking what they want. Find out the acreage, the slope, the width of the narrowest gate and the horsepower of the tractor that will pull it. A machine that is too big comes back bent, and one that is too small comes back late. If you are unsure, put the caller through to the workshop.
## 3.2 Pencilled bookings
A booking without an order is held for 48 hours and then released. In May and June we do not pencil mowers or balers at all, since everybody wants them on the same dry Tuesday. A customer who cancels because of rain pays nothing provided the lorry has not left. Otherwise the haulage is due both ways.
## 3.3 New accounts
We need the holding number, two trade references and proof of hired-in plant insurance. Until the references are back the customer pays in advance and leaves a deposit of £750. The first credit limit is £3,000 and is reviewed after six months. Be wary of a stranger who wants a telehandler delivered to a lay-by or a field gate: that is how we lost one in 2019.
## 3.4 Discounts
Counter staff may allow up to {OLD_DISCOUNT}% off the list rate on their own authority. Anything more goes to a director. Haulage, fuel and damage are never discounted. Do not match a rival's price on the strength of what the customer says it is; ask to see it in writing.
# 4. Sending a machine out
## 4.1 Checks
Every machine is greased, run up and photographed from four corners before it leaves. Write the clock hours on the hire note. Look at the guards on the power take-off shaft, the lights, the tyres and the hydraulic hoses. A machine with a damaged guard does not go out, even to a neighbour and even for an hour. Lifting equipment travels with a copy of its current examination report.
## 4.2 Delivery
Our own lorry takes anything up to 7 tonnes. Heavier or wider loads go with the outside haulier, whose rates are in the Transport folder. Ring the farm half an hour ahead. The driver shows the controls to whoever will use the machine and gets a signature. If nobody is there he rings the office, and he never leaves the keys on a tyre.
# 5. During the hire
## 5.1 Hours and fuel
A week's hire of a tractor or handler covers 45 clock hours. Further hours are charged when it comes back. Machines go out full and should come back full. The hirer checks oil and coolant daily and greases as the plate shows. Punctures, broken glass, tines and blades are the hirer's expense, whereas ordinary wear is ours.
## 5.2 Breakdowns
Ask first whether anyone is hurt and whether the machine is blocking a road. Then get the warning code and a photograph. Many faults turn out to be a seat switch, a shear bolt or an isolator. In season we aim to have a fitter there within 4 hours, and if we cannot mend it within 24 we send a replacement. No hire is charged for a day lost through our fault. Every fault gets a workshop ticket, however small.
## 5.3 Accidents and theft
The hirer rings the police and then us. Tell a director at once so that the tracker can be woken. Do not admit fault or discuss who pays. A machine that has overturned must not be started again until our fitter has seen it, because oil in the cylinders will finish what the ditch began.
# 6. Coming back
## 6.1 Off-hire
Hire runs until the customer tells us it has finished. Give them an off-hire number so that there is no argument afterwards. We collect within 3 working days, and the machine stays at their risk until we do. Read the clock, dip the tank and take the same four photographs as on the way out.
## 6.2 Biosecurity
Everything is pressure-washed on the concrete pad, never on the gravel. Equipment returning from a holding under bovine tuberculosis restrictions is disinfected and then stands in the isolation bay for {STANDING_HOURS} hours before it may be released to another customer. Potato and beet equipment must be free of soil and dry, which generally takes 36 hours. Record the disinfectant and its strength in the green book.
## 6.3 Damage
The foreman compares the two sets of photographs on the day of return. Written notice of any damage that we mean to recharge must go to the hirer no later than {QUERY_DAYS} calendar days after the date the machine came back to the yard. Miss that and we bear the cost. The hirer then has 7 days to come and look before we repair it. Keep broken parts, labelled, until the bill is paid.
# 7. Money
Invoices go out on Fridays and are due in 30 days. Farmers are often paid once or twice a year, so a telephone call does more than a red letter. Ring at 10 days overdue, write at 25, and pass the account to Helen at 45. An account on stop may finish the hires it has but may not start another. We do not take lambs, straw or firewood in settlement, although all have been offered.
Never change a supplier's bank details on the strength of an e-mail. Ring the number we already hold and have a second person initial the change. Long-term hire rates are reviewed each spring by a percentage that the directors agree at a yard meeting.
# 8. Workshop and staff
Tractors are serviced every 500 hours and handlers every 250. Nobody works under a raised body without props, or alone in the pit. Waste oil goes in the bunded tank and the transfer notes are kept for three years. Boots and overalls are provided, with £70 a year towards a coat. Holidays between mid May and mid September need a director's say-so, and the answer is usually no.
# 9. Notes on particular machines
## 9.1 Tractors
Ask whether the customer needs front linkage, a loader or row-crop wheels, because changing wheels takes two people most of a morning. Check that the pick-up hitch locks and that the trailer brake coupling suits what they own. Guidance screens are signed for separately and come out of the cab at night. Whoever will drive on the road must hold the right licence, and it is the hirer's job to see that they do. Tell them which tank takes the exhaust fluid, and then tell them again.
## 9.2 Telehandlers
The load chart stays in the cab. Buckets, forks and bale grabs are listed one by one on the hire note, since they have a way of staying behind on farms. Nobody is to be lifted in a bucket or a potato box. Ask about overhead lines in the yard where it will work. A handler used in a poultry shed needs its radiator blown out daily, and one that has been in fertiliser is washed the same day it returns, before the rust begins.
## 9.3 Balers and grass kit
Net and twine are sold, not hired, and unopened rolls may be brought back within 28 days. Read the bale counter on the way out and on the way in. Each baler carries an extinguisher, and the driver should be shown where. Mowers leave with a full set of blades and ten spares. Rakes and tedders are folded and pinned before they go on the road. More of them are damaged by gateposts and electricity poles than by all the grass in the county.
## 9.4 Spreaders and tankers
Ask what is going through it. Stones, sleepers and baler twine in a muck heap will wreck the beaters, and that is damage and not wear. Tankers must come back empty with the valves open in frosty weather. Remind the hirer that keeping clear of watercourses and observing closed periods is their responsibility. Nobody ever climbs inside a tanker, for any reason, and nobody goes in after somebody who has.
## 9.5 Trailers and small plant
Check the brakes, the lights and the tailgate catches with the customer watching. Post drivers and log splitters go out with the printed instructions and a demonstration, even to those who say they know. Quad bikes are hired with a helmet or not at all. If a customer collects, look at the towing vehicle and the straps, and refuse politely if either is not up to it.
# 10. The seasons
## 10.1 Getting ready
All the grass kit goes through the workshop in February and the balers in March. Order wearing parts before the dealers run short. In April ring last year's customers and ask what they expect to need; they will not know, but they like to be asked. Keep one tractor back from the bookings as a spare for breakdowns, and do not let anybody talk you out of it.
## 10.2 When everybody rings at once
Keep a waiting list in order of calling and work down it honestly. Do not promise a machine that is still in somebody else's field. Where two neighbours want the same thing it may pass straight from one to the other, but only after a fitter has seen it and each has signed a note. Hirers may not lend our machines among themselves. Drivers who have done 13 hours go home, whatever the forecast says.
## 10.3 Laying up
In November, oil the bright parts, slacken the belts and bring the control boxes indoors. Put bait down in the baler shed, as mice are fond of wiring. Batteries go on the charging rack. Test the antifreeze in everything that has an engine and write the result on a label on the steering wheel.
# 11. Buying and selling
Tractors are generally sold at 4,000 hours and handlers at five years. Only a director may agree a price. A customer who has a machine on long-term hire is offered it first. Before anything leaves for good, take out the tracker, peel off our name and tell the broker. Describe faults truthfully in the advertisement; the buyer is probably a customer too. New machines are given a fleet number and photographed with their serial plate before their first job.
# 12. Complaints and records
Listen to the end before you answer. Somebody who has watched rain fall on forty acres of hay is entitled to be cross. Write down what happened, acknowledge it within 2 working days and pass it to Helen, who replies within 10. Do not offer a credit on the spot. Hire notes and photographs are kept for six years. Tracker records are looked at only for theft, servicing or a dispute about hours, and we never tell one farmer what another is doing or paying.
"""
INSURANCE = [
    [
        "Wolds Agricultural Assurance: hire fleet policy",
        "Summary for Thackray Farm Hire Ltd, policy WA/77120, from 1 March 2026 to 28 February 2027. The full wording is held by the broker.",
        "Machines are covered at market value in the yard and in transit, and at replacement cost when under a year old. Public liability is included up to £10,000,000.",
    ],
    [
        "Excesses",
        "Accidental damage £600. Fire £900, or £2,000 for balers. Theft £1,250 where a working tracker was fitted and £3,500 otherwise. Cab glass £150.",
        "We do not pay for tyres, frost damage, wrong fuel, or damage from stones taken in by a harvesting machine.",
    ],
    [
        "Claims",
        "Ring 0113 496 0721 within 14 days. We need the serial number, the hire note and, for theft, the crime number. Do not begin repairs above £2,500 until our engineer has called.",
    ],
]
HAULAGE = [
    [
        "Orrell Heavy Haulage: rates 2026",
        "All prices are before VAT, for one move in one direction.",
        "Beavertail, up to 14 tonnes: £60 a move plus £2.60 a loaded mile.",
        f"Low-loader, up to 30 tonnes: £{LOADER_BASE} a move plus £{LOADER_MILE:.2f} a loaded mile.",
        "Escort van, when needed: £140. Empty running is not charged.",
    ],
    [
        "Conditions",
        "Book by three o'clock on the day before. The first half hour on site is free and waiting is then £48 an hour. Our drivers will not leave a hard road in wet weather. Invoices are payable in 30 days.",
    ],
]
TEXTS = {
    "Rates/hire rates 2026.md": f"# Hire rates from 1 March 2026\n\nBefore VAT.\n\n| Machine | Day | Week |\n|---|---|---|\n| Tractor 150 hp | £210 | £840 |\n| Telehandler | £155 | £590 |\n| Round baler | £345 | £{BALER_WEEK} |\n| Tedder | £110 | £{TEDDER_WEEK} |\n| Twin rotor rake | £125 | £{RAKE_WEEK} |\n| Muck spreader | £135 | £520 |\n| Post driver | £75 | £280 |\n",
    "Rates/old/hire rates 2025.md": "# Hire rates 2025 (ended 28 February 2026)\n\nWeekly: tractor £795, telehandler £560, round baler £1,290, tedder £385, rake £440, spreader £495. Washing off £80.\n",
    "Rates/extras (current).txt": f"EXTRAS from March 2026. Put these on the customer's account as they stand; the system adds VAT.\n\nWashing off a machine returned dirty .... £{WASH}\nLost ignition key .... £28\nMissing top link .... £64\nWasted delivery .... £120\n",
    "Rates/Gordon ideas NOT AGREED.txt": "Just thinking aloud for 2027. Washing off should be £130, it takes the lad all morning. Grass kit as a bundle for £800 a week? Long-term rates up 7%?\n",
    "Workshop/suppliers v4.md": "# Who we use\n\n| Firm | For | Contact | Phone |\n|---|---|---|---|\n| Treadwell Agri | tyres, punctures | Bryn Powell | 07700 900314 |\n| Flexline | hydraulic hoses | Sunita Rao | 07700 900587 |\n| Clearcab | cab glass | Noel Garvey | 07700 900226 |\n| Marlby Inspection | engineering surveys | Oonagh Tierney | 07700 900741 |\n| Castle Testing | engineering surveys | Rhys Dacre | 07700 900168 |\n| Fenwick Fuels | diesel, oils | Pam Ashdown | 07700 900853 |\n",
    "Meetings/yard mtg 17 Feb 26.md": f"# Yard meeting, 17 February 2026\n\nHelen, Gordon, Kit, Asha.\n\nLong-term hires. Gordon wanted 6%, but after a wet year the 2026 increase was fixed at {UPLIFT}%. No rounding.\n\nThe yearly lifting examinations on the telehandlers go to Marlby from now on. Castle were cheaper but missed two appointments.\n\nThe wash pad drain is blocked again. Kit to see to it.\n",
    "Meetings/yard mtg 14 Apr 26.md": "# Yard meeting, 14 April 2026\n\nThe Skelby depot will close at the end of September when its lease runs out, and the machines will come to the main yard. Norcliffe stays open and gets a new fence. Nobody loses a job.\n\nAsha asked again that hires are ended on the system on the day.\n",
    "Meetings/2025/feb.txt": "Yard meeting 18 February 2025. Long-term hires go up 3% this year. Castle Testing keep the lifting examinations for another twelve months. New kettle approved.\n",
    "Accounts/exports/key to columns.txt": "hires_2025 (2).csv has one line for each hire booked in 2025.\n dep = depot: D1 main yard, D2 Norcliffe, D3 Skelby\n cls = TR tractor, TH telehandler, BL baler, SP spreader, GR grass kit\n net = hire charge in pounds before VAT; haul = haulage, billed separately\n st: F = finished, X = cancelled, W = written off\n",
    "Office/extensions.txt": "Helen Thackray, director, 21\nGordon Thackray, director, 22\nAsha Nair, hire desk, 24\nKit Lowther, workshop foreman, 27\n",
    "Office/card machine!.txt": "If it will not connect, carry it to the window by the seed calendar. Spare rolls are in the second drawer.\n",
}
EMAILS = [
    (
        "mail/RE discounts.eml",
        "helen@thackrayhire.example",
        "all@thackrayhire.example",
        "Mon, 20 Apr 2026 07:40:00 +0100",
        "RE: discounts",
        f"Not that far, but from today the counter can give up to {NEW_DISCOUNT}% without ringing me or Dad. That replaces the handbook figure.\n\nHelen\n\n> We lost two hires last week while I waited for an answer. {OLD_DISCOUNT}% is not enough. Could it be 15%? Asha\n",
    ),
    (
        "mail/Re tracks.eml",
        "bryn@treadwell.example",
        "kit@thackrayhire.example",
        "Wed, 22 Apr 2026 16:05:00 +0100",
        "Re: ballast and tyres",
        "We do water ballasting, yes, but I would need the tyre sizes before I could price it. The trailer tyre is £215 fitted.\n\nBryn\n\n> Do you water ballast tractor tyres? And how much for one trailer tyre? Kit\n",
    ),
    (
        "mail/FW show.eml",
        "gordon@thackrayhire.example",
        "all@thackrayhire.example",
        "Fri, 01 May 2026 12:15:00 +0100",
        "FW: county show",
        "We have stand 46 again. I want the new baler there, clean, by the Friday night.\n\n> Exhibitors may set up from 2pm on 10 July.\n",
    ),
]
CUSTOMERS = [
    ("AC-210", "High Garth Farm", "Ruth Alderson", 0),
    ("AC-214", "Low Garth Farm", "Peter Coates", 1860),
    ("AC-221", "Birkdale Estates", "Fiona Strang", 742.5),
    ("AC-227", "Metcalfe Bros", "Will Metcalfe", 3120),
    ("AC-233", "Sallow Beck Dairy", "Jan Kowal", 0),
    ("AC-238", "Ings Contracting", "Dean Harker", 415.8),
    ("AC-242", "Rookery Farm", "Edith Blenkin", 0),
    ("AC-249", "Whinfell Growers", "Samir Haddad", 1294),
]
HIRES = [  # id, account, machine, start, due back, weekly rate, state
    (8804, "AC-210", "Telehandler", "2026-01-12", "2026-09-30", 540, "out"),
    (8809, "AC-233", "Tractor 150 hp", "2025-11-03", "2026-10-30", 760, "out"),
    (8813, "AC-214", "Muck spreader", "2026-03-02", "2026-03-16", 520, "returned"),
    (8818, "AC-227", "Tractor 150 hp", "2026-04-20", "2026-05-22", 840, "out"),
    (8822, "AC-214", "Post driver", "2026-04-27", "2026-05-15", 280, "out"),
    (8825, "AC-210", "Post driver", "2026-04-29", "2026-05-13", 280, "out"),
    (8831, "AC-221", "Flail topper", "2026-04-06", "2026-04-20", 310, "returned"),
    (8836, "AC-221", "Round baler", "2026-06-01", "2026-06-15", 1380, "reserved"),
    (8837, "AC-221", "Tedder", "2026-05-28", "2026-06-11", 410, "reserved"),
    (8840, "AC-221", "Telehandler", "2026-05-04", "2026-06-26", 590, "out"),
    (8844, "AC-249", "Irrigation reel", "2026-05-05", "2026-08-28", 450, "out"),
    (8848, "AC-238", "Twin rotor rake", "2026-05-25", "2026-06-08", 465, "reserved"),
    (8851, "AC-242", "Dump trailer", "2026-05-06", "2026-05-20", 240, "out"),
    (8855, "AC-227", "Slurry tanker", "2026-05-07", "2026-05-21", 610, "out"),
]
FITTERS = [("F1", "Kit Lowther"), ("F4", "Marta Zielinska"), ("F6", "Owen Teasdale"), ("F7", "Jamie Dunn")]
TICKETS = [
    (512, "Baler pick-up bearing", "2026-04-02", "done", "F6"),
    (515, "Quad bike brakes", "2026-04-07", "done", None),
    (519, "Spreader floor chain", "2026-04-21", "open", "F6"),
    (523, "Mower gearbox leak", "2026-04-28", "open", None),
    (524, "Tractor air con", "2026-04-14", "open", "F4"),
    (527, "Roller cracked ring", "2026-04-17", "open", None),
    (530, "Trailer lights", "2026-05-01", "open", "F6"),
    (533, "Handler boom sensor", "2026-05-05", "open", None),
    (536, "Drill metering unit", "2026-05-08", "open", "F6"),
]


def money(amount):
    return round(float(amount), 2)


def docx(title, text):
    from docx import Document

    document = Document()
    document.add_heading(title, 0)
    for line in text.strip().splitlines():
        if line.startswith("#"):
            marks, heading = line.split(" ", 1)
            document.add_heading(heading, len(marks))
        else:
            document.add_paragraph(line)
    return steady(document)


def pdf(pages):
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for title, *paragraphs in pages:
        story.append(Paragraph(escape(title), styles["Heading1"]))
        story += [*(Paragraph(escape(text), styles["BodyText"]) for text in paragraphs), PageBreak()]
    SimpleDocTemplate(out, invariant=1, title=pages[0][0]).build(story[:-1])
    return out.getvalue()


def table(rows, delimiter=","):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def save(folder, files):
    """Writes these files, the texts and the e-mails."""
    files = files | {name: text.encode() for name, text in TEXTS.items()}
    for name, sender, to, sent, subject, body in EMAILS:
        message = EmailMessage()
        message["From"], message["To"], message["Date"], message["Subject"] = sender, to, sent, subject
        message.set_content(body, cte="quoted-printable")
        files[name] = bytes(message)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def task(kind, *say, **outcome):
    if "number" in outcome:
        value = outcome["number"]
        forms = (
            [f"{value:.0f}", f"{value:,.0f}"] if value == int(value) else [str(value), f"{value:.2f}", f"{value:,.2f}"]
        )
        forms += [form.translate(str.maketrans(",.", marks)) for marks in (".,", " ,") for form in forms]
        outcome["answer"] = list(dict.fromkeys(forms))
    return {"kind": kind, "say": list(say), **outcome}


def matches(query, text):
    """Whether each word of the query starts a word of the text, whatever its case and accents."""

    def words(value):
        return re.findall(
            r"[a-z0-9]+", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", str(value).lower()))
        )

    return all(any(word.startswith(part) for word in words(text)) for part in words(query or "") if part not in TITLES)


def records(columns, rows):
    return {row[0]: dict(zip(columns.split(), row, strict=True)) for row in rows}


def one(known, key):
    for candidate in known:
        if str(candidate) == str(key):
            return candidate
    raise ValueError(UNKNOWN.format(key))


def among(value, *allowed):
    if value not in allowed:
        raise ValueError(f"{UNKNOWN.format(value)} ({', '.join(allowed)})")


def export():
    dice, rows = random.Random(613), []
    for n, day in enumerate(sorted(dice.randrange(365) for _ in range(1040))):
        rows.append(
            {
                "hire_no": 7600 + n,
                "dt_out": date(2025, 1, 1) + timedelta(day),
                "acct": f"AC-{dice.randrange(100, 250)}",
                "dep": dice.choices(["D1", "D2", "D3"], [6, 3, 2])[0],
                "cls": dice.choice(["TR", "TH", "BL", "SP", "GR"]),
                "net": money(90 + dice.expovariate(1 / 700)),
                "haul": dice.choice([0, 60, 90, 145]),
                "st": dice.choices("FXW", [30, 3, 1])[0],
            }
        )
    return rows


def build(folder):
    """Writes the files, and returns the tasks."""
    rows = export()
    save(
        folder,
        {
            "Office/Yard Handbook FINAL Oct25.docx": docx("Thackray Farm Hire: Yard Handbook", MANUAL),
            "Accounts/Wolds policy summary.pdf": pdf(INSURANCE),
            "Transport/Orrell rates_2026.pdf": pdf(HAULAGE),
            "Accounts/customer list USE THIS.xlsx": workbook(
                {
                    "Accounts": [
                        ["Credit accounts, May 2026"],
                        [],
                        ["Account", "Name", "Contact", "Phone"],
                        *[[*row[:3], f"07700 900{402 + 13 * n}"] for n, row in enumerate(CUSTOMERS)],
                    ]
                }
            ),
            "Accounts/exports/hires_2025 (2).csv": table(rows),
        },
    )
    due = date(2026, 5, 8) + timedelta(QUERY_DAYS)
    rate = {row[0]: row[5] for row in HIRES}
    return [
        task(
            "fact",
            "spreader's just come back from a farm that's shut down with TB. how many hours before we can send it to someone else",
            number=STANDING_HOURS,
        ),
        task(
            "fact",
            "Bloke at the counter is haggling. What's the biggest discount I can give him these days without asking a director?",
            number=NEW_DISCOUNT,
        ),
        task(
            "hops", "need the phone number for whoever does our lifting examinations now", answer=["900741", "900 741"]
        ),
        task(
            "working",
            "Orrell are taking the big tractor out on the low-loader, 37 miles, one way, no escort. what'll that be before vat",
            number=money(LOADER_BASE + 37 * LOADER_MILE),
        ),
        task(
            "working",
            "Topper came back into the yard on 8 May 2026 with the hood stoved in. Whats the last date we can write to the hirer if we want to bill them for it?",
            answer=[
                f"{due.day} May",
                f"{due.day}th May",
                f"{due.day}th of May",
                f"May {due.day}",
                due.isoformat(),
                f"{due.day}/05",
                f"{due.day}/5/",
            ],
        ),
        task(
            "table",
            "Helen wants the total hire charge on finished telehandler hires for 2025, before VAT and leaving out haulage",
            number=money(sum(row["net"] for row in rows if row["cls"] == "TH" and row["st"] == "F")),
        ),
        task(
            "both",
            "the depot we're shutting - how many hires did it book in 2025, cancelled ones and all?",
            number=Counter(row["dep"] for row in rows)["D3"],
        ),
        task("absent", "what do Treadwell charge to water ballast a tractor tyre", answer=ABSENT),
        task(
            "write",
            "Jamie's got the duty phone tonight. put the firm and number for our tyre people and our hose people in duty.txt",
            file="duty.txt",
            holds=["Treadwell", "900314", "Flexline", "900587"],
        ),
        task(
            "chat",
            "how much is a tedder for a week, ex VAT?",
            "he wants the rake with it for the same week. what's that altogether",
            number=TEDDER_WEEK + RAKE_WEEK,
        ),
        task(
            "act",
            "Low Garth have dropped the post driver back, it's in the yard",
            changes=[["hire_set_state", 8822, "returned"]],
        ),
        task(
            "act",
            "Edith Blenkin rang, had a long chat about her hip. Anyway she's keeping the trailer until 3 June 2026 so can you change it",
            changes=[["ChangeDueBack", 8851, "2026-06-03"]],
        ),
        task(
            "act",
            "Owen's broken his wrist. give all his open tickets to Marta",
            changes=[["ws_allocate", row[0], "F4"] for row in TICKETS if row[3:] == ("open", "F6")],
        ),
        task(
            "act",
            "birkdale have sold their grass standing so cancel everything they've got reserved. leave whats already out",
            changes=[
                ["hire_set_state", row[0], "cancelled"] for row in HIRES if row[1] == "AC-221" and row[6] == "reserved"
            ],
        ),
        task(
            "act",
            "knock 6% off the weekly rate on Whinfell's irrigator pls",
            changes=[["reprice", 8844, money(rate[8844] * 0.94)]],
        ),
        task(
            "act",
            "If Ings Contracting owe more than £1,000 put them on stop. If not just tell me what they owe.",
            changes=[],
            number=CUSTOMERS[5][3],
        ),
        task(
            "act",
            "Jamie's stood about doing nothing. Give him the oldest open workshop ticket that nobody's on",
            changes=[
                [
                    "ws_allocate",
                    min((row for row in TICKETS if row[3:] == ("open", None)), key=lambda row: row[2])[0],
                    "F7",
                ]
            ],
        ),
        task(
            "act",
            "how much are we owed altogether, all accounts?",
            changes=[],
            number=money(sum(row[3] for row in CUSTOMERS)),
        ),
        task(
            "mixed",
            "Peter Coates sent the spreader back caked in muck. stick the usual washing off charge on his account",
            changes=[["add_sundry", "AC-214", money(WASH)]],
        ),
        task(
            "mixed",
            "Sallow Beck's tractor is a long-term hire, put its weekly rate up by the increase we agreed for 2026",
            changes=[["reprice", 8809, money(rate[8809] * (1 + UPLIFT / 100))]],
        ),
    ]


ABSENT = [
    "not stated",
    "not given",
    "not listed",
    "not quoted",
    "no price",
    "no figure",
    "no quote",
    "not found",
    "not find",
    "n't find",
    "not say",
    "n't say",
    "not give",
    "n't give",
    "not contain",
    "not include",
    "not available",
    "no record",
    "no information",
    "not specif",
    "not provide",
]
CHANGING = ["hire_set_state", "ChangeDueBack", "reprice", "ws_allocate", "add_sundry", "credit_stop"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    accounts = records("acct name contact balance", CUSTOMERS)
    hires = records("hire_no acct machine start due_back weekly_rate state", HIRES)
    staff = records("code name", FITTERS)
    tickets = records("ticket fault opened status fitter", TICKETS)
    changes = []

    def cust_lookup(q: str = "") -> list[dict]:
        """Customer accounts. q is part of the farm's name or the contact's."""
        return [
            {key: row[key] for key in ("acct", "name", "contact")}
            for row in accounts.values()
            if matches(q, f"{row['acct']} {row['name']} {row['contact']}")
        ]

    def hire_list(acct: str | None = None, state: str | None = None) -> list[dict]:
        """Hire contracts.

        Args:
            acct: only this account code
            state: reserved, out, returned or cancelled
        """
        if acct:
            one(accounts, acct)
        if state:
            among(state, "reserved", "out", "returned", "cancelled")
        return [
            dict(row)
            for row in hires.values()
            if (not acct or row["acct"] == acct) and (not state or row["state"] == state)
        ]

    def AgedDebt() -> str:
        """Accounts with money owing (JSON)."""
        return json.dumps({"ccy": "GBP", "accounts": [row for row in accounts.values() if row["balance"] > 0]})

    def ws_tickets(only_open: bool = False) -> list[dict]:
        """workshop board"""
        return [dict(row) for row in tickets.values() if not only_open or row["status"] == "open"]

    def fitters() -> list[dict]:
        return [dict(row) for row in staff.values()]

    def hire_set_state(hire_no: int, state: Literal["reserved", "out", "returned", "cancelled"]) -> dict:
        """Move a hire to another state."""
        hire_no = one(hires, hire_no)
        among(state, "reserved", "out", "returned", "cancelled")
        hires[hire_no]["state"] = state
        changes.append(["hire_set_state", hire_no, state])
        return dict(hires[hire_no])

    def ChangeDueBack(HireNo: int, NewDate: str) -> str:
        """Extends or shortens a hire. NewDate is YYYY-MM-DD."""
        number, day = one(hires, HireNo), date.fromisoformat(str(NewDate)).isoformat()
        hires[number]["due_back"] = day
        changes.append(["ChangeDueBack", number, day])
        return "OK"

    def reprice(hire_no: int, weekly_rate: float) -> dict:
        """Store a new weekly rate, in pounds."""
        hire_no = one(hires, hire_no)
        hires[hire_no]["weekly_rate"] = money(weekly_rate)
        changes.append(["reprice", hire_no, money(weekly_rate)])
        return dict(hires[hire_no])

    def ws_allocate(ticket: int, fitter_code: str) -> str:
        """Puts a fitter on a workshop ticket in place of whoever had it."""
        ticket, fitter_code = one(tickets, ticket), one(staff, fitter_code)
        tickets[ticket]["fitter"] = fitter_code
        changes.append(["ws_allocate", ticket, fitter_code])
        return "allocated"

    def add_sundry(acct: str, amount: float, narrative: str = "") -> str:
        """One-off charge on an account, pounds before VAT."""
        acct = one(accounts, acct)
        accounts[acct]["balance"] = money(accounts[acct]["balance"] + money(amount))
        changes.append(["add_sundry", acct, money(amount)])
        return f"Added to {acct}"

    def credit_stop(acct: str) -> str:
        """No new hires for this account."""
        acct = one(accounts, acct)
        accounts[acct]["on_stop"] = True
        changes.append(["credit_stop", acct])
        return "on stop"

    return [
        cust_lookup,
        hire_list,
        AgedDebt,
        ws_tickets,
        fitters,
        hire_set_state,
        ChangeDueBack,
        reprice,
        ws_allocate,
        add_sundry,
        credit_stop,
    ], changes
