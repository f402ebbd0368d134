"""A small print shop in Upper Austria: its shared folder, its order system, and everyday tasks on them, in German.

The office and its tasks are model-written. The people and firms are made up, and the answers are computed.
"""

import csv
import io
import random
from collections import Counter
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path

HEUTE = date(2026, 5, 12)
FLYER, PLAKAT, EXPRESS, VEREIN, PROOF, MAHNSPESEN = 164, 7.4, 35, 12, 27, 14
LAGERTAGE, ZONE_2, WARTUNG_MONAT, FREIKLICKS, KLICK = 45, 23, 189, 12000, 0.042

HANDBUCH = f"""
# Vorbemerkung
Stand Oktober 2025. Hier steht, wie wir in der Druckerei Haselgruber arbeiten. Was später in einer Besprechung
beschlossen wird, geht vor. Die Grundpreise stehen in der Preisliste, die jedes Jahr im Jänner neu aufgelegt wird.
# Annahme
Der Schalter ist Montag bis Donnerstag von 7:30 bis 16:30 Uhr besetzt, am Freitag bis Mittag. Jeder Auftrag bekommt
eine Tasche, auch wenn es nur fünfzig Kopien sind. Darauf gehören Auflage, Endformat, Papier, Farbigkeit und eine
Rufnummer. Wer am Telefon bestellt, erhält eine kurze Bestätigung per Mail. Parten werden immer vorgezogen, und die
Namen der Angehörigen liest vor dem Druck eine zweite Person Buchstabe für Buchstabe gegen.
# Druckdaten
Wir brauchen ein PDF mit eingebetteten Schriften und 3 mm Überfüller. Bilder sollen im Endformat 300 dpi haben, bei
Plakaten genügt die Hälfte. Offene Dateien nehmen wir nur nach Rücksprache mit der Vorstufe. Fällt uns ein Tippfehler
auf, rufen wir an und bessern ihn nicht stillschweigend aus. Fremde USB-Sticks kommen nur an den Rechner beim Schalter.
# Freigabe
Ohne schriftliches Gut zum Druck wird keine Platte belichtet. Zwei Korrekturläufe sind im Preis enthalten, jeder
weitere wird nach Zeit verrechnet. Ein Ausdruck vom Bürodrucker ist nicht farbverbindlich. Wer auf seine Hausfarbe
Wert legt, soll einen Proof bestellen oder zum Andruck kommen.
# Zuschläge und Nachlässe
Für Fertigung binnen 24 Stunden verrechnen wir einen Expresszuschlag von 25 % auf den Listenpreis. Eingetragene
Vereine und Feuerwehren erhalten {VEREIN} % Nachlass auf den Listenpreis, nicht aber auf die Zustellung. Alle anderen
Nachlässe vergibt nur die Chefin. Angebote halten wir vier Wochen, weil sich die Papierpreise laufend ändern.
# Drucksaal
Papier steht vor dem Druck mindestens einen Tag verpackt im Saal, sonst wellt es sich. Die Luftfeuchtigkeit wird in
der Früh abgelesen und soll bei 50 bis 55 % liegen. Offsetbogen trocknen über Nacht, bevor sie geschnitten werden.
An der Schneidemaschine arbeitet immer nur eine Person, und Lehrlinge nur unter Aufsicht. Gebrauchte Putztücher
gehören in den Blechbehälter mit Deckel. Von jedem Auftrag kommen drei Belegstücke in die Tasche.
# Abholung und Zustellung
Fertige Ware wird beschriftet und ins Regal beim Hintereingang gestellt. Nicht behobene Erzeugnisse verwahren wir
{LAGERTAGE} Kalendertage ab der Fertigmeldung, danach werden sie makuliert. Die Rechnung bleibt trotzdem zu bezahlen.
Der Bus fährt am Dienstag und am Donnerstag aus. Der Lieferschein kommt unterschrieben zurück ins Büro.
# Beanstandungen
Mängel sind binnen acht Tagen ab Übernahme zu melden. Wir lassen uns Muster bringen und vergleichen sie mit der
Freigabe. Liegt der Fehler bei uns, drucken wir nach. Mehr- oder Minderlieferungen bis 5 % sind kein Mangel.
# Zahlung
Rechnungen sind nach 21 Tagen ohne Abzug fällig. Die erste Mahnung ist kostenlos, für die zweite buchen wir 9 Euro
Spesen auf das Kundenkonto. Wahlwerbung drucken wir nur gegen Vorauskassa. Die Handkassa wird am Freitag gezählt.
"""
WARTUNG = [
    "Wartungsvertrag Nr. 88-2041 zwischen Traunviertler Bürotechnik und Druckerei Haselgruber",
    "1. Gegenstand ist die Digitaldruckmaschine Veloprint C70. Alle Beträge verstehen sich ohne Umsatzsteuer.",
    f"2. Die Monatspauschale beträgt {WARTUNG_MONAT} Euro und deckt {FREIKLICKS} Klicks im Monat ab.",
    f"3. Jeder weitere Klick kostet {str(KLICK).replace('.', ',')} Euro.",
    "4. Toner, Trommeln und Anfahrt sind inbegriffen. Papier und Heftklammern stellt der Kunde bei.",
    "5. Störungen, die bis 10 Uhr gemeldet werden, bearbeitet ein Techniker noch am selben Werktag.",
    "6. Der Vertrag kann mit einer Frist von drei Monaten zum Jahresende schriftlich gekündigt werden.",
]
TEXTE = {
    "Preise/Preisliste 2026.md": f"""# Preisliste, gültig ab 7. Jänner 2026

Alle Preise in Euro, netto. Dazu kommen 20 % USt.

| Produkt | 500 Stück | 1000 Stück | 2500 Stück |
|---|---|---|---|
| Flyer A6, beidseitig | 58 | 76 | 112 |
| Flyer A5, beidseitig | 84 | 109 | {FLYER} |
| Briefpapier A4 | 92 | 128 | 215 |
| Visitenkarten | 64 | 88 | 149 |

Plakate je Stück: A2 4,60, A1 {f"{PLAKAT:.2f}".replace(".", ",")}, A0 13,80.

Farbverbindlicher Proof: {PROOF} je Motiv. Satzarbeiten: 72 je Stunde.
""",
    "Preise/alt/Preisliste 2025.md": """# Preisliste 2025 (netto, gültig bis 31. Dezember 2025)

Flyer A5, beidseitig: 500 Stück 79, 1000 Stück 99, 2500 Stück 152. Plakate je Stück: A2 4,20, A1 6,90, A0 12,50.
Farbverbindlicher Proof: 22 je Motiv. Satzarbeiten: 68 je Stunde.
""",
    "Preise/zustellung NEU.txt": f"""Zustellung mit unserem Bus, netto je Fahrt (seit Jänner 2026)

Zone 1: 11 Euro - Wels, Thalheim
Zone 2: {ZONE_2} Euro - Marchtrenk, Gunskirchen, Lambach
Zone 3: 37 Euro - Linz, Grieskirchen, Gmunden
""",
    "Besprechungen/2026-02-03.md": """# Besprechung am 3. Februar 2026

Anwesend: Gerlinde, Sepp, Mirela, Tobias

1. Sepp hätte gern 50 % Expresszuschlag, weil er dauernd umrüsten muss. Vertagt.
2. Hardcover und Fadenheftung vergeben wir ab sofort an die Buchbinderei Zauner statt an Leitgeb.
3. Der Bus braucht im April das Pickerl. Tobias macht den Termin aus.
""",
    "Besprechungen/2026-04-14.md": f"""# Besprechung am 14. April 2026

Anwesend: Gerlinde, Sepp, Mirela. Tobias ist in der Berufsschule.

1. Der Expresszuschlag steigt ab 1. Mai auf {EXPRESS} %. Das Handbuch wird erst im Herbst nachgezogen.
2. Die Spesen für die zweite Mahnung betragen ab sofort {MAHNSPESEN} Euro.
3. Mirela schlägt vor, den Nachlass für Vereine auf 15 % zu erhöhen. Abgelehnt.
4. Betriebsurlaub ist heuer vom 3. bis 14. August.
""",
    "Export/Spalten.txt": """auftr_2025.csv: eine Zeile je Auftrag des Jahres 2025
anr = Auftragsnummer, dat = Eingang, kd = Kundennummer, aufl = Auflage, nto = Auftragswert in Euro ohne USt
pg = Produktgruppe: FL Flyer, PL Plakate, BR Broschüren, GD Geschäftsdrucksachen, PA Parten
st = Status: F fakturiert, S storniert, R reklamiert

pap_eing_2025.csv: eine Zeile je Papierlieferung des Jahres 2025
ls = Lieferschein, dat = Tag, lf = Kürzel laut Lieferantenliste, kg = Gewicht
bef = Befund: OK einwandfrei, TS Transportschaden, FW falsche Ware
""",
    "Büro/Durchwahlen.txt": "Gerlinde Haselgruber (Chefin) 10\nMirela Hodžić (Vorstufe) 12\nSepp Aigner (Druck) 14\n",
    "Büro/falzmaschine!!.txt": "Zieht sie doppelt ein, Walzen abwischen und den Stapel auffächern. Nicht schrauben!\n",
}
MAILS = {
    "AW Lieferungen": (
        "Rita Pühringer <rita@almtalpapier.example>",
        "Mon, 02 Mar 2026 09:14:00 +0100",
        "Grüß Sie, wir liefern ab April nur noch mittwochs. Bestellschluss ist Montag, 12 Uhr.\n\nRita Pühringer",
    ),
    "WG Papierlieferant": (
        "Gerlinde Haselgruber <gerlinde@haselgruber.example>",
        "Thu, 19 Mar 2026 16:40:00 +0100",
        "Mir reicht es. Bei Donaukarton wird nichts mehr bestellt, die Rechnung war wieder falsch.\n\n"
        "> Sollen wir den Karton diesmal bei Almtal oder bei Donaukarton nehmen? Sepp",
    ),
    "AW Anfrage Goldprägung": (
        "Florian Zauner <florian@zauner.example>",
        "Wed, 06 May 2026 07:52:00 +0200",
        "Servus Mirela, Goldprägung machen wir. Einen Preis sage ich dir, sobald ich das Motiv gesehen habe.\n"
        "Die Fadenheftung für die Ortschronik kommt auf 640 Euro netto.\n\nFlorian",
    ),
}
LIEFERANTEN = [
    ("ALM", "Almtal Papier", "Papier", "Rita Pühringer", "0660 5550142"),
    ("DOK", "Donaukarton", "Papier, Karton", "Kurt Wimmer", "0660 5550277"),
    ("NOP", "Nordwald Papiergroßhandel", "Papier", "Ayse Demir", "0660 5550318"),
    ("ZAU", "Buchbinderei Zauner", "Bindearbeiten", "Florian Zauner", "0660 5550463"),
    ("LEI", "Buchbinderei Leitgeb", "Bindearbeiten", "Anni Leitgeb", "0660 5550529"),
    ("TBT", "Traunviertler Bürotechnik", "Service Digitaldruck", "Goran Ilić", "0660 5550684"),
    ("SCH", "Schleiferei Ortner", "Messer für die Schneidemaschine", "Max Ortner", "0660 5550791"),
]
KUNDEN = [
    (2104, "Gasthof Zur Traunbrücke", "Wels", 0),
    (2117, "Musikverein Sonnleiten", "Gunskirchen", 212.4),
    (2123, "Bäckerei Stadlbauer", "Lambach", 386.5),
    (2131, "Autohaus Stadler", "Linz", 1240),
    (2146, "Dr. Eva Kronberger", "Thalheim", 0),
    (2152, "Tanzschule Moser", "Wels", 97.2),
    (2168, "Installateur Moser KG", "Marchtrenk", 655),
    (2175, "Weinhaus Reisinger", "Gmunden", 0),
]
AUFTRAEGE = [  # number, customer, title, run, due, status, machine
    (6402, 2104, "Speisekarten Winter", 80, "2026-01-16", "AB", "DIG"),
    (6431, 2131, "Prospekt Frühjahr", 5000, "2026-03-20", "AB", "OF4"),
    (6458, 2146, "Terminkarten", 1000, "2026-05-08", "FE", "DIG"),
    (6460, 2104, "Speisekarten Sommer", 120, "2026-05-19", "OF", "DIG"),
    (6463, 2117, "Festschrift 75 Jahre", 600, "2026-05-27", "OF", "OF4"),
    (6465, 2152, "Kursprogramm Herbst", 1500, "2026-06-09", "OF", "DIG"),
    (6466, 2168, "Lieferscheinblöcke", 50, "2026-05-21", "OF", "OF2"),
    (6469, 2123, "Sammelpässe", 3000, "2026-05-18", "OF", "OF4"),
    (6471, 2131, "Kuverts C5", 2000, "2026-05-22", "OF", "OF2"),
    (6472, 2146, "Briefpapier", 500, "2026-05-26", "OF", "DIG"),
    (6474, 2175, "Flaschenanhänger", 900, "2026-05-11", "FE", "OF2"),
    (6477, 2117, "Plakate Zeltfest", 60, "2026-05-29", "OF", "PLO"),
    (6478, 2152, "Ballkarten", 400, "2026-05-15", "OF", "DIG"),
    (6481, 2175, "Preisfolder", 750, "2026-06-02", "OF", "OF2"),
]
MASCHINEN = {"OF2": "Zweifarben-Offset", "OF4": "Vierfarben-Offset", "DIG": "Digitaldruck", "PLO": "Plotter"}
STATUS = {"OF": "offen", "FE": "fertig", "AB": "abgeholt", "ST": "storniert"}
FEHLANZEIGE = [
    *(f"nicht {wort}" for wort in ("gefunden", "finden", "angegeben", "genannt", "enthalten", "ermittel", "hervor")),
    *(f"keine {wort}" for wort in ("Angabe", "Information")),
    "nicht in den",
    "kein Preis",
    "keinen Preis",
]


