"""An office that works in German.

A firm that hires out building machinery: its shared folder, its rental system, and everyday tasks on them. The world
and its tasks are model-written. Every person and firm is invented; numeric answers are computed.
"""

# ruff: noqa: E501

import csv
import io
import random
import re
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

NO_SHOW_MINUTES, THEFT_EXCESS, CHECK_DAYS = 75, 3750, 23
LOW_LOADER_BASE, LOW_LOADER_CENTS = 118, 290
FLOOR_SEIDL, FLOOR_HARTUNG = 14280, 12935
DIGGER_DAY, HAMMER_DAY, DIESEL, KEY = 139, 47, 2.65, 34

HANDBUCH = f"""
# 1. Wozu dieses Handbuch
Hier steht, wie wir bei Mietpark Rehberger arbeiten. Angefangen hat es mit einem Zettel neben der Kasse, als wir zwei Bagger und einen Anhänger hatten. Seitdem ist nach jedem teuren Fehler ein Absatz dazugekommen. Wer neu ist, liest es in der ersten Woche einmal ganz und schlägt später nach, bevor er rät.
Stand ist November 2025. Änderungen gibt Frau Rehberger per Rundmail bekannt, und die Mail geht dann dem Handbuch vor. Preise stehen absichtlich nicht hier, sondern im Ordner Preise. Hat ein Kunde einen Rahmenvertrag, gilt der Rahmenvertrag.
# 2. Hof und Theke
## 2.1 Öffnen und Schließen
Wir öffnen werktags um halb sieben und schließen um fünf, samstags um zwölf. Wer zuerst kommt, geht einmal den Zaun ab, hört den Anrufbeantworter ab und druckt die Tourenliste. Was über Nacht vor dem Tor abgestellt wurde, wird fotografiert, bevor es jemand bewegt. Abends kommen alle Zündschlüssel in den Tresor, die Zapfsäule wird abgeschaltet und der große Radlader quer vor die Ausfahrt gestellt.
## 2.2 Verhalten auf dem Hof
Es gilt Schrittgeschwindigkeit, auch für Stammkunden. Hinter der gelben Linie trägt jeder Warnweste und Sicherheitsschuhe. Kunden fahren keine Maschine selbst auf den Anhänger, solange keiner von uns einweist. Kinder bleiben im Auto oder an der Theke. Ausgelaufenes Öl wird sofort abgestreut; das Bindemittel steht neben dem Waschplatz und gehört danach in die schwarze Tonne.
## 2.3 Kasse
Die Kasse wird jeden Abend zu zweit gezählt. Mehr als 800 Euro bleiben nicht über Nacht im Haus. Kautionen nehmen wir nur per Karte und zahlen sie auf dieselbe Karte zurück, niemals bar und niemals an einen Bekannten des Mieters. Wer einen Fehlbetrag findet, schreibt ihn auf und gleicht ihn nicht aus der eigenen Tasche aus.
# 3. Anfrage und Reservierung
## 3.1 Beratung
Fragt zuerst, was gemacht werden soll, und erst dann, welches Gerät gewünscht ist. Wichtig sind die schmalste Stelle der Zufahrt, der Untergrund und bei Bühnen die Arbeitshöhe samt seitlicher Reichweite. Privatleute mieten fast immer eine Nummer zu klein und einen Tag zu kurz. Wer graben will, wird an die Leitungsauskunft erinnert, und wir vermerken das auf dem Vertrag.
## 3.2 Reservierungen
Reserviert wird eine Geräteklasse und kein bestimmtes Gerät. Erscheint ein Selbstabholer nicht zum vereinbarten Zeitpunkt, bleibt die Maschine noch {NO_SHOW_MINUTES} Minuten für ihn gesperrt; danach darf sie anderweitig vergeben werden. Vorher versuchen wir es einmal telefonisch. Absagen sind bis 24 Stunden vor Mietbeginn kostenlos. Ist die Klasse ausgebucht, geben wir die nächstgrößere zum selben Preis heraus, sofern sie auf die Baustelle passt.
## 3.3 Neukunden
Privatkunden legen den Ausweis im Original vor, Firmen zusätzlich die Gewerbeanmeldung oder den Registerauszug. Auf Rechnung vermieten wir erst nach der Bonitätsauskunft. Vorsicht ist geboten, wenn ein Unbekannter am Freitagnachmittag mehrere Maschinen will, nicht nach dem Preis fragt und nur eine Handynummer angibt. In dem Fall rufen wir die Firma unter der Nummer aus dem Register zurück.
# 4. Übergabe
## 4.1 Protokoll
Kein Gerät verlässt den Hof ohne unterschriebenes Protokoll. Hinein gehören Betriebsstunden, Tankstand, Zubehör und jede vorhandene Delle. Dazu kommen vier Fotos, eines von jeder Seite. Was bei der Ausgabe nicht festgehalten wurde, können wir bei der Rückgabe nicht berechnen, so offensichtlich es auch sein mag.
## 4.2 Einweisung
Jeder Mieter wird am laufenden Gerät eingewiesen, auch wenn er sagt, er mache das seit dreißig Jahren. Gezeigt werden Not-Aus, Schnellwechsler, Schmierstellen und der richtige Kraftstoff. Arbeitsbühnen geben wir nur an Volljährige heraus und nur zusammen mit dem Auffanggurt. Wer nach Alkohol riecht, bekommt nichts, und darüber wird an der Theke nicht verhandelt.
## 4.3 Selbstabholer
Wir prüfen Führerschein und Anhängelast anhand der Papiere und nicht nach Zuruf. Für die Ladungssicherung ist der Fahrer verantwortlich, trotzdem lassen wir niemanden mit zwei ausgefransten Gurten vom Hof. Beleuchtung und Abreißseil werden gemeinsam kontrolliert. Rüttelplatten gehören nicht lose in den Kofferraum.
# 5. Während der Miete
## 5.1 Mietzeit
Ein Miettag umfasst 8 Betriebsstunden. Was der Zähler darüber hinaus zeigt, wird anteilig nachberechnet. Samstag und Sonntag bleiben bei Firmen frei, wenn der Zähler stillstand. Verlängerungen trägt die Theke sofort im System ein, sonst wird dasselbe Gerät zweimal zugesagt. Die Miete endet mit der Freimeldung und nicht erst mit der Abholung, die Obhutspflicht des Kunden dagegen erst, wenn wir aufgeladen haben.
## 5.2 Störungen
Vieles lässt sich am Telefon klären: Batteriehauptschalter, hochgeklappte Armlehne, gedrückter Not-Aus, leerer Tank. Hilft das nicht, ist der Monteur im Landkreis binnen 3 Stunden vor Ort oder wir tauschen das Gerät. Ausfallzeit berechnen wir nicht. Für Stillstand der Kolonne kommen wir nicht auf, und niemand sagt am Telefon etwas anderes zu. Der Kunde repariert nichts selbst.
## 5.3 Schlechtwetter
Bei Frost oder Dauerregen können Firmenkunden ein Gerät bis acht Uhr morgens für den Tag stillmelden. Rückwirkend geht das nicht. Für Bautrockner, Heizgeräte und Pumpen gibt es keine Stillmeldung, denn die werden gerade bei solchem Wetter gebraucht.
## 5.4 Unfall und Diebstahl
Zuerst fragen wir, ob jemand verletzt ist. Danach bleibt alles stehen, wie es steht, bis Fotos gemacht sind. Einen Diebstahl zeigt der Mieter selbst bei der Polizei an und nennt uns das Aktenzeichen. Die Ortungsdaten gehen an die Polizei; keiner von uns fährt einer Maschine hinterher. Was die Versicherung trägt, steht im Versicherungsschein.
# 6. Rücknahme
Die Rücknahme erfolgt möglichst im Beisein des Kunden und immer unter Vorbehalt, weil man Risse erst nach dem Waschen sieht. Zählt Löffel, Meißel und Schlüssel nach. Fehlender Kraftstoff und grobe Verschmutzung werden nach der Nebenkostenliste berechnet. Angetrockneter Beton und Farbe sind keine Verschmutzung, sondern ein Schaden.
Verdeckte Schäden müssen wir dem Mieter spätestens {CHECK_DAYS} Kalendertage nach dem Tag der Rückgabe schriftlich anzeigen, mit Fotos und Kostenschätzung. Danach bleiben wir darauf sitzen. Normaler Verschleiß an Ketten, Zähnen und Reifen ist mit der Miete bezahlt. Die Kaution wird binnen 5 Werktagen freigegeben, wenn nichts offen ist.
Persönliche Sachen aus den Kabinen kommen mit einem Zettel in die Kiste unter der Theke und werden 6 Monate aufgehoben. Ausweise und Geldbörsen kommen in den Tresor, und der Kunde wird noch am selben Tag angerufen.
# 7. Werkstatt
## 7.1 Durchsicht
Nach jeder Miete wird gewaschen, abgeschmiert und probegefahren. Erst dann bekommt das Gerät den grünen Anhänger. Ein roter Anhänger heißt gesperrt, und den nimmt nur der Meister ab, auch wenn vorne ein Kunde wartet. Die große Wartung ist alle 500 Betriebsstunden fällig. Bei Langzeitmieten fahren wir dafür auf die Baustelle.
## 7.2 Prüfungen
Alle Maschinen werden einmal im Jahr von einer befähigten Person geprüft, Elektrogeräte zusätzlich nach jeder Rückgabe. Die Prüfbücher stehen im Meisterbüro, eine Kopie fährt im Gerät mit. Läuft die Plakette während einer geplanten Miete ab, wird vorher geprüft. Gurte und Ketten mit unleserlichem Etikett werden zerschnitten und weggeworfen.
## 7.3 Ersatzteile
Teile bis 350 Euro bestellt die Werkstatt selbst, darüber zeichnet die Geschäftsführung ab. Auf jeder Bestellung steht die Inventarnummer. Altteile aus Kundenschäden heben wir auf, bis die Rechnung bezahlt ist, denn mancher möchte sie sehen. Hydraulikschläuche werden ersetzt und nicht geflickt.
# 8. Transporte
Die Touren für den nächsten Tag stehen bis 15 Uhr fest. Zugesagt wird ein Zeitfenster und keine Uhrzeit. Auf der Baustelle muss jemand unterschreiben können, sonst nimmt der Fahrer das Gerät wieder mit. Über fremde Wiesen und frisches Pflaster fahren wir nur auf schriftliche Anweisung. Alles über 7,5 Tonnen fährt die Spedition. Lenk- und Ruhezeiten gelten auch dann, wenn der Polier schimpft.
# 9. Rechnungen und Mahnungen
Kurzmieten werden nach der Rückgabe abgerechnet, Langzeitmieten zum Monatsende. Das Zahlungsziel beträgt 14 Tage. Die erste Erinnerung ist freundlich und kostet nichts, die zweite Mahnung folgt 10 Tage später. Über eine Kundensperre entscheidet die Buchhaltung zusammen mit der Chefin. Nachlässe vergibt niemand im Vorbeigehen, sie stehen im Kundenstamm oder es gibt sie nicht.
Ändert ein Lieferant per Mail seine Bankverbindung, rufen wir unter der alten Nummer zurück. Mietverträge und Protokolle bewahren wir zehn Jahre auf. Ausweiskopien werden vernichtet, sobald der Vertrag abgerechnet ist.
# 10. Personal
Urlaub wird bis Ende Januar eingetragen. Von April bis Juni darf je Abteilung nur einer fehlen. Arbeitskleidung stellt und wäscht die Firma. Mitarbeiter dürfen freie Geräte übers Wochenende gegen den Kraftstoff leihen, aber nur mit Vertrag, weil sonst die Versicherung nicht greift. Trinkgeld kommt in die Kaffeekasse und wird beim Sommerfest ausgegeben.
"""

