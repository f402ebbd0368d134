# ruff: noqa: E501
"""An office that works in English: its shared folder, its own functions, and 20 tasks.

The world and its tasks are model-written. Every person and firm is invented; answers are computed from the data.
"""

import csv
import io
import json
import random
import re
import zipfile
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from docx import Document
from openpyxl import Workbook
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer

TENDER_DAYS, NOTICE_DAYS, RIG_DAYS = 56, 45, 24
OLD_WIND, NEW_WIND = 23, 19
CRANE_ATTEND, CRANE_HOUR = 185, 93
WASH_METRE, FOULED_METRE, GATE_CARD = 6.5, 2.25, 17.5

HANDBOOK = f"""
# Tollmere Quay Marina and Boatyard: Staff Handbook
Fifth edition, October 2025. This replaces the blue ring binder, which should be thrown away if you find it.
# 1. Before you start
The yard has been in the Garrick family since it built fishing boats, and some of our habits are older than the pontoons. These pages set down the ones that matter. Read them during your first wet afternoon. When Rosalind changes a rule she sends it round by e-mail, and her message stands until the next edition catches up with it. You will find no prices here, since the tariff is reissued every April.
Most of our customers are here for pleasure and have driven a long way to get it. They will forgive a delay that they were told about. They will not forgive finding out for themselves on a Friday night with the children in the car.
# 2. The dock office
## 2.1 The daily round
The office opens at eight all year, and closes at seven in summer and half past four in winter. Before you unlock, print the forecast and the tide times and pin them in the case by the ramp. Then walk every pontoon with the berth plan. You are looking for chafed lines, fenders that have ridden up, cables trailing in the water and any boat sitting lower than she did yesterday. Write the walk in the day book even when there is nothing to report, because the insurers read the gaps as days on which nobody went.
At closing, cash up both tills, lock the fuel pump, put the handheld radios on charge and switch the telephone through to the night watchman. The shower block stays open. The workboat is left afloat with a full tank and her key in the safe.
## 2.2 Radio and telephone
We keep a listening watch on channel 80 while the office is open. Ask a calling vessel for her name, length and draught, then give the berth and say which side to rig the fenders. Never advise a skipper that there is enough water over the bar. Read out the gauge and let them decide. If you hear a distress call that nobody answers, write down the position and ring the coastguard.
Do not tell a caller whether a particular boat is in or out, or whether her owner is aboard. Offer to pass on a message. This applies equally to brokers, former spouses and people who say they are old friends.
## 2.3 Parcels and lost property
We sign for parcels as a favour, and return them to the sender if they have not been fetched in 21 days. We do not accept flares, batteries or anything that needs two people to lift it. Clothing and small articles found about the site go in the blue bin, and on to the lifeboat shop after 90 days. Wallets, telephones and spectacles go in the safe.
## 2.4 Boat keys and gate cards
Owners may leave a key with us. It is lent to a tradesman only if the owner has named that person in writing, and it must be back on its hook the same evening. Each annual contract comes with two gate cards. A lost card is replaced at the price on the sundries list. Do not prop the gate open for deliveries, however many trolleys are involved.
# 3. Berths
## 3.1 New berth holders
We need a signed contract, proof of ownership and an insurance certificate showing third party cover of at least £3,000,000. Measure the boat yourself on arrival. We charge on overall length, which takes in the bowsprit, the davits and the bathing platform, and it is seldom the number painted on the side. Do it with the owner holding the other end of the tape and there will be no argument later.
A contract gives the right to a berth and not to any particular one. We may move a boat for dredging, repairs or a regatta, and we tell the owner when we do. Nobody may sublet, and a berth does not pass to the buyer when a boat is sold.
## 3.2 The waiting list
Names are taken strictly in order within each band of length. An offer stays open for 10 days. Somebody who turns down two offers goes to the bottom. The list is confidential, but you may tell people their own place on it. Resist all invitations to guess how long it will take.
## 3.3 Visitors
Visitors lie on the hammerhead or in the berth of a holder who is away. They pay on arrival and leave by noon. Rafting is allowed up to three deep, with the heaviest boat inside and shore lines from each. After 28 nights in a row a visitor must either take a monthly contract or move on. Take a mobile number from every skipper, as a boat whose crew has gone to the pub cannot otherwise be shifted.
## 3.4 Ending a contract
A holder may terminate by letter or e-mail. The contract ends, and charges cease, {NOTICE_DAYS} calendar days after the date on which the notice reaches the office. Acknowledge it at once and state the final date. Any balance paid in advance is refunded within 14 days of the boat's departure. Notice from us to a holder is given only by a director.
## 3.5 Living aboard
We have planning consent for twelve residential boats and all twelve places are taken. Other owners may sleep aboard for up to 120 nights a year. If you notice post arriving, a window box, or a car that never moves, have a quiet word with the harbour manager and not with the owner.
# 4. The yard
## 4.1 Booking the hoist
The hoist can work for about three hours either side of high water, so look at the tide table before you offer a time. It is rated at 25 tonnes and takes a beam of 4.8 metres. Heavier boats need a hired crane, which must be ordered a week ahead. Ask the owner where the slings should go and whether there is a log impeller or a rope cutter to avoid. If they do not know, look for photographs from the last lift.
## 4.2 Weather
Lifting operations are suspended whenever the anemometer on the hoist shows a sustained reading above {OLD_WIND} knots. Mast work stops at 14 knots. Nothing is lifted in lightning, or when there is ice on the apron. The driver may refuse a lift in any conditions and does not have to give a reason. The office's part is to ring the owners who have been put back, starting with those who have furthest to travel.
## 4.3 Boats ashore
Only yard staff may set or move a prop, a chock or a cradle pad. Owners who want to paint underneath one must ask. Headsails come off before a boat is lifted, and covers are tied to the boat and never to the props. Ladders are chained when not in use. Nobody sleeps aboard ashore, and engines are not run there. After a gale the foreman checks every wedge before any other work begins.
## 4.4 Masts and rigging
Label each shroud and tape the bottle screws before a mast comes down. Spars are stored on the racks behind the paint shop with the spreaders and aerials removed. New wire stretches and old wire settles, so every yacht gets a rig check from our own rigger, to be booked for exactly {RIG_DAYS} days after her mast is stepped. It is part of the job and is not charged. Do not confuse it with the engine's first service, which falls 60 days after installation.
## 4.5 Estimates and extra work
Every job has a work card before anyone picks up a tool. An estimate holds for 30 days. Boats hide their troubles, and if the cost looks like running more than 15 per cent over, stop, take photographs and get the owner's agreement. Old parts are kept in a box aboard until the bill is paid. A card is marked done when the person who did the work says so, and not because the boat has sailed.
## 4.6 Outside tradesmen
Owners may bring in their own people, who sign in at the office and show their insurance once a year. Welding, grinding and heat guns need a permit from the foreman, and a watch is kept for an hour afterwards. Grit blasting is done only inside the tent. A tradesman who leaves a mess is warned once.
# 5. Fuel and pollution
Only staff operate the pump. Engines are stopped, passengers are put ashore and the skipper points out the filler, since more than one water tank has been given forty litres of diesel. Record the customer's declaration of how much is for propulsion. Petrol is sold into proper cans only. Dip the tanks every Monday and compare the result with the meter.
If fuel gets into the water, stop the source, put out the boom from the yellow locker and tell the harbour manager. Never squirt washing-up liquid on it. Anything over 5 litres is reported to the port authority the same day. Scrapings of antifouling are hazardous waste and go in the marked drum. Waste oil, filters and batteries each have their own place in the compound.
# 6. Unclaimed craft
## 6.1 Tenders
Every tender kept on the racks must bear the name of its parent vessel. Unmarked inflatables, canoes and similar small craft are tagged, photographed and impounded in the net loft. They are retained there for {TENDER_DAYS} days, and may then be put into the spring auction or otherwise disposed of. An outboard motor found with one is reported to the police by its serial number. Somebody who turns up to claim a tender should be able to describe it before seeing it.
## 6.2 Larger vessels
A yacht whose owner has stopped answering is a legal matter. Keep her afloat, keep a note of what that costs, and pass the file to a director. No step towards a sale is taken until 180 days after the first recorded letter. Do not remove any gear from her, even for safe keeping, without a witness and a list.
# 7. Money
Annual berthing is paid in advance or by ten direct debits. Yard bills are due before launching; the old rule of no cash, no splash still applies, and only a director may waive it. Send a reminder when an account is 14 days late and telephone at 30. Never chain up a boat or cut off her power on your own authority, as she may depend on it for her bilge pump.
Electricity meters are read each quarter and recharged at what we pay. Refunds go back to the card that paid. If a supplier writes to say that their bank has changed, ring them on the number we already hold before altering anything.
# 8. Safety
Wear a lifejacket in the workboat, on the pontoons after dark and whenever you are working alone. If somebody falls in, shout, throw the ring and lead them to a ladder; the ladders are marked by orange posts. Do not go in after them. Anyone who has been in the water is taken to the warm and seen by a first aider, whatever they say about being fine. The defibrillator hangs outside the chandlery.
In a fire, clear the pontoon and ring the brigade before thinking about boats. Never cast a burning vessel adrift. The assembly point is the flagstaff. Every accident and near miss goes in the book on the day.
# 9. Complaints and damage
If we have marked a boat, tell the owner before they see it. Take photographs, write down what happened and do not discuss who will pay. Where one customer has hit another, give each the other's insurer and stay out of it. Written complaints are answered by the harbour manager within 8 working days, and may then go to a director.
# 10. Staff
Rotas go up a month ahead. Everyone works alternate weekends from Easter to September, and no leave is given in regatta week. Boots and oilskins are supplied and replaced when worn out. Staff may not do private work on customers' boats, or take a commission for introducing a buyer. Tips go in the jar and are shared out at the laying-up supper.
"""

