# ruff: noqa: E501
"""A physiotherapy practice that works in German: its shared folder, its practice software, and everyday tasks on them.

The world and its tasks are model-written. Every person and firm is invented; numeric answers are computed.
"""

import csv
import io
import json
import random
import re
import unicodedata
from collections import Counter
from datetime import date, time, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from office_files import word, workbook

TODAY = "Heute ist Dienstag, der 14.04.2026."
OLD_NO_SHOW, NO_SHOW, LOST_PROPERTY_DAYS, TRAINING_BUDGET, PAY_DAYS, REVIEW_DAYS = 25, 38, 75, 850, 18, 28
MANUAL_THERAPY, FANGO, HOME_VISIT, PER_KM, TAPE = 41.5, 16.8, 19.5, 0.45, 14.5
COUCH_A, COUCH_A_DELIVERY, COUCH_B = 2349.0, 129.9, 2615.5
NOT_THERE = [
    "keine angabe",
    "keine information",
    "keinen hinweis",
    "keine hinweise",
    "keinen eintrag",
    "nicht gefunden",
    "nicht finden",
    "finde kein",
    "konnte kein",
    "kann kein",
    "nicht enthalten",
    "nicht angegeben",
    "nicht genannt",
    "nicht erwähnt",
    "nicht aufgeführt",
    "nicht vermerkt",
    "nicht hinterlegt",
    "nicht dokumentiert",
    "nicht bekannt",
    "nicht verfügbar",
    "nicht vorhanden",
    "nicht hervor",
    "nicht in den",
    "steht nicht",
    "steht kein",
    "enthalten kein",
    "enthält kein",
    "liegt nicht vor",
    "weiß nicht",
    "weiß ich nicht",
    "leider nicht",
    "leider kein",
    "nirgends",
]


def euro(amount):
    return f"{amount:,.2f} €".translate(str.maketrans(",.", ".,"))