VERSICHERUNG = [
    [
        "Mainland Assekuranz: Maschinenversicherung",
        "Versicherungsschein MA-60-118274 für die Mietpark Rehberger GmbH. Laufzeit: 1. Januar bis 31. Dezember 2026.",
        "Versichert sind die im Verzeichnis genannten fahrbaren Geräte samt Anbauteilen, auf dem Betriebshof, beim Transport und am Einsatzort innerhalb Deutschlands.",
        "Ersetzt werden die Reparaturkosten, höchstens der Zeitwert. Bergungskosten sind bis 20.000 Euro mitversichert.",
    ],
    [
        "Selbstbehalte und Ausschlüsse",
        f"Der Selbstbehalt beträgt je Schadenfall 1.250 Euro. Bei Glasbruch beträgt er 300 Euro, bei Abhandenkommen durch Entwendung oder Raub {THEFT_EXCESS // 1000}.{THEFT_EXCESS % 1000} Euro und bei Versinken oder Verschlammen 5.000 Euro.",
        "Nicht versichert sind Verschleiß, Reifenschäden, Falschbetankung und Einsätze unter Tage oder auf Schwimmkörpern.",
    ],
    [
        "Im Schadenfall",
        "Melden Sie jeden Schaden binnen einer Woche unter 069 90009 440. Bewahren Sie beschädigte Teile auf, bis wir sie freigeben.",
        "Ab einer voraussichtlichen Höhe von 8.000 Euro beauftragen wir einen Sachverständigen. Notreparaturen dürfen Sie vorher ausführen.",
    ],
]
SPEDITION = [
    [
        "Schwertransporte Kolbeck: Konditionen 2026",
        "Für Mietpark Rehberger, gültig ab 12. Januar 2026. Alle Preise netto.",
        "Abrollkipper: Grundpreis 76 Euro je Fahrt, dazu 1,95 Euro je Kilometer.",
        f"Tieflader: Grundpreis {LOW_LOADER_BASE} Euro je Fahrt, dazu {LOW_LOADER_CENTS // 100},{LOW_LOADER_CENTS % 100} Euro je Kilometer.",
        "Lkw mit Ladekran: Grundpreis 164 Euro je Fahrt, dazu 3,30 Euro je Kilometer.",
        "Berechnet wird nur die beladene Strecke. Im Grundpreis sind keine Kilometer enthalten.",
    ],
    [
        "Bedingungen",
        "Für das Auf- und Abladen sind je 30 Minuten frei. Jede weitere angefangene halbe Stunde kostet 42 Euro.",
        "Aufträge für den Folgetag nehmen wir bis 14 Uhr an. Genehmigungen und Begleitfahrzeuge bei Überbreite berechnen wir nach Aufwand.",
    ],
]