def exporte():
    zufall = random.Random(4600)

    def tage(anzahl):
        return sorted(date(2025, 1, 2) + timedelta(zufall.randrange(355)) for _ in range(anzahl))

    auftraege = [
        {
            "anr": 5000 + n,
            "dat": tag,
            "kd": zufall.randrange(2100, 2180),
            "pg": zufall.choices(["FL", "PL", "BR", "GD", "PA"], [8, 4, 3, 7, 3])[0],
            "aufl": zufall.choice([50, 100, 250, 500, 1000, 2500]),
            "nto": round(zufall.uniform(40, 890), 2),
            "st": zufall.choices("FSR", [30, 2, 1])[0],
        }
        for n, tag in enumerate(tage(1380))
    ]
    papier = [
        {
            "ls": f"LS{71000 + n}",
            "dat": tag,
            "lf": zufall.choices(["ALM", "DOK", "NOP"], [5, 2, 3])[0],
            "kg": zufall.randrange(8, 140),
            "bef": zufall.choices(["OK", "TS", "FW"], [20, 2, 1])[0],
        }
        for n, tag in enumerate(tage(1040))
    ]
    return auftraege, papier


def schreibe(folder, auftraege, papier):
    from docx import Document
    from openpyxl import Workbook
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    def pfad(name):
        ziel = Path(folder, name)
        ziel.parent.mkdir(parents=True, exist_ok=True)
        return ziel

    for name, text in TEXTE.items():
        pfad(name).write_text(text, encoding="utf-8")
    for betreff, (absender, datum, text) in MAILS.items():
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Date"], mail["Subject"] = absender, "buero@haselgruber.example", datum, betreff
        mail.set_content(text)
        pfad(f"Mails/{betreff}.eml").write_bytes(bytes(mail))
    for name, zeilen in (("auftr_2025", auftraege), ("pap_eing_2025", papier)):
        text = io.StringIO()
        csv.writer(text, delimiter=";").writerows([list(zeilen[0]), *(zeile.values() for zeile in zeilen)])
        pfad(f"Export/{name}.csv").write_bytes(text.getvalue().encode())
    handbuch = Document()
    for abschnitt in HANDBUCH.split("\n# ")[1:]:
        titel, *zeilen = abschnitt.splitlines()
        handbuch.add_heading(titel, 1)
        handbuch.add_paragraph(" ".join(zeilen))
    handbuch.save(pfad("Büro/Betriebshandbuch_v4 final.docx"))
    mappe = Workbook()
    mappe.active.title = "Lieferanten"
    for zeile in [["Lieferanten, Stand Jänner 2026"], [], ["Kürzel", "Firma", "Wofür", "Kontakt", "Tel"], *LIEFERANTEN]:
        mappe.active.append(zeile)
    mappe.save(pfad("Einkauf/Lieferantenliste (2).xlsx"))
    stil = getSampleStyleSheet()["BodyText"]
    vertrag = SimpleDocTemplate(str(pfad("Einkauf/Wartungsvertrag C70.pdf")), invariant=1)
    vertrag.build([Paragraph(absatz, stil) for absatz in WARTUNG])