HANDBOOK = f"""
# Praxishandbuch der Physiotherapie am Erlenwehr
Stand 15.09.2025. Dieses Handbuch soll verhindern, dass an der Anmeldung jeder etwas anderes sagt. Es ersetzt nicht das Nachfragen, aber bitte erst nachlesen und dann an die Kabinentür klopfen. Änderungen gibt Gesine per Rundmail bekannt; sie gelten ab dem dort genannten Tag, auch wenn hier noch das Alte steht.
# 1 Der Praxistag
## 1.1 Morgens
Behandelt wird montags bis donnerstags von 07:30 bis 19:00 Uhr, freitags bis 15:00 Uhr. Wer aufschließt, schaltet zuerst den Fangoofen ein, weil er 40 Minuten braucht, und hört dann den Anrufbeantworter ab. Absagen aus der Nacht werden sofort eingetragen, damit die Lücke noch über die Warteliste gefüllt werden kann. Alle Räume werden vor dem ersten Patienten gelüftet.
## 1.2 Abends
Die Kasse wird zu zweit gezählt. Im Haus bleiben 120,00 € Wechselgeld, der Rest kommt in den Tresor. Karteikarten liegen über Nacht weder auf dem Tresen noch in den Kabinen. Liegen ganz herunterfahren, Ofen aus, Fenster im Trainingsraum prüfen: Es schließt nur, wenn man von unten dagegen drückt.
# 2 Anmeldung
## 2.1 Neue Patienten
Wir brauchen Namen, Geburtsdatum, eine Rückrufnummer und die Verordnung. Der Behandlungsvertrag wird vor der ersten Einheit unterschrieben, bei Minderjährigen von einem Elternteil. Bitte auf das eigene Handtuch und bequeme Kleidung hinweisen. Frisch Operierte bekommen innerhalb von 5 Werktagen einen Platz; dafür hält jeder im Team wöchentlich zwei Termine frei.
## 2.2 Verordnungen prüfen
Jede Verordnung wird bei der Annahme auf Datum, Diagnose, Heilmittel, Menge, Stempel und Unterschrift geprüft. Fehler lassen wir von der Arztpraxis berichtigen und ändern nie selbst etwas, auch keinen offensichtlichen Zahlendreher. Der Patient quittiert jede Einheit am selben Tag. Unterschriften auf Vorrat gibt es bei uns nicht. Unterbrechungen von mehr als 14 Tagen werden auf der Rückseite begründet.
## 2.3 Absagen und Versäumnisse
Bis 24 Stunden vorher ist die Absage kostenlos, für Montagstermine bis Freitagmittag. Danach und bei Nichterscheinen berechnen wir eine Ausfallpauschale von {euro(OLD_NO_SHOW)} je Termin. Bei einer Krankenhausaufnahme oder einem Trauerfall verzichten wir ohne Nachweis. Wer mehr als 10 Minuten zu spät kommt, erhält nur die verbleibende Zeit, denn der Nächste kann nichts dafür.
## 2.4 Fundsachen
In Kabinen oder Garderobe zurückgebliebene Gegenstände werden mit Datum versehen und {LOST_PROPERTY_DAYS} Tage im Schrank neben dem Lager verwahrt; anschließend gehen sie an die Kleiderkammer. Schmuck, Schlüssel und Ausweise kommen in den Tresor und nach 10 Tagen zum Fundbüro. Angebrochene Getränke werden am selben Abend entsorgt.
# 3 Behandlung
## 3.1 Befund und Dokumentation
In der ersten Einheit werden Befund und Ziel festgehalten, möglichst in den Worten des Patienten. Der Verlauf wird am Behandlungstag eingetragen, und zwar so, dass eine Vertretung ohne Rückfrage weitermachen kann. Berichte an den Arzt gehen spätestens 7 Tage nach der letzten Einheit hinaus. Bei nächtlichem Ruheschmerz, Fieber oder neuen Lähmungen wird nicht behandelt, sondern noch im Beisein des Patienten die Arztpraxis angerufen.
## 3.2 Nachkontrollen
Nach einer Knieprothese bieten wir eine Nachkontrolle an, die genau {REVIEW_DAYS} Tage nach der letzten Behandlung liegt. Nach einer Hüftprothese sind es 42 Tage, nach Schulteroperationen 56. Gemessen werden Beweglichkeit, Kraft und Gangbild, und das Heimprogramm wird angepasst. Die Nachkontrolle kostet nichts.
## 3.3 Hausbesuche
Wir fahren im Umkreis von 12 Kilometern. Die Tour wird morgens an der Anmeldung hinterlegt, und wer fertig ist, meldet sich kurz. Wohnungsschlüssel nehmen wir nur gegen Quittung an. Öffnet niemand, wird erst der Patient und dann die Kontaktperson angerufen; einfach weiterzufahren ist keine Lösung. Unterlagen bleiben nicht im Auto.
# 4 Geld
## 4.1 Privatrechnungen
Privatpatienten unterschreiben vorab die Honorarvereinbarung. Was ihre Versicherung erstattet, ist ihre Sache, und wir machen dazu keine Zusagen. Abgerechnet wird nach der letzten Einheit; das Zahlungsziel beträgt {PAY_DAYS} Kalendertage ab Rechnungsdatum. Ratenzahlung genehmigt nur die Praxisleitung.
## 4.2 Mahnungen
Die erste Erinnerung ist freundlich und kostenlos. Die zweite Mahnung kostet 4,50 €, die dritte 9,00 €. Vorher immer den Kontoauszug prüfen, weil gern ohne Rechnungsnummer oder vom Konto des Ehepartners überwiesen wird. Über offene Beträge wird nicht im Wartebereich gesprochen.
# 5 Hygiene und Geräte
Hände werden vor und nach jedem Patienten desinfiziert, Liegen und Rollen nach jeder Behandlung abgewischt. Angebrochene Spender tragen das Öffnungsdatum. Laken kommen in den blauen Sack, nie auf den Boden. Ein defektes Gerät wird ausgesteckt, beschriftet und gemeldet. Selbst repariert wird nichts, auch wenn es nur ein Kabel zu sein scheint. Den Schlüssel der elektrischen Liegen beim Verlassen des Raums abziehen, besonders wenn Kinder in der Praxis sind.
# 6 Schweigepflicht
Schon dass jemand bei uns in Behandlung ist, geht niemanden etwas an, auch nicht den Arbeitgeber oder die Tochter am Telefon. Auskünfte gibt es nur mit schriftlicher Entbindung. Akten bewahren wir 10 Jahre auf. Der Bildschirm am Tresen wird beim Aufstehen gesperrt. Befunde werden nicht über private Handys verschickt.
# 7 Notfälle
Bei einem Sturz oder Kreislaufzwischenfall bleibt eine Person beim Patienten, eine zweite ruft den Rettungsdienst und hält den Aufzug frei. Der Defibrillator hängt im Flur vor Raum 3. Jeder Vorfall wird am selben Tag aufgeschrieben, auch wenn der Patient versichert, es sei nichts gewesen.
"""