TEXTS = {
    "Preise/Mietpreise 2026.md": f"""# Mietpreise ab 1. Januar 2026

Netto, in Euro.

| Gerät | Tag | Woche |
|---|---|---|
| Minibagger 1,8 t | 98 | 410 |
| Minibagger 3,5 t | {DIGGER_DAY} | 585 |
| Radlader | 152 | 640 |
| Scherenbühne 10 m | 112 | 455 |
| Rüttelplatte | 36 | 145 |
| Bautrockner | 17 | 79 |

## Anbaugeräte

Aufpreis je Tag: Hydraulikhammer {HAMMER_DAY}, Erdbohrer 39, Greifer 31. Ein Tieflöffel ist immer dabei.
""",
    "Preise/alt/Mietpreise 2025.md": """# Mietpreise 2025 (ungültig seit 31.12.2025)

Je Tag: Minibagger 1,8 t 92 Euro, Minibagger 3,5 t 129 Euro, Radlader 145 Euro. Hydraulikhammer 42 Euro Aufpreis.
Nebenkosten: Diesel 2,40 Euro je Liter, Zündschlüssel 28 Euro.
""",
    "Preise/Nebenkosten AKTUELL.txt": f"""NEBENKOSTEN ab Januar 2026, netto - bitte auf den Mietvertrag buchen

Diesel nachtanken, je Liter ...... {str(DIESEL).replace(".", ",")} Euro
Zündschlüssel, Ersatz ............ {KEY} Euro
Reinigung Kleingerät ............. 25 Euro
Reinigung Maschine ............... 85 Euro
Zurrgurt, Ersatz ................. 19 Euro

Eine Bearbeitungsgebühr kommt nicht dazu.
""",
    "Preise/ENTWURF 2027 nicht rausgeben.txt": """Nur Überlegungen von Jens, nichts beschlossen

3,5-Tonner auf 149? Hammer pauschal 50. Diesel müsste eigentlich 2,95 kosten, wenn man die Zeit mitrechnet. Im Herbst besprechen.
""",
    "Werkstatt/Partnerfirmen_v4.md": """# Partnerfirmen

Das Kürzel steht so auch in den Exporten.

| Kürzel | Firma | Wofür | Ansprechpartner | Telefon |
|---|---|---|---|---|
| HYD | Hydrofix Lauer | Hydraulikschläuche | Sven Lauer | 0171 3920114 |
| REI | Reifen Dombrowski | Reifen, Gummiketten | Petra Maas | 0171 3920267 |
| MOT | Motoren Eichhorn | Motoren | Ali Karaca | 0171 3920338 |
| LMT | Landtechnik Brüning | Reparaturen allgemein | Heiko Brüning | 0171 3920452 |
| ELO | Elektro Wendland | Bühnen, Elektrik | Nora Wendland | 0171 3920571 |
| SIC | Sicura Prüfdienst | Prüfungen | Gesine Tkaczyk | 0171 3920689 |
| PRF | Prüfwerk Süd | Prüfungen | Udo Rampf | 0171 3920723 |
| KOL | Schwertransporte Kolbeck | Transporte | Max Kolbeck | 0171 3920846 |
""",
    "Auswertung/Spalten Erklärung.txt": """Zu den beiden Exporten für 2025 (Birgit, Januar)

mietvertr_2025.csv: eine Zeile je abgerechnetem Mietvertrag.
  vnr = Vertragsnummer; beginn = erster Miettag; tage = Miettage; netto = Umsatz in Euro ohne Steuer
  grp: BAG = Bagger, LAD = Radlader, BUE = Arbeitsbühnen, VER = Verdichter, TRO = Bautrockner
  kd_art: G = gewerblich, P = privat

fremdrep_2025 - Kopie.csv: eine Zeile je Reparatur, die wir außer Haus gegeben haben.
  firma = Kürzel aus der Partnerliste; inv = Inventarnummer; kosten = Euro ohne Steuer
""",
    "Hof/Angebote/Seidl Waschplatz.txt": f"""Seidl Betonbau, Angebot 26-084 vom 18. August 2026

Waschplatz erneuern: alte Platte abbrechen und entsorgen, neue Platte mit Gefälle und Rinne, Anschluss an den vorhandenen Abscheider.
Festpreis {FLOOR_SEIDL // 1000}.{FLOOR_SEIDL % 1000} Euro netto. Bauzeit etwa zwei Wochen. Wir halten uns 8 Wochen an das Angebot gebunden.
""",
    "Besprechungen/Montagsrunde 06.07.26.md": """# Montagsrunde, 6. Juli 2026

Dabei: Carola, Jens, Birgit, Tarek, Lene.

Jahresprüfung der Bühnen. Beide Prüffirmen haben angeboten. Den Auftrag bekommt ab sofort Sicura, weil sie auch samstags auf den Hof
kommen. Prüfwerk Süd war etwas billiger, hat aber erst im Winter Termine.

Langzeitmieten. Wer ein Gerät länger als drei Monate hat, bekommt 2026 auf Nachfrage 12 % Nachlass auf seinen bisherigen Tagessatz.
Es wird nicht gerundet.

Der Hochdruckreiniger tropft. Tarek kümmert sich.
""",
    "Besprechungen/Montagsrunde 24.08.26.md": """# Montagsrunde, 24. August 2026

Dabei: Carola, Birgit, Tarek, Lene. Jens hat Urlaub.

An Landtechnik Brüning geben wir keine Aufträge mehr, nachdem der Radlader zum zweiten Mal mit losen Radmuttern zurückkam.
Mit Motoren Eichhorn sind wir trotz der Wartezeit zufrieden.

Carola möchte für den Waschplatz ein zweites Angebot. Lene bittet darum, Rückgaben gleich einzutragen, sonst stimmt die Liste nicht.
""",
    "Besprechungen/2025/juli.txt": """Montagsrunde 7. Juli 2025

Nachlass für Langzeitmieten in diesem Jahr 8 %. Die Bühnen prüft noch einmal Prüfwerk Süd. Das Sommerfest ist am letzten Freitag
im August, Jens besorgt den Grill.
""",
    "Büro/Durchwahlen.txt": """Carola Rehberger, Geschäftsführung, -10
Jens Rehberger, Vertrieb, -11
Birgit Aumann, Buchhaltung, -14
Tarek Haddou, Werkstattmeister, -20
Lene Forster, Theke und Disposition, -12
""",
    "Büro/Kartengerät geht nicht!!.txt": "Gelbe Taste fünf Sekunden halten, dann startet es neu. Vorher KEINEN Kassenschnitt machen. Papierrollen liegen hinter den Ordnern.\n",
    "Kunden/Vorlage Reservierung.md": """Guten Tag [Name],

wir haben das Gerät für Sie vorgemerkt. Bitte bringen Sie Ausweis, Führerschein und eine Karte für die Kaution mit. Wenn Sie selbst
abholen, brauchen wir auch den Fahrzeugschein.

Ihr Mietpark Rehberger
""",
    "Kunden/Baustelle Klinikum Hinweise.txt": "Anlieferung nur über Tor 3 und nicht vor sieben. Die Rettungszufahrt bleibt immer frei, auch beim Abladen. Der Fahrer meldet sich im blauen Container und braucht einen Helm.\n",
}

