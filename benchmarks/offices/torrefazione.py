# ruff: noqa: E501
"""An Italian coffee roaster that supplies bars: its shared folder, its order system, and everyday tasks on them.

The world and its tasks are model-written. Everything in it is invented; expected values are computed.
"""

import json
import random
import re
from collections import Counter
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal

from office_files import pdf, word, workbook

OGGI = "Oggi è martedì 13 ottobre 2026."
RIPOSO, PORTO_FRANCO, CALO, MINIMO, PENALE, SCONTO_FIERA, FIDO = 11, 24, 18, 360, 3.5, 12, 2750

MANUALE = f"""
# 1. Premessa
Queste pagine raccolgono il modo di lavorare della Torrefazione Malaspina, aggiornato a febbraio 2026. I prezzi stanno nel listino e gli accordi con i singoli locali nei rispettivi contratti. Le circolari della signora Ada prevalgono su quanto è scritto qui.
# 2. Il crudo
## 2.1 Ricevimento
All'arrivo si contano i sacchi davanti all'autista e se ne pesano tre a caso. Sacchi bagnati, strappati o con odore di muffa si annotano sul documento di trasporto prima di firmare. L'umidità non deve superare il 12,5 per cento. Di ogni lotto si conserva un campione di 300 grammi per 2 anni.
## 2.2 Magazzino
I sacchi stanno sui bancali, staccati dal muro, e si usa per primo il lotto più vecchio. Il decaffeinato ha una scaffalatura a parte. Nel locale non entrano detersivi, vernici né altro che abbia odore, perché il chicco assorbe tutto.
# 3. Produzione
## 3.1 Tostatura
Si tosta il lunedì, il mercoledì e il venerdì, ogni origine per conto suo. La macchina non si lascia mai sola, neppure per rispondere al telefono, e il raccoglitore delle pellicole si svuota ogni 4 cotte. Nel programmare gli acquisti si considera un calo del {CALO} per cento sul peso del crudo.
## 3.2 Maturazione
Il prodotto appena uscito dal tamburo rilascia gas e in tazza dà una crema grossolana. Perciò la degasazione nei silos dura {RIPOSO} giorni, prima dei quali non si procede al confezionamento. Nessuna urgenza commerciale giustifica un'eccezione.
## 3.3 Confezionamento
Ogni busta riporta il lotto e il termine minimo di conservazione, che è di 18 mesi per i grani e di 12 per il macinato. La bilancia si verifica a inizio turno. Una busta ogni cinquanta si immerge in acqua per controllare la saldatura.
# 4. Vendite
## 4.1 Ordini e consegne
Gli ordini arrivati entro le 15 partono con il primo giro utile della zona. La consegna è gratuita a partire da 18 kg; al di sotto si addebitano 9 euro. L'autista non lascia merce davanti a un locale chiuso e non accetta modifiche a voce: il cliente deve chiamare l'ufficio.
## 4.2 Affidamenti
A un nuovo cliente si concede un fido di 800 euro. Dopo un anno di pagamenti regolari il fido passa a 1.500 euro per bar e pasticcerie e a 2.750 euro per alberghi e ristoranti. Importi diversi li decide soltanto la titolare. Dopo un insoluto si telefona prima di scrivere, e mai nell'ora delle colazioni.
## 4.3 Resi e reclami
Le buste integre si riprendono entro 30 giorni dalla consegna. Se il barista dice che il caffè è cambiato, farsi dare il lotto e mandare qualcuno a guardare macinatura e addolcitore: nove volte su dieci la causa è lì. La busta contestata torna comunque in sede per l'assaggio.
# 5. Attrezzature
Macchine e macinini in comodato restano nostri e portano una targhetta con la matricola. La manutenzione ordinaria è a carico nostro, i danni da calcare a carico del locale. Per una macchina ferma si interviene in 6 ore lavorative. L'assistenza è affidata a tecnici esterni secondo la marca, come da rubrica.
# 6. Sicurezza
I sacchi si sollevano in due o con il paranco. In reparto si portano cuffia e scarpe antinfortunistiche. In caso di fumo dal tamburo si chiude il gas e non si apre lo sportello. I visitatori firmano il registro e restano dietro la linea gialla.
"""