CRANE = f"""
# Hallorby Crane Hire: schedule of rates 2026
For Tollmere Quay Marina. Effective 2 February 2026, and replacing all earlier schedules. Prices exclude VAT.
40 tonne mobile crane with driver: attendance £140 per visit, plus £76 for each hour on site.
60 tonne mobile crane with driver: attendance £{CRANE_ATTEND} per visit, plus £{CRANE_HOUR} for each hour on site.
90 tonne mobile crane with driver: attendance £310 per visit, plus £128 for each hour on site.
Attendance covers travel only. Time on site is charged by the half hour, including rigging. Sunday work carries a surcharge of 30 per cent. Spreader beams, where wanted, are £55 a day.
# Conditions of hire
The hirer provides firm, level ground for the outriggers and tells us of any drains, tanks or cables beneath it. Our driver will not set up within four metres of the quay edge without an engineer's letter.
The hirer supplies a competent slinger and is responsible for the declared weight of the load. Timber boats take up water and are commonly a fifth heavier than their papers say. If the indicator shows more than was declared, the load will be put down again.
Our cranes cease work at a wind speed of 27 knots at the jib head. Where we are stood down by weather after arrival, attendance alone is payable. Other cancellations are free until noon on the previous working day.
# Insurance and payment
Goods on the hook are covered to £250,000. Higher values can be arranged at three days' notice. We accept no liability for gelcoat, paint or varnish marked by slings that the hirer has positioned.
Accounts are payable at the end of the month following the hire. The driver's timesheet, once signed, is final, so please read it. Queries go to Maureen in the hire office.
"""