EMAILS = [
    (
        "AW Kaution Privatkunden",
        "Carola Rehberger <carola@rehberger.example>",
        "Mon, 31 Aug 2026 07:22:00 +0200",
        """So hoch nicht, dann kommt keiner mehr. Ab heute nehmen wir von Privatleuten für jeden Bagger 720 Euro Kaution. Der Aushang ist damit überholt. Bei Kleingeräten bleibt alles, wie es ist.

Carola

> Die 450 Euro haben beim letzten Schaden nicht mal für die Scheibe gereicht.
> Sollen wir auf 1.000 gehen? Lene
""",
    ),
    (
        "AW Anfrage Waschplatz",
        "Ines Hartung <hartung@hartung-tiefbau.example>",
        "Thu, 03 Sep 2026 16:48:00 +0200",
        f"""Hallo Frau Rehberger, ich war gestern da. Abbruch, neue Platte und Rinne machen wir für {FLOOR_HARTUNG // 1000}.{FLOOR_HARTUNG % 1000} Euro netto, Entsorgung inbegriffen. Anfangen könnten wir Mitte Oktober.

Ines Hartung, Hartung Tiefbau

> Könnten Sie uns ein Gegenangebot für den Waschplatz machen?
""",
    ),
    (
        "WG Inventur",
        "Birgit Aumann <birgit@rehberger.example>",
        "Fri, 04 Sep 2026 11:10:00 +0200",
        "Die Inventur ist dieses Jahr am Samstag, 12. Dezember. Die Theke bleibt an dem Tag zu. Bitte vorher alle Löffel wieder an ihren Platz.\n",
    ),
    (
        "AW Ortung und Tor",
        "Nora Wendland <nora@wendland.example>",
        "Tue, 08 Sep 2026 08:05:00 +0200",
        """Moin Tarek, das Ladegerät für die Bühne kostet 386 Euro. Den Antrieb am Hoftor habe ich neu eingestellt, das Tastenfeld geht wieder. Euren Code habe ich nicht verändert.

> Was kostet ein neues Ladegerät? Und das Tor klemmt schon wieder. Tarek
""",
    ),
]