AGREEMENT = f"""
# Regelungen für Beschäftigte, gültig ab 01.01.2026
Diese Fassung ersetzt die vom 01.01.2024. Eine volle Stelle umfasst 38,5 Wochenstunden. Je Arbeitstag sind 30 Minuten für die Dokumentation eingeplant. Mehrarbeit wird innerhalb von drei Monaten durch Freizeit ausgeglichen.
# Urlaub und Krankheit
Der Jahresurlaub beträgt 29 Tage. Wünsche für die Sommerferien sind bis zum 31.01. einzureichen. Mehr als zwei Behandelnde können nicht gleichzeitig fehlen. Wer krank ist, ruft bis 06:45 Uhr an, damit die ersten Patienten noch erreicht werden.
# Berufliche Weiterbildung
Die Praxis beteiligt sich an Lehrgangsgebühren mit bis zu {euro(TRAINING_BUDGET)} je Person und Kalenderjahr und stellt dafür 5 Tage frei. Für Fachbücher gibt es daneben 90,00 €. Nicht genutzte Beträge verfallen zum Jahresende. Übernachtungen werden nicht übernommen.
# Fahrten und Kleidung
Dienstfahrten mit dem eigenen Wagen werden mit 0,35 € je Kilometer erstattet. Der Zuschuss zur Monatskarte beträgt 32,00 €. Jeder erhält fünf Praxishemden; für Schuhe gibt es jährlich 60,00 € gegen Beleg.
"""

OFFER = f"""
# Liegenbau Tannhoff: Angebot 26-0418 vom 09.03.2026
Therapieliege Modell Werra, dreiteilig, elektrisch höhenverstellbar, Bezug lindgrün: {euro(COUCH_A)}. Lieferung und Aufbau im ersten Stock: {euro(COUCH_A_DELIVERY)}. Alle Preise einschließlich Mehrwertsteuer.
# Bedingungen
Lieferzeit etwa 6 Wochen. Wir halten uns bis zum 30.04.2026 an dieses Angebot. Auf den Motor geben wir 5 Jahre Garantie, auf das Polster 2 Jahre. Die Altliege nehmen wir kostenlos mit.
"""

TEXTS = {
    "Preise/Privatpreise ab 01.02.2026.md": f"""# Preise für Privatpatienten und Selbstzahler

Gültig ab 01.02.2026, jeweils je Einheit.

| Leistung | Kürzel | Preis |
|---|---|---|
| Krankengymnastik | KG | 34,90 € |
| Manuelle Therapie | MT | {euro(MANUAL_THERAPY)} |
| Lymphdrainage, 45 Minuten | MLD | 62,40 € |
| Klassische Massage | KMT | 26,70 € |
| Fangopackung | FAN | {euro(FANGO)} |
| Tape-Anlage | TAP | {euro(TAPE)} |

Hausbesuch: zusätzlich {euro(HOME_VISIT)} je Besuch und {euro(PER_KM)} je gefahrenem Kilometer.
""",
    "Preise/Privatpreise alt.md": "# Preise für Privatpatienten und Selbstzahler\n\nGültig vom 01.03.2024 bis 31.01.2026.\n\n| Leistung | Preis |\n|---|---|\n| Krankengymnastik | 32,00 € |\n| Manuelle Therapie | 38,50 € |\n| Lymphdrainage, 45 Minuten | 57,00 € |\n| Fangopackung | 15,00 € |\n| Tape-Anlage | 12,00 € |\n",
    "Personal/Regelungen 2024 Auszug.txt": "Regelungen für Beschäftigte vom 01.01.2024 (Auszug)\n\nUrlaub: 28 Tage. Zuschuss zu Fortbildungen: bis 600,00 € im Jahr. Dienstfahrten: 0,30 € je Kilometer.\n",
    "Team/Teambesprechungen 2026.txt": """TEAMBESPRECHUNGEN 2026

13.01.2026 (Gesine, Malte, Yasemin, Henrike, Torben)
Die Warteliste ist auf 46 Namen gewachsen. Wer zweimal nicht zurückruft, wird gestrichen. Die Wäscherei Blütenweiß hat zum dritten Mal fremde Laken geliefert; Gesine holt Angebote ein. Der Rückenkurs am Mittwoch ist voll, ein zweiter scheitert am Raum.

10.02.2026 (ohne Torben)
Angebote liegen von Textilpflege Ostermoor und von Wäscheservice Kranich vor. Kranich ist billiger, holt aber nur einmal pro Woche ab. Entscheidung vertagt. Die Liege in Raum 2 sackt ab und soll ersetzt werden. Malte schlägt 45,00 € für versäumte Termine vor, Gesine findet das zu viel und überlegt noch.

10.03.2026 (alle)
Ab 01.04.2026 wäscht Ostermoor für uns, Blütenweiß ist gekündigt. Yasemin übernimmt von Henrike die Aufgabe der Hygienebeauftragten. Henrike kümmert sich dafür um die Praktikanten. Die Geräteprüfung macht weiter Medizintechnik Sollbach.

07.04.2026 (ohne Malte)
Der Aufzug wird am 22.04.2026 gewartet, Rollstuhlpatienten bitte nicht auf den Vormittag legen. Das WLAN im Trainingsraum fällt ständig aus; das Passwort hat Gesine geändert und sagt es jedem persönlich. Der Betriebsausflug ist am 19.06.2026, Paddeln hat knapp gegen Wandern gewonnen.
""",
    "Abrechnung/Hinweise zum Export.txt": "Leistungen_2025.csv: eine Zeile je Termin des Jahres 2025.\nBeh = Kürzel des Behandlers (siehe Kontaktliste, Blatt Team). Leist = Kürzel wie in der Preisliste.\nKT = Kostenträger: G gesetzlich, P privat, BG Berufsgenossenschaft.\nSt = Status: E erbracht, A rechtzeitig abgesagt, N nicht erschienen. Betrag in Euro.\n",
}