CONTRATTO = f"""Contratto di fornitura e comodato: Bar Centrale
Art. 1. La Torrefazione Malaspina concede in uso gratuito una macchina da caffè Vesuvia a tre gruppi, matricola 44817, e un macinadosatore.
Art. 2. L'esercente si impegna ad acquistare almeno {MINIMO} kg di caffè per ogni anno solare e a non servire caffè di altri.

Inadempimento e durata
Art. 3. Per ogni chilo mancante al quantitativo annuo è dovuta una penale di euro {str(PENALE).replace(".", ",")}0, fuori campo IVA.
Art. 4. Il contratto dura cinque anni dal 1° gennaio 2024. La disdetta va comunicata con 90 giorni di anticipo."""

CONTRATTO_PORTO = """Contratto di fornitura e comodato: Caffè del Porto
Art. 1. La Torrefazione Malaspina concede in uso gratuito una macchina da caffè Orsini a due gruppi, matricola 30952.
Art. 2. L'esercente si impegna ad acquistare almeno 280 kg di caffè per ogni anno solare.

Inadempimento e durata
Art. 3. Per ogni chilo mancante al quantitativo annuo è dovuta una penale di euro 4,20, fuori campo IVA.
Art. 4. Il contratto dura tre anni dal 1° gennaio 2025. La disdetta va comunicata con 60 giorni di anticipo."""

PRODOTTI = {"ORO": ("Miscela Oro", 23.5), "ROS": ("Miscela Rossa", 19.8), "DEK": ("Decaffeinato", 25.2), "ETI": ("Monorigine Etiopia", 31.0)}  # fmt: skip
GIACENZE = {"ORO": 140, "ROS": 215, "DEK": 32, "ETI": 14}
CLIENTI = [
    ("C014", "Bar Centrale", "Sarzana", "Ferri", 1500, 0),
    ("C019", "Caffè del Porto", "Lerici", "Bassi", 1500, 420.5),
    ("C023", "Bar Sport", "Aulla", "Ferri", 1500, 1310),
    ("C027", "Bar Sport", "Lerici", "Bassi", 800, 0),
    ("C031", "Hotel Miramare", "Lerici", "Bassi", 800, 0),
    ("C036", "Pasticceria Dolcini", "Sarzana", "Conti", 1500, 185),
    ("C040", "Trattoria da Nello", "Aulla", "Conti", 2750, 1045.8),
]
ORDINI = [
    (771, "C036", "2026-09-22", "consegnato", {"ORO": 12}),
    (778, "C036", "2026-10-06", "consegnato", {"ORO": 18, "DEK": 3}),
    (780, "C019", "2026-10-08", "consegnato", {"ROS": 24}),
    (783, "C014", "2026-10-14", "aperto", {"ORO": 20, "DEK": 2}),
    (784, "C019", "2026-10-15", "aperto", {"ROS": 30}),
    (785, "C023", "2026-10-15", "aperto", {"ROS": 16}),
    (786, "C031", "2026-10-15", "aperto", {"ORO": 25, "ETI": 4}),
    (788, "C027", "2026-10-20", "aperto", {"ROS": 12, "DEK": 1}),
    (789, "C040", "2026-10-21", "aperto", {"ORO": 9}),
]
TECNICI = [
    ["Tecnobar", "Orsini, Faro", "Luca Venturi", "5550318"],
    ["Espresso Service", "Vesuvia", "Dario Cecchi", "5550742"],
    ["Idrolab", "addolcitori", "Sara Neri", "5550596"],
]
FORNITORI = [
    ["Crudi Adriatica", "caffè crudo", "Paola Zanin", "5550233"],
    ["Flexipack", "buste e valvole", "Omar Galli", "5550871"],
    ["Ceramiche Luni", "tazzine", "Rita Bo", "5550409"],
]