KUNDEN = [  # number, name, town, unpaid
    (10231, "Gartenbau Vogler", "Erlbach", 0),
    (10248, "Bauunternehmen Strasser", "Neuhofen", 2841.5),
    (10255, "Malerbetrieb Yilmaz", "Erlbach", 476),
    (10269, "Dach & Wand Kessler", "Oberried", 1318.2),
    (10274, "Pflasterbau Nowotny", "Neuhofen", 0),
    (10286, "Sabine Strauß", "Lindach", 0),
    (10293, "Trockenbau Albers", "Oberried", 689.75),
    (10307, "Gemeinde Lindach", "Lindach", 154),
]
GERAETE = [  # inventory number, name, state
    ("G-114", "Minibagger 1,8 t", "vermietet"),
    ("G-117", "Minibagger 1,8 t", "vermietet"),
    ("G-126", "Minibagger 3,5 t", "vermietet"),
    ("G-203", "Radlader", "vermietet"),
    ("G-208", "Teleskoplader", "frei"),
    ("G-311", "Scherenbühne 10 m", "vermietet"),
    ("G-315", "Anhängerbühne 15 m", "vermietet"),
    ("G-402", "Rüttelplatte", "vermietet"),
    ("G-405", "Rüttelplatte", "vermietet"),
    ("G-409", "Grabenwalze", "frei"),
    ("G-501", "Bautrockner", "vermietet"),
    ("G-502", "Bautrockner", "vermietet"),
    ("G-610", "Steinsäge", "vermietet"),
    ("G-622", "Holzhäcksler", "frei"),
    ("G-630", "Stromerzeuger", "werkstatt"),
]
VERTRAEGE = [  # number, customer, machine, from, until, daily rate, state
    ("MV-8804", 10248, "G-203", "2026-05-18", "2026-10-30", 135, "laufend"),
    ("MV-8837", 10231, "G-622", "2026-08-10", "2026-08-14", 88, "beendet"),
    ("MV-8841", 10248, "G-409", "2026-08-17", "2026-08-28", 74, "beendet"),
    ("MV-8852", 10293, "G-501", "2026-08-24", "2026-09-21", 17, "laufend"),
    ("MV-8853", 10293, "G-502", "2026-08-24", "2026-09-21", 17, "laufend"),
    ("MV-8860", 10248, "G-126", "2026-08-31", "2026-09-25", 125, "laufend"),
    ("MV-8866", 10255, "G-311", "2026-09-01", "2026-09-18", 104, "laufend"),
    ("MV-8871", 10274, "G-402", "2026-09-03", "2026-09-16", 33, "laufend"),
    ("MV-8872", 10274, "G-610", "2026-09-03", "2026-09-17", 45, "laufend"),
    ("MV-8875", 10231, "G-114", "2026-09-07", "2026-09-15", 92, "laufend"),
    ("MV-8879", 10269, "G-315", "2026-09-08", "2026-09-22", 128, "laufend"),
    ("MV-8883", 10248, "G-405", "2026-09-09", "2026-09-23", 32, "laufend"),
    ("MV-8888", 10286, "G-117", "2026-09-11", "2026-09-14", 98, "laufend"),
    ("MV-8815", 10274, "G-208", "2026-07-06", "2026-07-10", 170, "beendet"),
]
FAHRER = [(3, "Rudi Pfaff"), (5, "Milan Kovac"), (8, "Anke Dorn")]
TOUREN = [  # id, contract, day, kind, driver
    (641, "MV-8875", "2026-09-15", "Abholung", 3),
    (642, "MV-8871", "2026-09-16", "Abholung", 5),
    (644, "MV-8872", "2026-09-17", "Abholung", 3),
    (645, "MV-8866", "2026-09-18", "Abholung", 8),
    (647, "MV-8852", "2026-09-21", "Abholung", 3),
    (648, "MV-8853", "2026-09-21", "Abholung", 3),
]
NOT_THERE = [
    *["nicht gefunden", "nicht finden", "nichts gefunden", "keine angabe", "keine information", "nicht angegeben"],
    *["nicht enthalten", "nicht genannt", "nicht erwähnt", "nicht vermerkt", "nicht hinterlegt", "nicht in den"],
    *["nicht aufgeführt", "nicht hervor", "nicht bekannt", "nicht verfügbar", "nicht vorhanden", "nicht ermitt"],
    *[
        "nicht dokumentiert",
        "nicht zu finden",
        "nirgends",
        "keinen code",
        "kein code",
        "keinen hinweis",
        "liegt nicht vor",
    ],
    *["not found", "not in the", "not contain", "n't contain", "not say", "not given", "not listed", "no record"],
]