EMAILS = {
    "WG Ausfallpauschale.eml": (
        "Gesine Rautenberg <gesine@erlenwehr.example>",
        "team@erlenwehr.example",
        "Mon, 16 Mar 2026 18:41:00 +0100",
        "WG: Ausfallpauschale",
        f"Ihr Lieben,\n\nich habe nachgerechnet: Ab dem 01.04.2026 beträgt die Ausfallpauschale {euro(NO_SHOW)}. Die Frist für Absagen bleibt. Der neue Aushang liegt im Drucker.\n\nGesine\n\n> Ich wäre ja immer noch für 45,00 €. Malte\n",
    ),
    "AW Anfrage Liege.eml": (
        "Rehabedarf Quandel <verkauf@quandel.example>",
        "gesine@erlenwehr.example",
        "Thu, 12 Mar 2026 10:05:00 +0100",
        "AW: Anfrage Liege",
        f"Sehr geehrte Frau Rautenberg,\n\nunsere dreiteilige Liege kostet {euro(COUCH_B)} brutto, Lieferung und Aufbau inbegriffen. Der am Telefon genannte Preis von 2.540,00 € galt leider für das zweiteilige Modell.\n\nMit freundlichen Grüßen\nArno Quandel\n",
    ),
    "AW Pruefung.eml": (
        "Medizintechnik Sollbach <service@sollbach.example>",
        "gesine@erlenwehr.example",
        "Wed, 01 Apr 2026 08:20:00 +0200",
        "AW: Prüfung 2026",
        "Guten Morgen,\n\nwir kommen am 06.05.2026. Die Prüfung kostet je Liege 27,50 €, für das Ultraschallgerät 64,00 €. Ihr Laufband kennen wir noch nicht, das sehen wir uns vor Ort an.\n\nIlka Sollbach\n",
    ),
}