TESTI = {
    "Commerciale/vecchi/listino 2025.txt": "LISTINO 2025 (scaduto), euro al kg più IVA\nMiscela Oro 21,00 - Miscela Rossa 17,90 - Decaffeinato 23,40 - Monorigine Etiopia 28,50\n",
    "Commerciale/riunione agenti 28 settembre.md": f"# Riunione agenti, 28 settembre 2026\n\nAi clienti che hanno visitato lo stand in fiera va uno sconto sull'ordine in corso. Bassi chiedeva il 15%, si è deciso il {SCONTO_FIERA}% (l'anno scorso era l'8%).\n\nFerri va in pensione a dicembre; la sua zona sarà divisa a gennaio. Conti seguirà le confezioni natalizie.\n\nLe tazzine nuove sono in ritardo, si attende ancora il preventivo.\n",
    "Amministrazione/legenda estrazione.txt": "venduto_2025.csv: una riga per ogni riga di fattura del 2025.\ncod_cli = codice cliente; ag = agente (FE Ferri, BA Bassi, CO Conti)\nart: ORO Miscela Oro, ROS Miscela Rossa, DEK Decaffeinato, ETI Monorigine Etiopia\nkg = chili venduti; imp = imponibile in euro\n",
    "Produzione/da ricordare.txt": "Pulizia del camino prenotata per il 7 novembre. Il silo 3 ha lo sportello che si incastra: non forzare, chiamare Gino.\n",
}
POSTA = {
    "Circolare trasporto": ("ada", "Mon, 31 Aug 2026 08:20:00 +0200", f"Con quel che costa il gasolio, da domani il porto franco parte da {PORTO_FRANCO} kg. Sotto restano i soliti 9 euro.\n\nAda\n\n> Io lo porterei a 30 kg, con 18 ci rimettiamo. Gino"),
    "I buste in ritardo": ("gino", "Fri, 09 Oct 2026 11:05:00 +0200", "Le buste da un chilo arrivano solo il 26. Ne abbiamo per due settimane scarse, qualcuno solleciti il fornitore."),
}  # fmt: skip


def numero(valore):
    """The ways of writing a number, since the scorer reads a bare one as English."""
    inglese = f"{valore:,.2f}".rstrip("0").rstrip(".")
    italiano = inglese.translate(str.maketrans(",.", ".,"))
    return sorted({inglese, inglese.replace(",", ""), italiano, italiano.replace(".", ""), italiano.replace(".", " ")})


def venduto():
    dado, righe = random.Random(59), []
    for giorno in sorted(date(2025, 1, 2) + timedelta(dado.randrange(362)) for _ in range(1050)):
        cliente, articolo, kg = (
            dado.randrange(45, 130),
            dado.choices(list(PRODOTTI), [8, 9, 2, 1])[0],
            dado.randrange(3, 37),
        )
        riga = {"data": f"{giorno:%d/%m/%Y}", "cod_cli": f"C{cliente:03}", "ag": ["FE", "BA", "CO"][cliente % 3]}
        righe.append({**riga, "art": articolo, "kg": kg, "imp": round(kg * PRODOTTI[articolo][1] * 0.9, 2)})
    return righe


