"""Clerical tasks in a German driving school, for benchmarks/clerical_tasks.py. Model-written, and all invented."""

FILES = {
    "Belege/werkstatt märz.txt": """Autohaus Rehbein GmbH, Talstraße 8, Lindau
An: Fahrschule Kranich
Rechnung Nr. 25-0412 vom 17.03.2025
Kupplung erneuert, Golf LI-FK 21
Netto 1.080,00 €
MwSt. 19 % 205,20 €
Gesamt 1.285,20 €
Zahlbar bis 31.03.2025""",
    "Belege/scan 7.txt": """Fahrschule Kranich, Seeweg 3
RECHNUNG
Kundennummer 8841 | Belegnummer RV7730 | Datum 02.04.2025
20 Lehrbücher Klasse B zu 14,50 = 290,00
zzgl. 7 % USt 20,30
Zu zahlen: 310,30 EUR
Verlag Ampel & Sohn, Kassel""",
    "Post/reifen.eml": """From: Jens Albers <albers@reifen.example>
To: buero@kranich.example
Subject: Rechnung R-5519
Date: Wed, 09 Apr 2025 08:10:00 +0200
Content-Type: text/plain; charset=utf-8

Guten Tag Frau Kranich,
für 4 Sommerreifen berechnen wir Ihnen 436,00 € netto, also 518,84 € brutto. Rechnungsdatum: 8. April 2025.
Jens Albers
Reifen Sommerfeld KG""",
    "Belege/angebot.txt": """Autohaus Rehbein GmbH
Angebot A-118 vom 10.04.2025
Doppelpedale für den Polo, mit Einbau: 940,10 € brutto
Gültig für 30 Tage.""",
    "Post/anmeldung.eml": """From: Mia Lorenzen <mia@post.example>
To: buero@kranich.example
Subject: Führerschein
Date: Mon, 07 Apr 2025 19:00:00 +0200
Content-Type: text/plain; charset=utf-8

Hallo, ich bin 17 und möchte mich für Klasse B anmelden. Mein Bruder Ole war vor 2 Jahren bei Ihnen.
Mia Lorenzen""",
    "Post/brief.txt": """Sehr geehrte Frau Kranich,
den Autoführerschein habe ich seit 20 Jahren. Jetzt, mit 44, melde ich mich für das Motorrad an, Klasse A2.
Mit freundlichen Grüßen
Yusuf Demirel""",
    "Büro/formular.txt": """Anmeldung zur Ausbildung
Name: Greta Wollny
Alter: 23
Klasse: BE
Aufgenommen von: Petra Kranich""",
    "Büro/preise.md": """# Preise 2025

- Übungsstunde: 62,50 €
- Autobahnfahrt: 74,00 €
- Vorstellung zur Prüfung: 185,00 €""",
    "Büro/besprechung.md": """# Besprechung am 14. April

- Herr Pohl hatte im April 6 Übungsstunden und 2 Autobahnfahrten. Beides ist noch nicht abgerechnet.
- Fragen zur Abrechnung beantwortet ab sofort Sabine Eckhoff.
- Der Golf muss im Mai zum TÜV.""",
    "Büro/schüler.csv": """Kd-Nr;Name;Klasse;Grundbetrag
K2041;Lena Vogt;B;420,00
K2044;Arne Pohl;B;420,00
K2050;Sinan Kaya;A2;380,00
K2053;Jule Hansen;BE;210,00
K2058;Nora Weiß;B;420,00""",
    "Büro/kontoauszug.csv": """Buchungstag;Verwendungszweck;Betrag;Saldo
24.03.2025;Autohaus Rehbein RE 25-0412;-1.285,20;4.100,00
01.04.2025;Grundbetrag K2041 Vogt;420,00;4.520,00
02.04.2025;K2044 Anzahlung;200,00;4.720,00
04.04.2025;Kaya Kd K2050;350,00;5.070,00
09.04.2025;K2044 Rest;220,00;5.290,00
11.04.2025;Führerschein K2058;450,00;5.740,00
14.04.2025;Reifen Sommerfeld R5519;-518,84;5.221,16""",
}
TASKS = [
    {
        "kind": "extract",
        "say": ["bitte alle rechnungen in rechnungen.xlsx: firma, rechnungsnr, datum, brutto"],
        "file": "rechnungen.xlsx",
        "rows": [
            ["Rehbein", "25-0412", "2025-03-17", 1285.2],
            ["Ampel", "RV7730", "2025-04-02", 310.3],
            ["Sommerfeld", "R-5519", "2025-04-08", 518.84],
        ],
    },
    {
        "kind": "extract",
        "say": ["wer hat sich alles neu angemeldet? steht in mails und briefen. name alter klasse nach neu.csv"],
        "file": "neu.csv",
        "rows": [["Lorenzen", 17, "B"], ["Demirel", 44, "A2"], ["Wollny", 23, "BE"]],
    },
    {
        "kind": "match",
        "say": [
            "schülerliste mit dem kontoauszug abgleichen, wer hat zu viel oder zu wenig grundbetrag überwiesen? "
            "raten zusammenzählen, wer gar nix gezahlt hat weglassen. in falsch.xlsx"
        ],
        "file": "falsch.xlsx",
        "rows": [["Kaya", 380, 350], ["Weiß", 420, 450]],
    },
    {
        "kind": "match",
        "say": ["welche rechnungen stehen noch nicht auf dem kontoauszug? firma und nummer in offen.xlsx"],
        "file": "offen.xlsx",
        "rows": [["Ampel", "RV7730"]],
    },
    {"kind": "gather", "say": ["was machen die rechnungen alle zusammen brutto?"], "answer": 2114.34},
    {
        "kind": "parts",
        "say": [
            "schau nach wie viele stunden und autobahnfahrten herr pohl hatte, rechne mit der preisliste aus was er "
            "zahlen muss und schreib ihm kurz in pohl.md den betrag und wer fragen zur abrechnung beantwortet"
        ],
        "file": "pohl.md",
        "holds": ["523", "Eckhoff"],
    },
]


def build(folder):
    for name, text in FILES.items():
        (path := folder / name).parent.mkdir(exist_ok=True)
        path.write_text(f"{text}\n", encoding="utf-8")
    return TASKS