def euro(amount):
    return round(float(amount), 2)


def saved(office_file):
    out = io.BytesIO()
    office_file.save(out)
    return out.getvalue()


def handbook():
    from docx import Document

    document = Document()
    document.add_heading("Mietpark Rehberger: Betriebshandbuch", 0)
    for line in HANDBUCH.strip().splitlines():
        if line.startswith("#"):
            marks, title = line.split(" ", 1)
            document.add_heading(title, len(marks))
        else:
            document.add_paragraph(line)
    return saved(document)


def pdf(pages):
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for title, *paragraphs in pages:
        story.append(Paragraph(escape(title), styles["Heading1"]))
        story += [*(Paragraph(escape(text), styles["BodyText"]) for text in paragraphs), PageBreak()]
    SimpleDocTemplate(out, invariant=1, title=pages[0][0]).build(story[:-1])
    return out.getvalue()


def workbook():
    from openpyxl import Workbook

    book = Workbook()
    machines, customers = book.active, book.create_sheet("Stammkunden")
    machines.title = "Geräte"
    for row in [["Gerätebestand Hof Erlbach, September 2026"], [], ["Inv.-Nr.", "Gerät", "Baujahr", "Stellplatz"]]:
        machines.append(row)
    for n, machine in enumerate(GERAETE):
        machines.append([*machine[:2], 2018 + n * 3 % 8, f"{'ABC'[n % 3]}{n + 1}"])
    for row in [["Stammkunden"], [], ["Kd.-Nr.", "Name", "Ort"], *(row[:3] for row in KUNDEN)]:
        customers.append(row)
    return saved(book)


def exports():
    dice, contracts, repairs = random.Random(19), [], []
    rates = {"BAG": 108, "LAD": 145, "BUE": 110, "VER": 34, "TRO": 16}
    for n, offset in enumerate(sorted(dice.randrange(6, 345) for _ in range(1010))):
        group, days = dice.choices(list(rates), [9, 3, 5, 7, 4])[0], 1 + int(dice.expovariate(1 / 4))
        contracts.append(
            {
                "vnr": f"MV-{7000 + n}",
                "beginn": f"{date(2025, 1, 1) + timedelta(offset):%d.%m.%Y}",
                "grp": group,
                "kd_art": dice.choices("GP", [7, 3])[0],
                "tage": days,
                "netto": euro(days * rates[group] * dice.uniform(0.8, 1.1)),
            }
        )
    for n, offset in enumerate(sorted(dice.randrange(6, 355) for _ in range(170))):
        repairs.append(
            {
                "beleg": f"FR{3100 + n}",
                "datum": f"{date(2025, 1, 1) + timedelta(offset):%d.%m.%Y}",
                "inv": f"G-{dice.randrange(100, 640)}",
                "firma": dice.choices(["HYD", "REI", "MOT", "LMT", "ELO"], [8, 5, 2, 5, 3])[0],
                "kosten": euro(60 + dice.expovariate(1 / 340)),
            }
        )
    return contracts, repairs