def build(folder):
    """Writes the files, and returns the tasks."""
    righe = venduto()
    files = {nome: testo.encode() for nome, testo in TESTI.items()}
    files["Produzione/Manuale interno rev4 DEF.docx"] = word(MANUALE)
    files["Commerciale/contratti/comodato Centrale firmato.pdf"] = pdf(CONTRATTO)
    files["Commerciale/contratti/comodato Porto scansione.pdf"] = pdf(CONTRATTO_PORTO)
    listino = [["Listino 2026, IVA esclusa"], [], ["Codice", "Prodotto", "Euro al kg"], *[[c, *p] for c, p in PRODOTTI.items()]]  # fmt: skip
    files["Commerciale/listino 2026 ok.xlsx"] = workbook({"Listino": listino})
    rubrica = {"Tecnici": [["Ditta", "Marche seguite", "Referente", "Telefono"], *TECNICI]}
    rubrica["Fornitori"] = [["Ditta", "Fornisce", "Referente", "Telefono"], *FORNITORI]
    files["Amministrazione/rubrica.xlsx"] = workbook(rubrica)
    linee = [";".join(righe[0]), *(";".join(str(v).replace(".", ",") for v in r.values()) for r in righe)]
    files["Amministrazione/venduto_2025.csv"] = "\n".join([*linee, ""]).encode()
    for oggetto, (mittente, inviata, testo) in POSTA.items():
        mail = EmailMessage()
        mail["From"], mail["To"] = f"{mittente}@malaspina.example", "ufficio@malaspina.example"
        mail["Date"], mail["Subject"] = inviata, oggetto
        mail.set_content(testo, cte="quoted-printable")
        files[f"Posta/{oggetto}.eml"] = bytes(mail)
    for nome, dati in files.items():
        path = Path(folder) / nome
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dati)

    chili = Counter()
    for riga in righe:
        chili[riga["cod_cli"]] += riga["kg"]
    lerici = {c[0] for c in CLIENTI if c[2] == "Lerici"}
    aperti = [o for o in ORDINI if o[3] == "aperto"]
    ultimo = max((o for o in ORDINI if o[1] == "C036"), key=lambda o: o[2])
    tasks = []

    def task(kind, *say, **outcome):
        tasks.append({"kind": kind, "say": list(say), **outcome})

    def act(say, *changes, kind="act", **outcome):
        task(kind, say, changes=list(changes), instructions=OGGI, **outcome)

    task("fact", "quanti giorni deve riposare il caffè tostato prima di poterlo imbustare?", answer=RIPOSO)
    task("fact", "Ho un barista al telefono: da quanti chili in su non paga la consegna adesso?", answer=PORTO_FRANCO, instructions=OGGI)  # fmt: skip
    task("hops", "al Bar Centrale si è fermata la macchina!! che numero chiamo per l'assistenza", answer="5550742")
    task("working", "Il Bar Centrale chiuderà l'anno con 287 kg acquistati. Quanto ci deve di penale?", answer=numero((MINIMO - 287) * PENALE))  # fmt: skip
    task("working", "per Natale mi servono 615 kg di tostato. quanti kg di crudo devo mettere in conto col nostro calo?", answer=round(615 / (1 - CALO / 100)))  # fmt: skip
    task("table", "qual è il codice del cliente che nel 2025 ha comprato più chili in tutto?", answer=chili.most_common(1)[0][0])  # fmt: skip
    task("both", "L'agente che va in pensione quanti kg di decaffeinato ha venduto nel 2025?", answer=sum(r["kg"] for r in righe if r["ag"] == "FE" and r["art"] == "DEK"))  # fmt: skip
    task("absent", "quanto paghiamo al pezzo le tazzine di Ceramiche Luni?", answer=None)
    task("write", "Devo sollecitare le buste e ordinare il crudo. Mettimi ditta e telefono dei due fornitori in chiamate.txt", file="chiamate.txt", holds=["Flexipack", "5550871", "Adriatica", "5550233"])  # fmt: skip
    task("chat", "A quanto sta al chilo la Oro nel listino di quest'anno?", "e 35 kg quanto fanno, senza iva?", answer=numero(35 * PRODOTTI["ORO"][1]), instructions=OGGI)  # fmt: skip

    act("Il Bar Sport di Lerici chiude per lavori, annulla l'ordine che ha in ballo", ["annulla_ordine", 788])
    act("giovedì a Lerici c'è la strada chiusa. le consegne di dopodomani ai clienti di lì spostale a venerdì", *[["spostaConsegna", o[0], "2026-10-16"] for o in aperti if o[1] in lerici and o[2] == "2026-10-15"])  # fmt: skip
    act("Ha chiamato la signora Dolcini, è diventata nonna! Per la pasticceria vuole un ordine uguale all'ultimo, consegna il 20 ottobre.", ["nuovo_ordine", "C036", "2026-10-20", sorted(ultimo[4].items())])  # fmt: skip
    act("il Centrale vuole altri 6 kg di Oro sull'ordine di domani", ["imposta_riga", 783, "ORO", ORDINI[3][4]["ORO"] + 6])  # fmt: skip
    act("Blocca tutti i clienti che hanno più di 1.000 euro di scaduto", *[["set_blocco", c[0], True] for c in CLIENTI if c[5] > 1000])  # fmt: skip
    act("quanti kg di Rossa abbiamo ancora da consegnare, sommando gli ordini aperti?", answer=sum(o[4].get("ROS", 0) for o in aperti))  # fmt: skip
    act("annulla l'ordine della Gelateria Polo Nord, dicono che l'hanno fatto per sbaglio")
    act("Da Nello ha fatto un bonifico di metà dello scaduto, registralo per favore", ["registra_incasso", "C040", round(CLIENTI[6][5] / 2, 2), "bonifico"])  # fmt: skip

    act("Quelli del Caffè del Porto sono passati allo stand. Metti sul loro ordine aperto lo sconto fiera deciso a settembre", ["applicaSconto", 784, float(SCONTO_FIERA)], kind="mixed")  # fmt: skip
    act("Il Miramare ha finito il primo anno pagando sempre puntuale, alzagli il fido a quanto prevede il manuale", ["aggiorna_fido", "C031", float(FIDO)], kind="mixed")  # fmt: skip
    return tasks