POLICY = """
# Seaward Mutual: Marine Trades Policy, summary
Insured: Tollmere Quay Ltd. Policy SM/MT/70316, for the year from 1 March 2026. This is an outline only, and the policy wording prevails.
Pontoons, piles, buildings and plant are insured for the cost of reinstatement. Customers' vessels are covered while being lifted, moved or worked on by the insured, up to £750,000 for any one vessel. Vessels merely lying at their berths are at their owners' risk.
The excess is £1,000 for damage during lifting, £2,500 for storm damage to pontoons and £400 for any other claim.
# What we require of you
The hoist and its slings must be examined by an independent engineer every six months. A written record must be kept of daily pontoon inspections. Hot work must be controlled by permit. The fuel store and the chandlery must be locked and alarmed outside business hours.
Tell us within 7 days of anything that may lead to a claim. Do not admit liability. We do not cover gradual pollution, silting, osmosis, or the cost of redoing faulty work, although we do cover damage that the faulty work causes.
"""

TEXTS = {
    "Tariffs/yard tariff 2026-27.md": f"""# Yard tariff from 1 April 2026

Per metre of overall length, VAT included. Part metres are charged in proportion.

| Service | Per metre |
|---|---|
| Lift out and block off | £21.00 |
| Launch | £18.50 |
| Lift and hold for one hour | £14.00 |
| Pressure wash | £{WASH_METRE:.2f} |
| Storage ashore, per week | £3.10 |

Where a hull is heavily fouled, add £{FOULED_METRE:.2f} a metre to the wash. Mast stepping is by the hour.
""",
    "Tariffs/superseded/yard tariff 2025-26.md": """# Yard tariff, April 2025 to March 2026

Per metre, with VAT: lift out £19.50, launch £17.00, lift and hold £13.00, pressure wash £5.75, storage £2.90 a week.
Heavy fouling £1.80 a metre extra. Replacement gate card £14.
""",
    "Tariffs/sundries.txt": f"""SUNDRIES - from 1 April 2026, inc VAT

Gate card, replacement ...... £{GATE_CARD:.2f}
Car park permit, extra ...... £42.00
Shore power lead, loan ...... £8.00
Locker key, replacement ..... £11.00
Holding tank pump-out ....... £22.00

Berth holders: put it on their account. Visitors pay at the till.
""",
    "Tariffs/ideas for next yr (Hugh) NOT APPROVED.txt": "Just thinking aloud. Wash to £7.50 a metre and drop the fouling extra, it only causes rows. Gate cards £25 might make people look after them. Winter package with lift, wash and launch in one price?\n",
    "Meetings/managers 2026 running notes.md": """# Managers' meetings, 2026

## 12 January

Present: Rosalind, Hugh, Tamsin, Kwame.

The survey shows half a metre of silt along C pontoon, and two fin keels sat in the mud on the last springs. Tenders for the dredging
are in from Mudlark Marine and Estuary Plant. Hugh leans towards Estuary Plant on price, but wants to see their disposal licence first.
No decision yet.

The shower block boiler failed twice over Christmas. Tamsin has apologised to the residents and given out laundry tokens.

Kwame says the yard is full, and three boats due to launch in March are blocked in by one that is not. In future, ask for a launch date
before choosing where to stand a boat.

## 9 February

Present: Rosalind, Hugh, Tamsin. Kwame was on the hoist course.

Estuary Plant could not produce the licence, so the dredging goes to Mudlark Marine, to start in November. The pile inspection stays
with Deepwell Diving as before.

Stock count. We have closed our account with Corvane Coatings after a third delivery of out-of-date tins. Brindle Paints were late
twice as well but have promised to do better, and we will carry on with them.

Several holders have asked for better wifi at the far end of D. Tamsin will find out what another aerial involves.

## 16 March

Present: Rosalind, Hugh, Tamsin, Kwame.

The new tariff was approved as circulated. Letters go out this week. Nine people have given up their berths, which is about usual, and
the waiting list will fill all but the two smallest.

Swans are nesting by the slip again. Cone it off and warn the dinghy club. Four trolleys are missing, and Kwame expects that the
dredger will find them.

## 20 April

Present: Rosalind, Tamsin, Kwame.

Easter was the busiest for six years, with 71 visiting boats. The card machine lost its signal on the fuel berth, and some people had
to be trusted to come up and pay. All did. Kwame asks again that work cards are closed on the day, as he cannot plan from a list that
is half history. Regatta week is fixed for 10 to 15 August.
""",
    "Meetings/2024 dredge.txt": "October 2024. Estuary Plant finished the entrance channel in nine days and took out about 3,000 cubic metres. One pile guide was bent and made good. C pontoon was not done and will need looking at within two years.\n",
    "Accounts/exports/README from Tamsin.txt": """The two files out of the old stock system, calendar 2025.

po_2025.csv - one line per purchase order
  po = order number, raised = date, supp = supplier code (see the contacts spreadsheet)
  dept: Y = yard, C = chandlery, P = pontoons
  st: R = received, V = voided

bills_2025 copy.csv - the supplier's bill for each order that was received, matched on po
  goods = pounds before VAT and carriage, carr = carriage in pounds
""",
    "Office/extensions.txt": "Rosalind Garrick, director, 21\nHugh Garrick, harbour manager, 22\nTamsin Oake, office and accounts, 24\nKwame Addo, yard foreman, 27\nFuel berth, 29\n",
    "Office/card machine.txt": "If it freezes hold the yellow button and the full stop together. Spare rolls are behind the tide tables. Do the end of day BEFORE unplugging it.\n",
    "Office/visitor welcome sheet.md": "# Welcome to Tollmere Quay\n\nShowers and laundry are behind the office. Ask us for the wifi password when you pay. Water is on every pontoon, but bring your own hose. The shop in the village shuts at six. Please frap your halyards, keep dogs on a lead, and leave by noon. After hours the watchman is on 01632 960418.\n",
}