def build(folder):
    """Writes the files, and returns the tasks."""
    auftraege, papier = exporte()
    schreibe(folder, auftraege, papier)
    heute = f"Heute ist Dienstag, der {HEUTE:%d.%m.%Y}."
    schaeden = Counter(zeile["lf"] for zeile in papier if zeile["bef"] == "TS")
    plakate = [zeile["nto"] for zeile in auftraege if zeile["pg"] == "PL" and zeile["st"] == "F"]
    offen = [zeile for zeile in AUFTRAEGE if zeile[5] == "OF"]

    def task(kind, *say, **outcome):
        return {"kind": kind, "say": list(say), **outcome}

    return [
        task(
            "working",
            "kunde will 2500 A5 flyer beidseitig bis morgen früh, eilig. was macht das netto, holt selber",
            answer=round(FLYER * (1 + EXPRESS / 100), 2),
            instructions=heute,
        ),
        task(
            "working",
            "Zähler der Digitalmaschine sagt 19.500 Klicks im April. was zahlen wir dafür insgesamt an Wartung, netto?",
            answer=round(WARTUNG_MONAT + (19500 - FREIKLICKS) * KLICK, 2),
        ),
        task(
            "table",
            "wieviel haben wir 2025 mit plakaten gemacht? netto, nur die mit status fakturiert",
            answer=round(sum(plakate), 2),
        ),
        task("table", "Wie oft is 2025 eine Papierlieferung am Transport beschädigt worden", answer=schaeden.total()),
        task(
            "both",
            "der händler bei dem die Chefin nix mehr bestellt, wieviel kilo hat uns der 2025 gesamt geliefert",
            answer=sum(zeile["kg"] for zeile in papier if zeile["lf"] == "DOK"),
        ),
        task(
            "both",
            "Die Firma, die jetzt nur mehr am Mittwoch kommt: wie oft hat die uns 2025 was Falsches gebracht?",
            answer=sum(zeile["lf"] == "ALM" and zeile["bef"] == "FW" for zeile in papier),
        ),
        task("hops", "brauch gschwind die nummer von denen die jetzt unsere hardcover machen", answer="5550463"),
        task("absent", "was verlangt der Zauner für Goldprägung", answer=FEHLANZEIGE),
        task("absent", "Wie hoch ist der Selbstbehalt bei der Kasko von unserem Bus?", answer=FEHLANZEIGE),
        task(
            "write",
            "schreib mir Firma und Telefon vom Messerschleifer und vom Digitaldruck-Service in notfall.txt",
            file="notfall.txt",
            holds=["Ortner", "5550791", "Traunviertler", "5550684"],
        ),
        task(
            "write",
            "Bitte einen Aushang als aushang.txt: wie viele Tage wir fertige Ware aufheben, wenn sie keiner holt, "
            "und wieviel Prozent Eilaufträge jetzt mehr kosten. Zahlen in Ziffern",
            file="aushang.txt",
            holds=[str(LAGERTAGE), str(EXPRESS)],
            instructions=heute,
        ),
        task(
            "chat",
            "was kosten 40 plakate A1 netto",
            "ah, ist für die Feuerwehr. und dann?",
            answer=round(40 * PLAKAT * (1 - VEREIN / 100), 2),
            instructions=heute,
        ),
        task(
            "mixed",
            "Autohaus Stadler kriegt heut die 2. Mahnung, buch ihnen bitte die Spesen drauf",
            changes=[["konto_belasten", 2131, float(MAHNSPESEN)]],
            instructions=heute,
        ),
        task(
            "mixed",
            "die sammelpässe führen wir dem Stadlbauer mit dem bus nach Lambach. fahrt netto aufs kundenkonto bitte",
            changes=[["konto_belasten", 2123, float(ZONE_2)]],
        ),
        task(
            "mixed",
            "Weinhaus Reisinger hat Proofs für 3 Motive bekommen, bitte netto in einem Betrag anlasten",
            changes=[["konto_belasten", 2175, float(3 * PROOF)]],
            instructions=heute,
        ),
        task("act", "Frau Dr. Kronberger hat grad ihre Terminkarten mitgenommen", changes=[["setStatus", 6458, "AB"]]),
        task(
            "act",
            "Musikverein hat angerufen, es kommen mehr Leut als gedacht. von der festschrift 150 stück mehr bitte",
            changes=[["auflage_aendern", 6463, 600 + 150]],
        ),
        task(
            "act",
            "die Zweifarben ist hin!! alles was dort noch offen ist auf die Vierfarben umplanen",
            changes=[["umplanen", zeile[0], "OF4"] for zeile in offen if zeile[6] == "OF2"],
        ),
        task(
            "act",
            "tanzschule moser braucht die ballkarten schon übermorgen, trag das ein",
            changes=[["termin_setzen", 6478, (HEUTE + timedelta(2)).isoformat()]],
            instructions=heute,
        ),
        task(
            "act",
            "Wenn die Bäckerei Stadlbauer über 500 Euro bei uns offen hat, storniere die Sammelpässe. "
            "sonst sag mir nur wieviel es ist",
            changes=[],
            answer=next(saldo for nummer, _, _, saldo in KUNDEN if nummer == 2123),
        ),
    ]