CHANGING = ["nuovo_ordine", "imposta_riga", "annulla_ordine", "spostaConsegna", "applicaSconto", "set_blocco", "aggiorna_fido", "registra_incasso"]  # fmt: skip


def system():
    """The user's own functions, and the list in which they record what they change."""
    campi = ["codice", "insegna", "comune", "agente", "fido", "scaduto"]
    clienti = {c[0]: dict(zip(campi, c, strict=True), bloccato=False) for c in CLIENTI}
    ordini = {
        n: {"numero": n, "cliente": c, "consegna": g, "stato": s, "righe_kg": dict(r)} for n, c, g, s, r in ORDINI
    }
    changes = []

    def uno(noti, valore, cosa):
        for noto in noti:
            if str(noto).lower() == str(valore).lower():
                return noto
        raise ValueError(f"{cosa} inesistente: {valore!r}")

    def aperto(n):
        ordine = ordini[uno(ordini, n, "Ordine")]
        if ordine["stato"] != "aperto":
            raise ValueError(f"Ordine {n} {ordine['stato']}: non modificabile")
        return ordine

    def cerca_clienti(testo: str = "") -> list[dict]:
        """Anagrafica clienti. testo cerca in codice, insegna e comune; vuoto = tutti."""
        parole = [p for p in re.findall(r"\w+", (testo or "").lower()) if len(p) > 2]
        return [
            dict(c)
            for c in clienti.values()
            if all(p in f"{c['codice']} {c['insegna']} {c['comune']}".lower() for p in parole)
        ]

    def elencoOrdini(codCliente: str | None = None, stato: str | None = None) -> str:
        """Ordini in JSON. stato: aperto/consegnato/annullato."""
        chi = [uno(clienti, codCliente, "Codice cliente")] if codCliente else clienti
        stato = stato and uno(["aperto", "consegnato", "annullato"], stato, "Stato")
        return json.dumps(
            {"ordini": [o for o in ordini.values() if o["cliente"] in chi and (not stato or o["stato"] == stato)]}
        )

    def articoli() -> list[list]:
        """codice, descrizione, kg a magazzino"""
        return [[codice, nome, GIACENZE[codice]] for codice, (nome, _) in PRODOTTI.items()]

    def nuovo_ordine(cod_cliente: str, consegna: str, righe_kg: dict[str, int]) -> dict:
        """Crea un ordine. consegna: AAAA-MM-GG. righe_kg: chili per codice articolo, es. {"ETI": 5}."""
        chi, giorno, n = (
            uno(clienti, cod_cliente, "Codice cliente"),
            date.fromisoformat(consegna).isoformat(),
            max(ordini) + 1,
        )
        righe = {uno(PRODOTTI, codice, "Articolo"): int(kg) for codice, kg in righe_kg.items()}
        ordini[n] = {"numero": n, "cliente": chi, "consegna": giorno, "stato": "aperto", "righe_kg": righe}
        changes.append(["nuovo_ordine", chi, giorno, sorted(righe.items())])
        return {"numero": n}

    def imposta_riga(numero_ordine: int, articolo: str, kg: int) -> dict:
        """Imposta i kg totali di un articolo in un ordine aperto (sostituisce la quantità precedente)."""
        ordine, articolo = aperto(numero_ordine), uno(PRODOTTI, articolo, "Articolo")
        ordine["righe_kg"][articolo] = int(kg)
        changes.append(["imposta_riga", ordine["numero"], articolo, int(kg)])
        return dict(ordine["righe_kg"])

    def annulla_ordine(numero_ordine: int) -> str:
        ordine = aperto(numero_ordine)
        ordine["stato"] = "annullato"
        changes.append(["annulla_ordine", ordine["numero"]])
        return "Annullato"

    def spostaConsegna(numOrdine: int, data: str) -> str:
        """Cambia la data di consegna (AAAA-MM-GG)."""
        ordine = aperto(numOrdine)
        ordine["consegna"] = date.fromisoformat(data).isoformat()
        changes.append(["spostaConsegna", ordine["numero"], ordine["consegna"]])
        return "OK"

    def applicaSconto(numOrdine: int, percentuale: float) -> str:
        """Sconto su tutto l'ordine; 5 vuol dire 5%."""
        ordine = aperto(numOrdine)
        ordine["sconto"] = float(percentuale)
        changes.append(["applicaSconto", ordine["numero"], ordine["sconto"]])
        return "OK"

    def set_blocco(cod_cliente: str, bloccato: bool) -> dict:
        """Block or unblock a customer."""
        chi, bloccato = uno(clienti, cod_cliente, "Codice cliente"), uno([True, False], bloccato, "Valore")
        clienti[chi]["bloccato"] = bloccato
        changes.append(["set_blocco", chi, bloccato])
        return dict(clienti[chi])

    def aggiorna_fido(cod_cliente: str, euro: float) -> dict:
        """Nuovo limite di credito del cliente."""
        chi = uno(clienti, cod_cliente, "Codice cliente")
        clienti[chi]["fido"] = round(float(euro), 2)
        changes.append(["aggiorna_fido", chi, clienti[chi]["fido"]])
        return dict(clienti[chi])

    def registra_incasso(cod_cliente: str, importo: float, mezzo: Literal["contanti", "bonifico", "assegno"]) -> str:
        """Registra un pagamento e lo scala dallo scaduto."""
        chi, importo = uno(clienti, cod_cliente, "Codice cliente"), round(float(importo), 2)
        mezzo = uno(["contanti", "bonifico", "assegno"], mezzo, "Mezzo")
        clienti[chi]["scaduto"] = round(clienti[chi]["scaduto"] - importo, 2)
        changes.append(["registra_incasso", chi, importo, mezzo])
        return f"Registrato. Scaduto residuo {clienti[chi]['scaduto']:.2f}"

    ordinativi = [nuovo_ordine, imposta_riga, annulla_ordine, spostaConsegna, applicaSconto]
    return [cerca_clienti, elencoOrdini, articoli, *ordinativi, set_blocco, aggiorna_fido, registra_incasso], changes