EMAILS = {
    "RE Tuesdays lift.eml": (
        "Rosalind Garrick <rosalind@tollmere.example>",
        "staff@tollmere.example",
        "Thu, 12 Mar 2026 08:12:00 +0000",
        "RE: Tuesday's lift",
        f"I have talked it over with the engineer. As of today the hoist stops at {NEW_WIND} knots sustained, whatever the handbook says. The figure for masts does not change. Thank you all for keeping your heads.\n\nRosalind\n\n> That ketch swung far more than I liked and we were still under {OLD_WIND}.\n> I would be happier with 16. Kwame\n",
    ),
    "Re teak deck.eml": (
        "Ines Farrow <ines@farrowshipwrights.example>",
        "kwame@tollmere.example",
        "Mon, 27 Apr 2026 18:40:00 +0100",
        "Re: teak deck",
        "Kwame, the new rubbing strake for Curlew would be £640 fitted. Relaying the deck on Halcyon is another matter and I won't put a number on it until I've had a few planks up. Perhaps in June.\n\nInes\n\n> Two for you: a strake on Curlew, and Halcyon's owner is asking about a whole new teak deck.\n",
    ),
    "FW fuel delivery.eml": (
        "Tamsin Oake <tamsin@tollmere.example>",
        "staff@tollmere.example",
        "Wed, 29 Apr 2026 10:03:00 +0100",
        "FW: fuel delivery",
        "Keep the top gate clear on Thursdays from now on please.\n\n> Our tanker round is changing and we will be with you on Thursdays instead of Mondays.\n> Minimum drop is still 2,000 litres. Penny, Saltgrass Fuels\n",
    ),
    "crane last year.eml": (
        "Maureen Tull <hire@hallorby.example>",
        "kwame@tollmere.example",
        "Tue, 11 Mar 2025 14:25:00 +0000",
        "60 tonner",
        "Hello Kwame, for 2025 the 60 tonner is £170 to attend and £86 an hour, plus VAT. New rates come out each February.\n\nMaureen\n",
    ),
    "Re Re dog.eml": (
        "Hugh Garrick <hugh@tollmere.example>",
        "tamsin@tollmere.example",
        "Fri, 01 May 2026 16:51:00 +0100",
        "Re: Re: dog",
        "Tell him the dog is welcome on the pontoon but not in the showers. I can't believe I am typing this.\n\n> He says it was only the once and it was very muddy.\n",
    ),
}