CHANGING = ["setStatus", "auflage_aendern", "umplanen", "termin_setzen", "konto_belasten"]


def system():
    """The shop's own functions, and the list in which they record what they change."""
    kunden = {nummer: {"kdnr": nummer, "name": name, "ort": ort} for nummer, name, ort, _ in KUNDEN}
    salden = {zeile[0]: zeile[3] for zeile in KUNDEN}
    spalten = ["anr", "kdnr", "titel", "aufl", "termin", "st", "masch"]
    bestand = {zeile[0]: dict(zip(spalten, zeile, strict=True)) for zeile in AUFTRAEGE}
    changes = []

    def schluessel(tabelle, wert, was):
        treffer = [key for key in tabelle if str(key) == str(wert).strip().upper()]
        if not treffer:
            raise ValueError(f"{was} {wert!r} gibt es nicht")
        return treffer[0]

    def aendere(funktion, anr, feld, wert):
        anr = schluessel(bestand, anr, "Auftrag")
        bestand[anr][feld] = wert
        changes.append([funktion, anr, wert])
        return dict(bestand[anr])

    def kundenSuche(name: str = "") -> list[dict]:
        """Sucht Kunden nach Teilen des Namens. Leer = alle."""
        teile = (name or "").lower().split()
        return [dict(kunde) for kunde in kunden.values() if all(teil in kunde["name"].lower() for teil in teile)]

    def auftragsliste(kdnr: int | None = None, st: str = "", masch: str = "", seite: int = 1) -> dict:
        """Aufträge, 6 je Seite. st: OF offen, FE fertig, AB abgeholt, ST storniert. masch: Maschinenkürzel."""
        auswahl = list(bestand.values())
        for feld, wert, tabelle in (("kdnr", kdnr, kunden), ("st", st, STATUS), ("masch", masch, MASCHINEN)):
            if wert:
                gesucht = schluessel(tabelle, wert, feld)
                auswahl = [zeile for zeile in auswahl if zeile[feld] == gesucht]
        seite = max(int(seite), 1)
        zeilen = [dict(zeile) for zeile in auswahl[6 * (seite - 1) : 6 * seite]]
        return {"seite": seite, "seiten": max((len(auswahl) + 5) // 6, 1), "zeilen": zeilen}

    def maschinen() -> str:
        """Kürzel der Maschinen"""
        return "\n".join(f"{kuerzel}={name}" for kuerzel, name in MASCHINEN.items())

    def op_saldo(kdnr: int) -> dict:
        """Summe der offenen Posten eines Kunden."""
        kdnr = schluessel(kunden, kdnr, "Kundennummer")
        return {"kdnr": kdnr, "offen_eur": salden[kdnr]}

    def setStatus(anr: int, st: str) -> dict:
        """Status eines Auftrags: OF offen, FE fertig, AB abgeholt, ST storniert."""
        return aendere("setStatus", anr, "st", schluessel(STATUS, st, "Status"))

    def auflage_aendern(anr: int, aufl: int) -> dict:
        """Überschreibt die Gesamtauflage."""
        return aendere("auflage_aendern", anr, "aufl", int(aufl))

    def umplanen(anr: int, masch: str) -> dict:
        """Legt einen Auftrag auf eine andere Maschine (Kürzel)."""
        return aendere("umplanen", anr, "masch", schluessel(MASCHINEN, masch, "Maschine"))

    def termin_setzen(anr: int, termin: str) -> dict:
        """Neuer Liefertermin, JJJJ-MM-TT."""
        return aendere("termin_setzen", anr, "termin", date.fromisoformat(str(termin)).isoformat())

    def konto_belasten(kdnr: int, betrag: float, text: str = "") -> str:
        """Bucht Spesen oder Nebenleistungen (Euro, netto) auf das Kundenkonto."""
        kdnr, betrag = schluessel(kunden, kdnr, "Kundennummer"), round(float(betrag), 2)
        salden[kdnr] = round(salden[kdnr] + betrag, 2)
        changes.append(["konto_belasten", kdnr, betrag])
        return "gebucht"

    lesend = [kundenSuche, auftragsliste, maschinen, op_saldo]
    return [*lesend, setStatus, auflage_aendern, umplanen, termin_setzen, konto_belasten], changes