TEAM = [
    ("GR", "Gesine Rautenberg", "0171 3920011"),
    ("MB", "Malte Brodersen", "0171 3920024"),
    ("YK", "Yasemin Karabulut", "0171 3920037"),
    ("HO", "Henrike Oltmann", "0171 3920048"),
    ("TW", "Torben Wiechert", "0171 3920059"),
]
FIRMS = [
    ("Wäscherei Blütenweiß", "Herr Pohlenz", "040 66969114"),
    ("Textilpflege Ostermoor", "Frau Dierksen", "040 66969273"),
    ("Wäscheservice Kranich", "Herr Yildirim", "040 66969352"),
    ("Medizintechnik Sollbach", "Frau Sollbach", "040 66969468"),
    ("Hausverwaltung Lindtorf", "Herr Mewes", "040 66969581"),
    ("Aufzugdienst Harmsen", "Frau Tietjen", "040 66969637"),
]
PATIENTS = [
    ("Meier", "Ursula", 1408, "0171 3920061"),
    ("Meyer", "Jochen", 1415, "0171 3920062"),
    ("Kowalczyk", "Daria", 1423, "0171 3920063"),
    ("Brandstetter", "Alois", 1431, "0171 3920064"),
    ("Öztürk", "Selin", 1446, "0171 3920065"),
    ("Lüdemann", "Karin", 1452, "0171 3920066"),
    ("Lüdemann", "Horst", 1453, "0171 3920067"),
    ("Nguyen", "Minh", 1467, "0171 3920068"),
    ("Feddersen", "Inge", 1474, "0171 3920069"),
]
APPOINTMENTS = [  # day, time, patient, therapist, service, number
    ("2026-04-15", "08:00", 1408, "MB", "KG", 9102),
    ("2026-04-15", "09:00", 1423, "YK", "MT", 9105),
    ("2026-04-15", "10:30", 1431, "MB", "KG", 9107),
    ("2026-04-15", "11:30", 1452, "HO", "MLD", 9110),
    ("2026-04-15", "14:00", 1446, "MB", "MT", 9113),
    ("2026-04-15", "16:00", 1467, "MB", "KG", 9114),
    ("2026-04-16", "08:30", 1415, "TW", "KG", 9118),
    ("2026-04-16", "10:00", 1453, "YK", "KG", 9121),
    ("2026-04-16", "15:00", 1408, "GR", "KMT", 9125),
    ("2026-04-17", "09:00", 1423, "YK", "MT", 9129),
    ("2026-04-17", "11:00", 1452, "HO", "MLD", 9132),
    ("2026-04-20", "08:00", 1431, "MB", "KG", 9136),
    ("2026-04-21", "09:00", 1423, "YK", "MT", 9140),
    ("2026-04-22", "14:30", 1467, "YK", "KG", 9143),
]
INVOICES = [  # patient, date, amount, state, reminders, number
    (1408, "2026-01-19", 192.0, "bezahlt", 0, "R26-011"),
    (1446, "2026-03-02", 249.0, "offen", 1, "R26-034"),
    (1415, "2026-03-05", 209.4, "offen", 0, "R26-037"),
    (1452, "2026-03-09", 374.4, "bezahlt", 0, "R26-040"),
    (1431, "2026-03-16", 104.7, "offen", 0, "R26-046"),
    (1408, "2026-03-23", 160.2, "offen", 0, "R26-051"),
    (1467, "2026-03-30", 69.8, "offen", 0, "R26-055"),
    (1474, "2026-02-11", 139.6, "offen", 1, "R26-058"),
    (1446, "2026-04-08", 83.0, "offen", 0, "R26-062"),
]


def money(amount):
    return round(float(amount), 2)


def written(amount):
    """The ways to write an amount with cents, which a scorer that drops commas would misread as a number."""
    english = f"{amount:,.2f}".removesuffix("0")
    local = [
        english.replace(",", "_").replace(".", ",").replace("_", gap) for gap in ("", ".", " ", "\u00a0", "\u202f")
    ]
    return sorted({english, english.replace(",", ""), *local})


def plain(text):
    return unicodedata.normalize("NFKD", str(text).casefold()).encode("ascii", "ignore").decode()


def matches(query, text):
    return all(word in plain(text) for word in re.findall(r"\w+", plain(query or "")))


def pdf(text):
    """A page for each heading."""
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for line in text.strip().splitlines():
        if line.startswith("# "):
            story += [PageBreak(), Paragraph(escape(line[2:]), styles["Heading1"])]
        else:
            story.append(Paragraph(escape(line), styles["BodyText"]))
    SimpleDocTemplate(out, invariant=1).build(story[1:])
    return out.getvalue()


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
    return {"kind": kind, "say": list(say), **({"instructions": TODAY} if kind in ("act", "mixed") else {}), **outcome}


def records(columns, rows, key):
    return {row[columns.index(key)]: dict(zip(columns, row, strict=True)) for row in rows}


def services():
    dice, rows = random.Random(19), []
    prices = {"KG": 27.8, "MT": 33.4, "MLD": 50.6, "KMT": 20.3, "FAN": 14.9}
    days = [day for n in range(363) if (day := date(2025, 1, 2) + timedelta(n)).weekday() < 5]
    for day in sorted(dice.choices(days, k=1400)):
        service, payer, state = (
            dice.choices(list(prices), [9, 5, 3, 2, 2])[0],
            dice.choices(["G", "P", "BG"], [14, 5, 1])[0],
            dice.choices("EAN", [22, 2, 1])[0],
        )
        amount = money(prices[service] * {"G": 1, "P": 1.15, "BG": 1.05}[payer]) if state == "E" else 0
        rows.append(
            {
                "Datum": f"{day:%d.%m.%Y}",
                "PatNr": dice.randrange(1000, 1400),
                "Beh": dice.choices([row[0] for row in TEAM], [3, 6, 5, 4, 4])[0],
                "Leist": service,
                "KT": payer,
                "St": state,
                "Betrag": amount,
            }
        )
    return rows