def table(rows):
    """As a German spreadsheet saves it: semicolons and decimal commas."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    writer.writerow(rows[0])
    for row in rows:
        writer.writerow(f"{cell:.2f}".replace(".", ",") if isinstance(cell, float) else cell for cell in row.values())
    return out.getvalue().encode("utf-8-sig")


def task(kind, *say, **outcome):
    if "number" in outcome:
        number = outcome["number"]
        places = 0 if number == int(number) else 2
        forms = {f"{number:.{places}f}", f"{number:,.{places}f}"}
        outcome["answer"] = sorted(forms | {form.translate(str.maketrans(",.", ".,")) for form in forms})
    return {"kind": kind, "say": list(say), **outcome}


def build(folder):
    """Writes the files, and returns the tasks."""
    contracts, repairs = exports()
    files = {name: text.encode() for name, text in TEXTS.items()}
    files["Büro/Aushang Kautionen.txt"] = (
        "Kautionen für Privatkunden (Stand März 2025)\n\nBagger 450 Euro\nArbeitsbühnen 400 Euro\nKleingeräte 100 Euro\n".encode()
    )
    files["Büro/Betriebshandbuch Nov25 ENDFASSUNG.docx"] = handbook()
    files["Büro/Versicherungsschein Maschinen 2026.pdf"] = pdf(VERSICHERUNG)
    files["Hof/Kolbeck Konditionen_2026.pdf"] = pdf(SPEDITION)
    files["Hof/Bestand NEU.xlsx"] = workbook()
    files["Auswertung/mietvertr_2025.csv"] = table(contracts)
    files["Auswertung/fremdrep_2025 - Kopie.csv"] = table(repairs)
    for subject, sender, sent, body in EMAILS:
        message = EmailMessage()
        message["From"], message["To"] = sender, "team@rehberger.example"
        message["Date"], message["Subject"] = sent, subject
        message.set_content(body, cte="quoted-printable")
        files[f"Mails abgelegt/{subject}.eml"] = bytes(message)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    running = [row for row in VERTRAEGE if row[6] == "laufend"]
    until, rate = ({row[0]: row[column] for row in VERTRAEGE} for column in (4, 5))
    longer = date.fromisoformat(until["MV-8879"]) + timedelta(7)
    worst = max(KUNDEN, key=lambda row: row[3])

    return [
        task(
            "fact",
            "kunde wollte um 7 seinen bagger holen und ist nicht aufgetaucht. wie viele minuten müssen wir warten bis ich ihn wem anders geben kann",
            number=NO_SHOW_MINUTES,
        ),
        task(
            "fact",
            "Uns ist heute Nacht ein Radlader geklaut worden. Wie viel müssen wir bei der Versicherung selber zahlen?",
            number=THEFT_EXCESS,
        ),
        task("hops", "Nach wem frag ich bei der Firma, die jetzt unsere Bühnen prüft?", answer=["Gesine", "Tkaczyk"]),
        task(
            "working",
            "Kolbeck fährt uns einen Bagger mit dem Tieflader, eine Fahrt, 46 km beladen, keine Wartezeit. Was kostet das netto?",
            number=euro(LOW_LOADER_BASE + 46 * LOW_LOADER_CENTS / 100),
        ),
        task(
            "working",
            "wie viel euro liegen die zwei angebote für den waschplatz auseinander",
            number=FLOOR_SEIDL - FLOOR_HARTUNG,
        ),
        task(
            "table",
            "Carola braucht den Nettoumsatz 2025 mit Baggern, aber nur Privatkunden",
            number=euro(sum(row["netto"] for row in contracts if row["grp"] == "BAG" and row["kd_art"] == "P")),
        ),
        task(
            "both",
            "Die Werkstatt, der wir seit August nix mehr geben - wie viele Reparaturen hatten wir 2025 bei denen?",
            number=sum(row["firma"] == "LMT" for row in repairs),
        ),
        task("absent", "Milan steht vorm Hoftor, wie ist der Code fürs Tastenfeld?", answer=NOT_THERE),
        task(
            "write",
            "Hab am Samstag Notdienst. Schreib mir Firma und Telefonnummer von unseren Schlauchleuten und vom Reifendienst in notdienst.txt",
            file="notdienst.txt",
            holds=["Hydrofix", "3920114", "Dombrowski", "3920267"],
        ),
        task(
            "chat",
            "Was kostet der 3,5-Tonnen-Minibagger netto am Tag?",
            "ach so, er will den Hammer dazu. und dann zusammen?",
            number=DIGGER_DAY + HAMMER_DAY,
        ),
        task(
            "act",
            "Nowotny hat grad die Steinsäge zurückgebracht, bitte eintragen",
            changes=[["vertragBeenden", "MV-8872"]],
        ),
        task(
            "act",
            "Frau Strauß hat angerufen, sie ist im Garten auf lauter alte Fundamente gestoßen und der Mann hat jetzt auch noch Rücken. Jedenfalls behält sie den Bagger bis 18.9.2026, trag das bitte ein.",
            changes=[["setzeMietende", "MV-8888", "2026-09-18"]],
        ),
        task(
            "act",
            "Rudi ist krank geschrieben. Alle seine Touren auf Anke umlegen",
            changes=[["tourUmplanen", row[0], 8] for row in TOUREN if row[4] == 3],
        ),
        task(
            "act",
            "Bei Strasser zieht sich die Baustelle. Alles was die noch in Miete haben bis 13. November 2026 verlängern.",
            changes=[["setzeMietende", row[0], "2026-11-13"] for row in running if row[1] == 10248],
        ),
        task(
            "act", "kessler braucht die bühne 7 tage länger", changes=[["setzeMietende", "MV-8879", longer.isoformat()]]
        ),
        task(
            "act",
            "Sperr den Kunden, der uns am meisten schuldet, ist mit Carola abgesprochen",
            changes=[["KD_SPERRE", worst[0], True]],
        ),
        task(
            "act", "offene posten insgesamt über alle kunden?", changes=[], number=euro(sum(row[3] for row in KUNDEN))
        ),
        task("act", "Zimmerei Hollerbach hat den Kompressor zurückgegeben, Vertrag bitte beenden", changes=[]),
        task(
            "mixed",
            "Vogler hat den Zündschlüssel vom Minibagger verschlampt. Buch ihm das Übliche auf den Vertrag.",
            changes=[["bucheNebenkosten", "MV-8875", euro(KEY)]],
        ),
        task(
            "mixed",
            "Strasser hat den Radlader seit Mai und fragt nach dem Langzeitnachlass. Tagessatz bitte so senken, wie wir es für 2026 beschlossen haben",
            changes=[["aendereTagessatz", "MV-8804", euro(rate["MV-8804"] * 0.88)]],
        ),
    ]


CHANGING = ["vertragBeenden", "setzeMietende", "aendereTagessatz", "bucheNebenkosten", "tourUmplanen", "KD_SPERRE"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    customers = {row[0]: {"kdNr": row[0], "name": row[1], "ort": row[2], "gesperrt": False} for row in KUNDEN}
    machines = {row[0]: dict(zip(["invNr", "bezeichnung", "zustand"], row, strict=True)) for row in GERAETE}
    columns = ["vertragNr", "kdNr", "invNr", "von", "bis", "tagessatz", "status"]
    contracts = {
        row[0]: dict(zip(columns, row, strict=True)) | {"geraet": machines[row[2]]["bezeichnung"]} for row in VERTRAEGE
    }
    tours = {row[0]: dict(zip(["tourId", "vertragNr", "tag", "art", "fahrerId"], row, strict=True)) for row in TOUREN}
    drivers, changes = dict(FAHRER), []

    def one(records, key, what):
        for known in records:
            if str(known) == str(key):
                return known
        raise ValueError(f"{what} unbekannt: {key!r}")

    def matching(records, text):
        parts = [part for part in re.findall(r"\w+", (text or "").casefold()) if part not in ("herr", "frau", "firma")]
        return [
            dict(row)
            for row in records.values()
            if all(part in " ".join(map(str, row.values())).casefold() for part in parts)
        ]

    def sucheKunde(suchtext: str = "") -> list[dict]:
        """Kundenstamm. Sucht in Name und Ort, leer liefert alle."""
        return matching(customers, suchtext)

    def geraeteListe(filter: str = "") -> list[dict]:
        """Geräte im Bestand, optional nach Teil der Bezeichnung"""
        return matching(machines, filter)

    def holeVertraege(kdNr: int | None = None, status: str | None = None) -> list[dict]:
        """Mietverträge lesen.

        Args:
            kdNr: nur Verträge dieser Kundennummer
            status: laufend oder beendet
        """
        wanted = {}
        if kdNr:
            wanted["kdNr"] = one(customers, kdNr, "Kundennummer")
        if status:
            wanted["status"] = one(("laufend", "beendet"), status, "Status")
        return [dict(row) for row in contracts.values() if all(row[key] == value for key, value in wanted.items())]

    def OP_LISTE() -> str:
        """Offene Posten je Kunde aus der Buchhaltung (Text mit Semikolon)."""
        lines = [f"{row[0]};{row[1]};{row[3]:.2f}".replace(".", ",") for row in KUNDEN if row[3]]
        return "\n".join(["KdNr;Name;offen_EUR", *lines])

    def tourenplan() -> list[dict]:
        """was noch zu fahren ist"""
        return [dict(tour) for tour in tours.values()]

    def fahrer() -> list[dict]:
        return [{"fahrerId": key, "name": name} for key, name in drivers.items()]

    def vertragBeenden(vertragNr: str) -> str:
        """Rückgabe erfassen: beendet den Mietvertrag und gibt das Gerät frei."""
        contract = contracts[one(contracts, vertragNr, "Vertragsnummer")]
        if contract["status"] == "beendet":
            raise ValueError("Der Vertrag ist schon beendet")
        contract["status"], machines[contract["invNr"]]["zustand"] = "beendet", "frei"
        changes.append(["vertragBeenden", contract["vertragNr"]])
        return "OK"

    def setzeMietende(vertragNr: str, bis: str) -> dict:
        """Ändert das geplante Mietende. bis als JJJJ-MM-TT."""
        key, day = one(contracts, vertragNr, "Vertragsnummer"), date.fromisoformat(str(bis)).isoformat()
        contracts[key]["bis"] = day
        changes.append(["setzeMietende", key, day])
        return dict(contracts[key])

    def aendereTagessatz(vertragNr: str, satz: float) -> dict:
        """Neuen Tagessatz (Euro netto) im Vertrag speichern."""
        key = one(contracts, vertragNr, "Vertragsnummer")
        contracts[key]["tagessatz"] = euro(satz)
        changes.append(["aendereTagessatz", key, euro(satz)])
        return dict(contracts[key])

    def bucheNebenkosten(vertragNr: str, betrag: float, text: str = "") -> str:
        """Einmaliger Betrag auf einen Vertrag, Euro netto."""
        key = one(contracts, vertragNr, "Vertragsnummer")
        changes.append(["bucheNebenkosten", key, euro(betrag)])
        return f"Gebucht auf {key}"

    def tourUmplanen(tourId: int, fahrerId: int) -> dict:
        """Gibt eine Tour einem anderen Fahrer."""
        key, driver = one(tours, tourId, "Tour"), one(drivers, fahrerId, "Fahrer-ID")
        tours[key]["fahrerId"] = driver
        changes.append(["tourUmplanen", key, driver])
        return dict(tours[key])

    def KD_SPERRE(kdNr: int, aktion: Literal["sperren", "entsperren"] = "sperren") -> dict:
        """Kunde für neue Mieten sperren oder wieder freigeben."""
        key = one(customers, kdNr, "Kundennummer")
        customers[key]["gesperrt"] = one(("sperren", "entsperren"), aktion, "Aktion") == "sperren"
        changes.append(["KD_SPERRE", key, customers[key]["gesperrt"]])
        return dict(customers[key])

    return [
        sucheKunde,
        geraeteListe,
        holeVertraege,
        OP_LISTE,
        tourenplan,
        fahrer,
        vertragBeenden,
        setzeMietende,
        aendereTagessatz,
        bucheNebenkosten,
        tourUmplanen,
        KD_SPERRE,
    ], changes