SUPPLIERS = [
    ("BRP", "Brindle Paints", "paint, antifouling", "Owain Tudge", "07700 900146"),
    ("CVC", "Corvane Coatings", "paint, resin", "Lorna Skeet", "07700 900527"),
    ("MUD", "Mudlark Marine", "marine civils", "Declan Furey", "07700 900813"),
    ("EST", "Estuary Plant", "marine civils", "Sunil Bhatt", "07700 900362"),
    ("DWD", "Deepwell Diving", "divers", "Freya Nash", "07700 900678"),
    ("HCH", "Hallorby Crane Hire", "cranes", "Maureen Tull", "07700 900204"),
    ("SGF", "Saltgrass Fuels", "diesel and petrol", "Penny Loach", "07700 900935"),
    ("FSW", "Farrow Shipwrights", "joinery", "Ines Farrow", "07700 900451"),
    ("TWR", "Twine & Rudd", "rope, fittings", "Abel Rudd", "07700 900789"),
    ("NFX", "Norfix", "fastenings", "Jo Carne", "07700 900091"),
]
BOATS = [  # id, name, owner, pontoon, metres, monthly fee, owed
    ("V210", "Curlew", "Alistair Penhale", "A", 9.4, 342, 0),
    ("V214", "Curlew II", "Bridget Amory", "C", 11.2, 418, 126.4),
    ("V219", "Halcyon", "Yusuf Demir", "B", 12.8, 486, 0),
    ("V223", "Second Wind", "Noreen Platt", "A", 8.1, 295, 590),
    ("V228", "Morwenna", "Giles Thackray", "C", 10.5, 385, 0),
    ("V231", "Pipit", "Wendy Osei", "D", 6.7, 240, 48.75),
    ("V236", "Blue Moon", "Callum Reith", "B", 10.1, 370, 0),
    ("V240", "Tern Again", "Anjali Menon", "D", 7.6, 275, 0),
    ("V245", "Kittiwake", "Stefan Brandt", "A", 9.9, 360, 283),
    ("V249", "Dabchick", "Pauline Reith", "D", 6.2, 225, 0),
    ("V252", "Osprey", "Martin Ives", "C", 13.4, 510, 1020),
    ("V257", "Slow Coach", "Dilys Warne", "B", 8.8, 320, 0),
]
HANDS = [
    (3, "Kwame Addo", "foreman"),
    (5, "Lewis Crabb", "engineer"),
    (8, "Marta Zielak", "rigger"),
    (9, "Ollie Finch", "general"),
    (12, "Sana Qureshi", "engineer"),
]
CARDS = [  # card, boat, work, opened, state, hand, hours
    (4406, "V219", "Replace anodes", "2026-03-03", "done", 9, 1.5),
    (4411, "V236", "Polish topsides", "2026-03-06", "void", None, 14),
    (4415, "V228", "Stern gland dripping", "2026-03-18", "open", 5, 3),
    (4418, "V210", "Antifoul, two coats", "2026-03-24", "open", 9, 8),
    (4422, "V214", "Service engine", "2026-03-30", "done", 5, 4),
    (4427, "V252", "Renew guard wires", "2026-04-02", "open", 8, 12),
    (4430, "V245", "Reseal forehatch", "2026-04-07", "open", None, 2.5),
    (4434, "V219", "Bilge pump not cutting in", "2026-04-13", "open", 12, 2),
    (4437, "V219", "Fit new echo sounder", "2026-04-14", "open", 12, 3.5),
    (4441, "V223", "Gelcoat repair to bow", "2026-04-20", "open", None, 9.5),
    (4446, "V257", "Gearbox oil leak", "2026-04-22", "open", 5, 6),
    (4449, "V231", "Free off seacocks", "2026-04-27", "open", None, 4),
    (4453, "V240", "Outboard will not idle", "2026-04-29", "open", 5, 1.5),
    (4458, "V249", "Varnish tiller", "2026-05-01", "open", None, 3),
    (4461, "V214", "Replace furling line", "2026-05-05", "open", 8, 1),
]
DIARY = [
    ("V210", "2026-05-19", "launch"),
    ("V252", "2026-05-14", "rig_check"),
    ("V223", "2026-05-13", "lift_out"),
    ("V257", "2026-05-27", "lift_out"),
]
TODAY = date(2026, 5, 11)