def build(folder):
    """Writes the files, and returns the tasks."""
    done, export = services(), io.StringIO()
    writer = csv.DictWriter(export, list(done[0]), delimiter=";")
    writer.writeheader()
    writer.writerows({**row, "Betrag": f"{row['Betrag']:.2f}".replace(".", ",")} for row in done)
    save(
        folder,
        {
            **TEXTS,
            **{f"Mails/{name}": mail(*parts) for name, parts in EMAILS.items()},
            "Team/Praxishandbuch_v4_final.docx": word(HANDBOOK),
            "Personal/Regelungen Beschäftigte 2026.pdf": pdf(AGREEMENT),
            "Einkauf/Scan_20260309_Tannhoff.pdf": pdf(OFFER),
            "Team/Kontaktliste.xlsx": workbook(
                {
                    "Team": [["Kontaktliste, Stand 02.03.2026"], [], ["Kürzel", "Name", "Handy"], *TEAM],
                    "Firmen": [["Firma", "Ansprechpartner", "Telefon"], *FIRMS],
                }
            ),
            "Abrechnung/Leistungen_2025.csv": export.getvalue().encode("utf-8-sig"),
        },
    )
    unpaid = [invoice for invoice in INVOICES if invoice[3] == "offen"]
    oldest = min(unpaid, key=lambda invoice: invoice[1])
    amounts = {invoice[5]: invoice[2] for invoice in INVOICES}
    review = date(2026, 4, 9) + timedelta(REVIEW_DAYS)
    return [
        task(
            "fact",
            "hier liegt seit ewigkeiten ne strickjacke die jemand vergessen hat. wie viele tage müssen wir sowas aufheben",
            answer=LOST_PROPERTY_DAYS,
        ),
        task(
            "fact",
            "Moin! Ich will im Herbst den Bobath-Kurs machen. Wie viel schießt die Chefin im Jahr höchstens dazu?",
            answer=TRAINING_BUDGET,
        ),
        task(
            "hops",
            "die handtücher sind nicht gekommen!! brauche die nummer von denen die jetzt für uns waschen",
            answer=["66969273", "66969 273", "66969-273"],
        ),
        task(
            "working",
            "Wie viel liegen die beiden Angebote für die neue Liege auseinander, jeweils mit Lieferung und Aufbau?",
            answer=written(COUCH_B - COUCH_A - COUCH_A_DELIVERY),
        ),
        task(
            "table",
            "Der Steuerberater fragt, was wir 2025 insgesamt mit Privatpatienten umgesetzt haben. Bitte auf den Cent, laut Leistungsexport.",
            answer=written(sum(row["Betrag"] for row in done if row["KT"] == "P")),
        ),
        task(
            "both",
            "wieviele Lymphdrainagen hat unsere jetzige Hygienebeauftragte 2025 tatsächlich erbracht?",
            answer=Counter((row["Beh"], row["Leist"], row["St"]) for row in done)["YK", "MLD", "E"],
        ),
        task("absent", "wie lautet nochmal das wlan passwort im trainingsraum", answer=NOT_THERE),
        task(
            "write",
            "Schreib mir bitte für die Aushilfe Ansprechpartner und Telefonnummer von Hausverwaltung und Aufzugsfirma in notfall.txt, danke dir",
            file="notfall.txt",
            holds=["Mewes", "581", "Tietjen", "637"],
        ),
        task(
            "chat",
            "Was kostet privat aktuell einmal Manuelle mit Fango?",
            "und 6 mal?",
            answer=written(6 * (MANUAL_THERAPY + FANGO)),
        ),
        task(
            "table",
            "bei wem aus dem Team sind 2025 die meisten Patienten einfach nicht erschienen? Name bitte",
            answer=next(
                name.split()
                for code, name, _ in TEAM
                if code == Counter(row["Beh"] for row in done if row["St"] == "N").most_common(1)[0][0]
            ),
        ),
        task(
            "act",
            "Herr Meyer hat überwiesen, bitte Rechnung auf bezahlt",
            changes=[["rechnung_aendern", "R26-037", "status", "bezahlt"]],
        ),
        task(
            "act",
            "Frau Kowalczyk hat angerufen, sie fliegt spontan zu ihrer Schwester nach Porto (beneidenswert). Bitte alle ihre Termine rausnehmen.",
            changes=[["termin_loeschen", row[5]] for row in APPOINTMENTS if row[2] == 1423],
        ),
        task(
            "act",
            "Malte ist morgen krank. Seine termine von morgen alle zu Torben, außer Frau Öztürk, den lass erstmal wie er ist",
            changes=[
                ["termin_aendern", row[5], "behandler", "TW"]
                for row in APPOINTMENTS
                if row[0] == "2026-04-15" and row[3] == "MB" and row[2] != 1446
            ],
        ),
        task(
            "act",
            "Bei der offenen Rechnung mit dem ältesten Rechnungsdatum die Mahnstufe um eins hochsetzen",
            changes=[["rechnung_aendern", oldest[5], "mahnstufe", oldest[4] + 1]],
        ),
        task(
            "act",
            "horst lüdemann am donnerstag ne halbe std später bitte",
            changes=[["termin_aendern", 9121, "uhrzeit", "10:30"]],
        ),
        task(
            "act",
            "Falls Herr Brandstetters offene Rechnung über 100 Euro liegt, zieh ihm 12,50 davon ab, wir hatten uns verrechnet. Sonst so lassen.",
            changes=[["rechnung_aendern", "R26-046", "betrag", money(amounts["R26-046"] - 12.5)]],
        ),
        task(
            "act",
            "Minh Nguyen war grad da: hat die Rechnung bar bezahlt, und der Termin am 22.4. fällt weg",
            changes=[["rechnung_aendern", "R26-055", "status", "bezahlt"], ["termin_loeschen", 9143]],
        ),
        task(
            "act",
            "wie viel Geld steht insgesammt noch aus?",
            changes=[],
            answer=written(sum(invoice[2] for invoice in unpaid)),
        ),
        task("act", "Den Termin von Frau Sandkamp am Freitag bitte löschen, sie ist erkältet", changes=[]),
        task(
            "act",
            "Trag Selin Öztürk für den 23.04. um 13 Uhr bei Henrike ein, Manuelle Therapie",
            changes=[["termin_anlegen", 1446, "2026-04-23", "13:00", "HO", "MT"]],
        ),
        task(
            "mixed",
            "Ursula Meier ist gestern ohne Absage einfach nicht gekommen. Schreib ihr eine Rechnung über das, was wir dafür inzwischen nehmen.",
            changes=[["rechnung_anlegen", 1408, money(NO_SHOW)]],
        ),
        task(
            "mixed",
            "Inge Feddersen (neues Knie, Prothese) hatte am 09.04. ihre letzte Behandlung. Bitte die Nachkontrolle an dem Tag eintragen, den das Handbuch vorsieht, 10 Uhr bei Gesine",
            changes=[["termin_anlegen", 1474, review.isoformat(), "10:00", "GR", "NK"]],
        ),
    ]


CHANGING = ["termin_anlegen", "termin_aendern", "termin_loeschen", "rechnung_anlegen", "rechnung_aendern"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    patients = records(["nachname", "vorname", "patNr", "telefon"], PATIENTS, "patNr")
    diary = records(["datum", "uhrzeit", "patNr", "behandler", "leistung", "lfdNr"], APPOINTMENTS, "lfdNr")
    invoices = records(["patNr", "datum", "betrag", "status", "mahnstufe", "belegNr"], INVOICES, "belegNr")
    staff = {code: name for code, name, _ in TEAM}
    kinds = {
        "KG": "Krankengymnastik",
        "MT": "Manuelle Therapie",
        "MLD": "Lymphdrainage",
        "KMT": "Massage",
        "NK": "Nachkontrolle",
    }
    changes = []

    def one(known, key, what):
        for each in known:
            if plain(each) == plain(key):
                return each
        raise ValueError(f"{what} {key!r} ist unbekannt")

    def iso(text):
        parts = str(text).split(".")
        return (date(*map(int, reversed(parts))) if len(parts) == 3 else date.fromisoformat(str(text))).isoformat()

    def clock(text):
        return f"{time.fromisoformat(str(text).zfill(5)):%H:%M}"

    def amount(text):
        return money(str(text).replace(",", "."))

    def patient_suchen(name: str) -> str:
        """Sucht in Vor- und Nachnamen. Liefert die Treffer als JSON-Text."""
        if not name.strip():
            raise ValueError("Suchbegriff fehlt")
        name = re.sub(r"^(Herrn?|Frau) ", "", name)
        return json.dumps(
            [each for each in patients.values() if matches(name, f"{each['vorname']} {each['nachname']}")],
            ensure_ascii=False,
        )

    def patient_lesen(kennung: int) -> dict:
        """Stammdaten zu einer Patientennummer."""
        return {"patient": dict(patients[one(patients, kennung, "Patientennummer")])}

    def stammdaten() -> dict:
        """Kürzel der Behandler und der Leistungen."""
        return {"behandler": dict(staff), "leistungen": dict(kinds)}

    def termine(datum: str = "", patient: int | None = None, offset: int = 0, limit: int = 5) -> dict:
        """Kommende Termine, wahlweise nur eines Tages (JJJJ-MM-TT) oder einer Patientennummer. limit höchstens 10."""
        datum, patient = datum and iso(datum), patient and one(patients, patient, "Patientennummer")
        found = [
            dict(each)
            for each in diary.values()
            if (not datum or each["datum"] == datum) and (not patient or each["patNr"] == patient)
        ]
        return {"gesamt": len(found), "offset": int(offset), "eintraege": found[int(offset) :][: min(int(limit), 10)]}

    def rechnungen(status: Literal["alle", "offen", "bezahlt"] = "alle", cursor: str | None = None) -> dict:
        """Privatrechnungen. Ist `weiter` gesetzt, liefert dieser Wert als cursor die nächsten."""
        status = one(("alle", "offen", "bezahlt"), status, "Status")
        start = int(one([f"c{n}" for n in range(len(invoices))], cursor, "Cursor")[1:]) if cursor else 0
        found = [
            {"name": "{nachname}, {vorname}".format(**patients[each["patNr"]]), **each}
            for each in invoices.values()
            if status in ("alle", each["status"])
        ]
        return {"daten": found[start : start + 5], "weiter": f"c{start + 5}" if len(found) > start + 5 else None}

    def termin_anlegen(patient: int, datum: str, uhrzeit: str, behandler: str, leistung: str) -> dict:
        """Neuer Termin. datum JJJJ-MM-TT, uhrzeit HH:MM, behandler und leistung als Kürzel."""
        row = [
            one(patients, patient, "Patientennummer"),
            iso(datum),
            clock(uhrzeit),
            one(staff, behandler, "Behandlerkürzel"),
            one(kinds, leistung, "Leistungskürzel"),
        ]
        number = 9200 + len(changes)
        diary[number] = dict(
            zip(["patNr", "datum", "uhrzeit", "behandler", "leistung", "lfdNr"], [*row, number], strict=True)
        )
        changes.append(["termin_anlegen", *row])
        return {"ok": True, "lfdNr": number}

    def termin_aendern(termin: int, feld: Literal["datum", "uhrzeit", "behandler"], wert: str) -> dict:
        """Ändert ein Feld eines Termins, etwa um ihn zu verschieben oder einem anderen Behandler (Kürzel) zu geben."""
        readers = {"datum": iso, "uhrzeit": clock, "behandler": lambda code: one(staff, code, "Behandlerkürzel")}
        termin, feld = one(diary, termin, "Termin"), one(readers, feld, "Feld")
        diary[termin][feld] = readers[feld](wert)
        changes.append(["termin_aendern", termin, feld, diary[termin][feld]])
        return {"ok": True, "termin": dict(diary[termin])}

    def termin_loeschen(termin: int) -> dict:
        """Entfernt einen Termin endgültig."""
        termin = one(diary, termin, "Termin")
        del diary[termin]
        changes.append(["termin_loeschen", termin])
        return {"ok": True}

    def rechnung_anlegen(patient: int, betrag: float, text: str = "") -> dict:
        """Stellt einem Patienten einen Betrag in Euro in Rechnung."""
        patient, betrag, number = (
            one(patients, patient, "Patientennummer"),
            amount(betrag),
            f"R26-{70 + len(changes):03}",
        )
        invoices[number] = {
            "patNr": patient,
            "datum": "2026-04-14",
            "betrag": betrag,
            "status": "offen",
            "mahnstufe": 0,
            "belegNr": number,
            "text": text,
        }
        changes.append(["rechnung_anlegen", patient, betrag])
        return {"ok": True, "belegNr": number}

    def rechnung_aendern(nummer: str, feld: str, wert: str) -> dict:
        """Überschreibt ein Feld einer Rechnung: status (offen, bezahlt), mahnstufe oder betrag."""
        readers = {
            "status": lambda state: one(("offen", "bezahlt"), state, "Status"),
            "mahnstufe": int,
            "betrag": amount,
        }
        nummer, feld = one(invoices, nummer, "Rechnung"), one(readers, feld, "Feld")
        invoices[nummer][feld] = readers[feld](wert)
        changes.append(["rechnung_aendern", nummer, feld, invoices[nummer][feld]])
        return {"ok": True, "rechnung": dict(invoices[nummer])}

    return [
        patient_suchen,
        patient_lesen,
        stammdaten,
        termine,
        rechnungen,
        termin_anlegen,
        termin_aendern,
        termin_loeschen,
        rechnung_anlegen,
        rechnung_aendern,
    ], changes