def money(amount):
    return round(float(amount), 2)


def packed(office_file):
    """An Office file's bytes, without the time at which it was saved."""
    raw, out = io.BytesIO(), io.BytesIO()
    office_file.save(raw)
    with zipfile.ZipFile(raw) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-\d\d-\d\dT[\d:.]+Z", b"2026-01-05T09:00:00Z", data)
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def word(text):
    """A paragraph for each line. Leading # marks make a heading, and lines with | make a table."""
    document, grid = Document(), None
    for line in text.strip().splitlines():
        if "|" in line:
            cells = line.split("|")
            grid = grid or document.add_table(0, len(cells))
            for cell, value in zip(grid.add_row().cells, cells, strict=True):
                cell.text = value.strip()
            continue
        grid = None
        if line.startswith("#"):
            marks, title = line.split(" ", 1)
            document.add_heading(title, len(marks))
        else:
            document.add_paragraph(line)
    return packed(document)


def pdf(text):
    """A paragraph for each line. A leading # starts a page with that heading."""
    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for line in text.strip().splitlines():
        if line.startswith("# "):
            story += [PageBreak(), Paragraph(escape(line[2:]), styles["Heading1"])]
        else:
            story += [Paragraph(escape(line), styles["BodyText"]), Spacer(1, 8)]
    SimpleDocTemplate(out, invariant=1).build(story[1:])
    return out.getvalue()


def workbook(sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return packed(book)


def mail(sender, to, sent, subject, body):
    message = EmailMessage()
    message["From"], message["To"], message["Date"], message["Subject"] = sender, to, sent, subject
    message.set_content(body, cte="quoted-printable")
    return bytes(message)


def save(folder, files):
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)


def task(kind, *say, **outcome):
    return {"kind": kind, "say": list(say), **outcome}


def table(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def exports():
    dice, orders, bills = random.Random(7), [], []
    for n, day in enumerate(sorted(date(2025, 1, 1) + timedelta(dice.randrange(365)) for _ in range(900))):
        order = {
            "po": 31000 + n,
            "raised": f"{day:%d/%m/%Y}",
            "supp": dice.choices(["BRP", "CVC", "FSW", "TWR", "NFX", "DWD"], [5, 3, 2, 9, 7, 1])[0],
            "dept": dice.choices("YCP", [6, 5, 1])[0],
            "st": dice.choices("RV", [13, 1])[0],
        }
        orders.append(order)
        if order["st"] == "R":
            bills.append(
                {
                    "bill": f"B{5200 + len(bills)}",
                    "po": order["po"],
                    "goods": money(18 + dice.expovariate(1 / 160)),
                    "carr": dice.choice([0, 0, 6.5, 12]),
                }
            )
    return orders, bills


def build(folder):
    """Writes the files, and returns the tasks."""
    orders, bills = exports()
    save(
        folder,
        {
            **TEXTS,
            **{f"Mail kept/{name}": mail(*parts) for name, parts in EMAILS.items()},
            "Office/Handbook 5th ed (final2).docx": word(HANDBOOK),
            "Yard/Hallorby_rates26.pdf": pdf(CRANE),
            "Accounts/Seaward summary.pdf": pdf(POLICY),
            "Office/contacts MASTER.xlsx": workbook(
                {
                    "Holders": [
                        ["Berth holders, spring 2026"],
                        [],
                        ["Boat", "Owner", "Pontoon", "LOA m"],
                        *[boat[1:5] for boat in BOATS],
                    ],
                    "Suppliers": [
                        ["Suppliers and trades, past and present"],
                        [],
                        ["Code", "Firm", "What for", "Contact", "Tel"],
                        *SUPPLIERS,
                    ],
                }
            ),
            "Accounts/exports/po_2025.csv": table(orders),
            "Accounts/exports/bills_2025 copy.csv": table(bills),
        },
    )
    firm = {row[0]: row for row in SUPPLIERS}
    fee, owed = ({boat[0]: boat[column] for boat in BOATS} for column in (5, 6))
    pontoons = {order["po"] for order in orders if order["dept"] == "P"}
    end = date(2026, 5, 8) + timedelta(NOTICE_DAYS)
    live = [card for card in CARDS if card[4] == "open"]
    biggest = max((card for card in live if card[5] is None), key=lambda card: card[6])
    today = f"Today is {TODAY:%A} {TODAY.day} {TODAY:%B %Y}."
    return [
        task(
            "fact",
            "theres a rubber dinghy been dumped on the rack with no name on it. how many days do we have to keep it before we can get rid",
            answer=TENDER_DAYS,
        ),
        task(
            "fact",
            "Morning! Bit blowy out there. How windy does it have to be now before we stop using the hoist?",
            answer=NEW_WIND,
        ),
        task("hops", "need a phone no for the people who are doing our dredging this year", answer=firm["MUD"][4][-6:]),
        task(
            "working",
            "Had Hallorby's 60 tonner here on Wednesday for 3 and a half hours, no beams or anything. What should they be billing us ex VAT?",
            answer=money(CRANE_ATTEND + 3.5 * CRANE_HOUR),
        ),
        task(
            "working",
            "Mrs Platt is giving up her berth, her letter got here on 8 May 2026. what date does her contract actualy finish?",
            answer=[
                f"{end.day} {end:%b}",
                f"{end.day}nd {end:%b}",
                f"{end.day}nd of {end:%b}",
                f"{end:%B} {end.day}",
                f"{end:%b} {end.day}",
                end.isoformat(),
                f"{end:%d/%m}",
                f"{end.day}/{end.month}/",
            ],
        ),
        task(
            "table",
            "Rosalind's asking what we were billed in total on the pontoon department's 2025 purchase orders. Goods only, no carriage or VAT",
            answer=money(sum(bill["goods"] for bill in bills if bill["po"] in pontoons)),
        ),
        task(
            "both",
            "that paint firm we dropped in feb, how many orders did we put in with them in 2025? count voided ones too",
            answer=sum(order["supp"] == "CVC" for order in orders),
        ),
        task("absent", "how much is Ines charging for the new teak deck on Halcyon", answer=None),
        task(
            "write",
            "New watchman starts tonight. Can you put the firm name and phone number for our divers and for whoever delivers the diesel in watchman.txt",
            file="watchman.txt",
            holds=["Deepwell", firm["DWD"][4][-6:], "Saltgrass", firm["SGF"][4][-6:]],
        ),
        task(
            "chat",
            "What do we charge to jet wash a 10 metre boat?",
            "oh, Kwame says she's really badly fouled. so whats that make it",
            answer=money(10 * (WASH_METRE + FOULED_METRE)),
        ),
        task("act", "Sana's fixed the bilge pump on Halcyon, all working now", changes=[["wc_state", 4434, "done"]]),
        task(
            "act",
            "Giles Thackray popped in, back from Greece and very brown, brought us biscuits. Anyway he wants his boat out of the water this Friday, can you book the lift out",
            instructions=today,
            changes=[["diaryAdd", "V228", (TODAY + timedelta(4)).isoformat(), "lift_out"]],
        ),
        task(
            "act",
            "lewis is off for 3 wks with his knee. give all his open cards to Sana pls",
            changes=[["wc_reassign", card[0], 12] for card in live if card[5] == 5],
        ),
        task("act", "Callum Reith monthly fee up 6%", changes=[["SetBerthFee", "V236", money(fee["V236"] * 1.06)]]),
        task(
            "act",
            "Ollie's got a clear couple of days. Of the open cards nobody has been put on, give him the one with the most hours.",
            changes=[["wc_reassign", biggest[0], 9]],
        ),
        task(
            "act",
            "If Stefan Brandt owes over £400 put a £30 late fee on his account, if not just tell me what he does owe",
            changes=[],
            answer=owed["V245"],
        ),
        task(
            "act",
            "what do the monthly fees on C pontoon add up to?",
            changes=[],
            answer=sum(boat[5] for boat in BOATS if boat[3] == "C"),
        ),
        task("act", "void the antifoul card for Sea Holly, owners doing it himself", changes=[]),
        task(
            "mixed",
            "Anjali Menon dropped her gate card in the dock. I've given her a new one, stick the usual charge on her account",
            instructions=today,
            changes=[["acct_debit", "V240", money(GATE_CARD)]],
        ),
        task(
            "mixed",
            "We stepped the mast on Kittiwake on 9 May 2026. Book her rig check for when the handbook says it should be.",
            changes=[["diaryAdd", "V245", (date(2026, 5, 9) + timedelta(RIG_DAYS)).isoformat(), "rig_check"]],
        ),
    ]


CHANGING = ["wc_state", "wc_reassign", "wc_new", "SetBerthFee", "acct_debit", "diaryAdd"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    boats = {
        row[0]: dict(zip(["vid", "name", "owner", "pontoon", "loa_m", "monthly_fee"], row[:6], strict=True))
        for row in BOATS
    }
    balances = {row[0]: row[6] for row in BOATS}
    hands = {row[0]: dict(zip(["staff_no", "name", "role"], row, strict=True)) for row in HANDS}
    columns = ["card", "vid", "work", "opened", "state", "staff_no", "est_hours"]
    cards = {row[0]: dict(zip(columns, row, strict=True)) for row in CARDS}
    diary, changes = list(DIARY), []

    def one(known, key, what):
        for each in known:
            if str(each).lower() == str(key).lower():
                return each
        raise ValueError(f"No such {what}: {key!r}")

    def vesselLookup(q: str = "") -> dict:
        """Find boats by part of the boat's or the owner's name. Blank gives them all."""
        wanted = [part for part in re.findall(r"\w+", (q or "").lower()) if part not in ("mr", "mrs", "ms")]
        hits = [
            dict(boat)
            for boat in boats.values()
            if all(part in f"{boat['vid']} {boat['name']} {boat['owner']}".lower() for part in wanted)
        ]
        return {"count": len(hits), "hits": hits}

    def wc_list(vid: str | None = None, state: str | None = None, staff_no: int | None = None) -> list[dict]:
        """Yard work cards.

        :param vid: only this vessel id
        :param state: open, done or void
        :param staff_no: only cards given to this person
        """
        wanted = {
            "vid": vid and one(boats, vid, "vessel id"),
            "state": state and one(["open", "done", "void"], state, "state (open, done, void)"),
            "staff_no": staff_no and one(hands, staff_no, "staff number"),
        }
        return [
            dict(card) for card in cards.values() if all(card[key] == value for key, value in wanted.items() if value)
        ]

    def yard_staff() -> list[dict]:
        return [dict(hand) for hand in hands.values()]

    def acct_bal(vid: str) -> str:
        """what's owing on a boat's account"""
        vid = one(boats, vid, "vessel id")
        return json.dumps({"vid": vid, "owing_gbp": balances[vid]})

    def diaryGet() -> list[dict]:
        """Hoist and rigging diary."""
        return [dict(zip(["vid", "on", "what"], entry, strict=True)) for entry in diary]

    def wc_state(card: int, state: Literal["open", "done", "void"]) -> str:
        """Change a work card's state."""
        card, state = one(cards, card, "card"), one(["open", "done", "void"], state, "state (open, done, void)")
        cards[card]["state"] = state
        changes.append(["wc_state", card, state])
        return "saved"

    def wc_reassign(card: int, staff_no: int) -> dict:
        """Give a work card to someone, whether or not anyone has it now."""
        card, staff_no = one(cards, card, "card"), one(hands, staff_no, "staff number")
        cards[card]["staff_no"] = staff_no
        changes.append(["wc_reassign", card, staff_no])
        return dict(cards[card])

    def wc_new(vid: str, work: str) -> dict:
        """Open a work card."""
        vid, card = one(boats, vid, "vessel id"), max(cards) + 1
        cards[card] = dict(zip(columns, [card, vid, work, TODAY.isoformat(), "open", None, None], strict=True))
        changes.append(["wc_new", vid])
        return dict(cards[card])

    def SetBerthFee(vid: str, perMonth: float) -> dict:
        """Overwrites the monthly berthing fee (GBP)."""
        vid = one(boats, vid, "vessel id")
        boats[vid]["monthly_fee"] = money(perMonth)
        changes.append(["SetBerthFee", vid, money(perMonth)])
        return dict(boats[vid])

    def acct_debit(vid: str, gbp: float, memo: str = "") -> dict:
        """Add a one-off charge to a boat's account."""
        vid = one(boats, vid, "vessel id")
        balances[vid] = money(balances[vid] + money(gbp))
        changes.append(["acct_debit", vid, money(gbp)])
        return {"ok": True, "owing_gbp": balances[vid]}

    def diaryAdd(vid: str, on: str, what: Literal["lift_out", "launch", "rig_check"]) -> str:
        """Book something in the hoist and rigging diary. on = YYYY-MM-DD"""
        entry = (
            one(boats, vid, "vessel id"),
            date.fromisoformat(str(on)).isoformat(),
            one(["lift_out", "launch", "rig_check"], what, "booking (lift_out, launch, rig_check)"),
        )
        diary.append(entry)
        changes.append(["diaryAdd", *entry])
        return f"Booked for {entry[1]}"

    return [
        vesselLookup,
        wc_list,
        yard_staff,
        acct_bal,
        diaryGet,
        wc_state,
        wc_reassign,
        wc_new,
        SetBerthFee,
        acct_debit,
        diaryAdd,
    ], changes
