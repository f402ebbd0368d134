"""Un'agenzia di affissioni romagnola: il suo gestionale e le richieste di ogni giorno.

Ditte, persone e dati sono inventati; il tutto è scritto da un modello.
"""

from datetime import date
from typing import Literal

CHANGING = ["agg_stato", "assegna", "sposta_uscita", "ins_commessa", "agg_tariffa"]
OGGI = "Oggi è martedì 12 maggio 2026."
PER_PAGINA = 12

OPERATORI = {"BL": "BALDINI LORIS", "FS": "FABBRI SAMUELE", "DM": "DIOP MOUSSA", "RN": "RAVAIOLI NADIA"}
CLIENTI = [
    ("C014", "MOBILIFICIO TASSINARI SRL", "Forlì", "Tassinari Ugo", "2.318,00"),
    ("C021", "PRO LOCO BERTINORO APS", "Bertinoro", "Amadori Lia", "0,00"),
    ("C027", "AUTOSCUOLA IL SORPASSO SNC", "Cesena", "Neri Fausto", "412,50"),
    ("C033", "TEATRO DEI LUMI SOC. COOP.", "Faenza", "Gaddoni Irene", "1.096,40"),
    ("C038", "SUPERMERCATI GIRASOLE SPA", "Forlì", "Zoli Marco", "3.870,25"),
    ("C042", "OTTICA BENDANDI", "Faenza", "Bendandi Carla", "0,00"),
    ("C047", "PALESTRA TONICA SSD", "Cesena", "Lucchi Denis", "268,00"),
    ("C051", "CIRCO ALBATROS", "Rimini", "Caroli Nando", "940,00"),
    ("C056", "GELATERIA LA NUVOLA", "Forlì", "Sansoni Eva", "0,00"),
    ("C060", "TASSINARI GOMME SAS", "Cesena", "Tassinari Piero", "155,00"),
    ("C064", "IMMOBILIARE TRE COLLI SRL", "Bertinoro", "Casadei Rita", "0,00"),
    ("C069", "CANTINA POGGIO LIETO", "Bertinoro", "Valli Ettore", "731,80"),
    ("C073", "FARMACIA DR. MELANDRI", "Faenza", "Melandri Sara", "0,00"),
    ("C078", "SCUOLA DI DANZA PIROETTA", "Forlì", "Ricci Monia", "96,00"),
    ("C082", "VIVAIO FIORDALISO", "Cesena", "Bocchini Aldo", "0,00"),
]
IMPIANTI = [
    ("FO-01", "Forlì", "V.le Roma ang. via Campo di Marte", "6x3", 420.0),
    ("FO-02", "Forlì", "P.le della Stazione", "140x200", 95.0),
    ("FO-03", "Forlì", "Via Ravegnana 210", "6x3", 380.0),
    ("FO-04", "Forlì", "C.so Mazzini 44", "100x140", 48.0),
    ("FO-05", "Forlì", "Parcheggio Fiera", "6x3", 450.0),
    ("FO-06", "Forlì", "Via Bertini 18", "100x140", 42.0),
    ("CE-01", "Cesena", "Via Emilia Ponente 900", "6x3", 400.0),
    ("CE-02", "Cesena", "P.le della Stazione", "140x200", 90.0),
    ("CE-03", "Cesena", "Rotonda Stadio", "6x3", 470.0),
    ("CE-04", "Cesena", "V.le Carducci 31", "100x140", 45.0),
    ("CE-05", "Cesena", "Ingresso Ippodromo", "140x200", 85.0),
    ("FA-01", "Faenza", "Via Granarolo 62", "6x3", 340.0),
    ("FA-02", "Faenza", "C.so Saffi 9", "100x140", 40.0),
    ("FA-03", "Faenza", "Fronte Ospedale", "140x200", 80.0),
    ("FA-04", "Faenza", "Sottopasso via Ravegnana", "100x140", 36.0),
    ("BE-01", "Bertinoro", "Bivio Panighina", "6x3", 290.0),
    ("BE-02", "Bertinoro", "Parcheggio Terme", "140x200", 70.0),
]
COMMESSE = [
    (301, "C038", "Sottocosto di Pasqua", "FO-01", "23/03/2026", 14, "CH", "BL", 420.0),
    (302, "C014", "Fiera del salotto", "FO-05", "30/03/2026", 28, "CH", "FS", 900.0),
    (303, "C033", "La locandiera", "FA-02", "06/04/2026", 14, "CH", "RN", 40.0),
    (304, "C038", "Raccolta bollini", "CE-01", "06/04/2026", 28, "CH", "DM", 800.0),
    (305, "C027", "Patente moto", "CE-04", "13/04/2026", 14, "CH", "DM", 45.0),
    (306, "C069", "Cantine aperte", "BE-01", "04/05/2026", 28, "AF", "BL", 580.0),
    (307, "C051", "Tournée di primavera", "FO-03", "27/04/2026", 14, "AF", "FS", 380.0),
    (308, "C051", "Tournée di primavera", "CE-03", "27/04/2026", 14, "AF", "DM", 470.0),
    (309, "C051", "Tournée di primavera", "FA-01", "27/04/2026", 14, "AF", "RN", 340.0),
    (310, "C051", "Tournée di primavera", "FO-04", "27/04/2026", 14, "AF", "FS", 48.0),
    (311, "C042", "Occhiali da sole", "FA-03", "12/05/2026", 14, "PR", "RN", 80.0),
    (312, "C014", "Cucine in promozione", "FO-01", "18/05/2026", 28, "PR", "BL", 840.0),
    (313, "C047", "Prova costume", "CE-02", "18/05/2026", 14, "PR", "DM", 90.0),
    (314, "C047", "Prova costume", "CE-05", "18/05/2026", 14, "PR", "FS", 85.0),
    (315, "C047", "Open day", "CE-04", "27/04/2026", 14, "CH", "DM", 45.0),
    (316, "C033", "Rassegna estiva", "FA-02", "25/05/2026", 14, "PR", "RN", 40.0),
    (317, "C060", "Cambio gomme estive", "CE-01", "20/05/2026", 14, "PR", "DM", 400.0),
    (318, "C021", "Sagra della piadina", "BE-02", "25/05/2026", 14, "PR", "BL", 70.0),
    (319, "C038", "Nuova apertura", "CE-03", "25/05/2026", 42, "PR", "", 1410.0),
    (320, "C056", "Gusti nuovi", "FO-02", "21/05/2026", 14, "PR", "FS", 95.0),
    (321, "C078", "Saggio di fine anno", "FO-06", "26/05/2026", 14, "PR", "", 42.0),
    (322, "C064", "Villette in collina", "FO-05", "01/06/2026", 28, "PR", "", 900.0),
    (323, "C073", "Mese della pelle", "FA-04", "04/05/2026", 28, "AF", "RN", 72.0),
    (324, "C082", "Festa delle rose", "FO-03", "18/05/2026", 14, "AN", "BL", 380.0),
    (325, "C038", "Grigliate d'estate", "FA-01", "08/06/2026", 14, "PR", "FS", 340.0),
    (326, "C027", "Corsi estivi", "CE-04", "03/06/2026", 14, "PR", "DM", 45.0),
]


def euro(valore):
    return f"{valore:,.2f}".translate(str.maketrans(",.", ".,"))


def leggi_data(testo):
    """La data in forma gg/mm/aaaa, o None se non lo è."""
    try:
        giorno, mese, anno = map(int, str(testo).split("/"))
        return date(anno, mese, giorno).strftime("%d/%m/%Y") if anno >= 2000 else None
    except ValueError:
        return None


def contiene(cercato, *campi):
    testo = " ".join(campi).lower().replace("ì", "i")
    return all(parola in testo for parola in (cercato or "").lower().replace("ì", "i").split())


def codice(valore):
    return str(valore or "").strip().upper()


def ko(messaggio):
    return {"esito": "KO", "msg": messaggio}


def system():
    """Le funzioni del gestionale, e la lista in cui annotano le modifiche."""
    anagrafica = {
        r[0]: dict(zip(["cod_cli", "rag_soc", "comune", "referente", "insoluto"], r, strict=True)) for r in CLIENTI
    }
    spazi = {r[0]: dict(zip(["cod_imp", "comune", "ubicaz", "formato", "tariffa"], r, strict=True)) for r in IMPIANTI}
    campi = ["num", "cod_cli", "soggetto", "cod_imp", "dt_uscita", "gg", "stato", "oper", "imponibile"]
    lavori = {str(r[0]): dict(zip(campi, r, strict=True)) for r in COMMESSE}
    changes = []

    def riga(lavoro):
        return {**lavoro, "rag_soc": anagrafica[lavoro["cod_cli"]]["rag_soc"], "imponibile": euro(lavoro["imponibile"])}

    def cerca_cli(testo: str = "") -> list[dict]:
        """Cerca i clienti per parte della ragione sociale o del referente; vuoto = tutti. insoluto è in euro."""
        return [dict(c) for c in anagrafica.values() if contiene(testo, c["cod_cli"], c["rag_soc"], c["referente"])]

    def impianti(comune: str = "", formato: str = "") -> list[dict]:
        """Gli spazi di affissione. formato: 6x3, 140x200 o 100x140. La tariffa è in euro per 14 giorni."""
        return [
            {**s, "tariffa": euro(s["tariffa"])}
            for s in spazi.values()
            if contiene(comune, s["comune"]) and contiene(formato, s["formato"])
        ]

    def elenco_commesse(cod_cli: str = "", stato: str = "", oper: str = "", pag: int = 1) -> dict:
        """Le commesse (una per impianto), 12 per pagina. I filtri sono facoltativi.

        Args:
            cod_cli: codice del cliente, da cerca_cli
            stato: PR prenotata (da affiggere), AF affissa, CH chiusa, AN annullata
            oper: sigla dell'attacchino; nelle righe è vuota se la commessa non è assegnata
            pag: pagina, da 1
        """
        filtri = {"cod_cli": codice(cod_cli), "stato": codice(stato), "oper": codice(oper)}
        for campo, ammessi in (("cod_cli", anagrafica), ("stato", ("PR", "AF", "CH", "AN")), ("oper", OPERATORI)):
            if filtri[campo] and filtri[campo] not in ammessi:
                return ko(f"{campo}: codice {filtri[campo]} inesistente")
        righe = [riga(x) for x in lavori.values() if all(x[k] == v for k, v in filtri.items() if v)]
        pag, pagine = int(pag), max(1, -(-len(righe) // PER_PAGINA))
        if not 1 <= pag <= pagine:
            return ko(f"Pagina inesistente, sono {pagine}")
        righe_pag = righe[(pag - 1) * PER_PAGINA : pag * PER_PAGINA]
        return {"esito": "OK", "pag": pag, "tot_pag": pagine, "tot_righe": len(righe), "righe": righe_pag}

    def attacchini() -> dict:
        """Sigla e nominativo degli attacchini."""
        return dict(OPERATORI)

    def modifica(funzione, num, campo, valore):
        lavoro = lavori.get(codice(num))
        if not lavoro:
            return ko(f"Commessa {num} inesistente")
        lavoro[campo] = valore
        changes.append([funzione, lavoro["num"], valore])
        return {"esito": "OK", "commessa": riga(lavoro)}

    def agg_stato(num: int, stato: Literal["PR", "AF", "CH", "AN"]) -> dict:
        """Cambia lo stato di una commessa: PR prenotata, AF affissa, CH chiusa (manifesti tolti), AN annullata."""
        if codice(stato) not in ("PR", "AF", "CH", "AN"):
            return ko("Stato non valido: PR, AF, CH o AN")
        return modifica("agg_stato", num, "stato", codice(stato))

    def assegna(num: int, oper: str) -> dict:
        """Dà la commessa a un attacchino (sigla), al posto di chi l'aveva."""
        if codice(oper) not in OPERATORI:
            return ko(f"Sigla {oper} inesistente")
        return modifica("assegna", num, "oper", codice(oper))

    def sposta_uscita(num: int, dt_uscita: str) -> dict:
        """Cambia il giorno di uscita (gg/mm/aaaa) di una commessa. La durata resta la stessa."""
        if not leggi_data(dt_uscita):
            return ko("Data non valida, usare gg/mm/aaaa")
        return modifica("sposta_uscita", num, "dt_uscita", leggi_data(dt_uscita))

    def ins_commessa(cod_cli: str, cod_imp: str, dt_uscita: str, gg: int = 14, soggetto: str = "") -> dict:
        """Prenota un impianto per un cliente. dt_uscita gg/mm/aaaa; gg è la durata in giorni, multiplo di 14."""
        cliente, spazio, uscita, gg = codice(cod_cli), codice(cod_imp), leggi_data(dt_uscita), int(gg)
        if cliente not in anagrafica:
            return ko(f"Cliente {cod_cli} inesistente")
        if spazio not in spazi:
            return ko(f"Impianto {cod_imp} inesistente")
        if not uscita:
            return ko("Data non valida, usare gg/mm/aaaa")
        if gg <= 0 or gg % 14:
            return ko("La durata deve essere un multiplo di 14 giorni")
        num = max(map(int, lavori)) + 1
        valori = [num, cliente, soggetto, spazio, uscita, gg, "PR", "", spazi[spazio]["tariffa"] * gg / 14]
        lavori[str(num)] = dict(zip(campi, valori, strict=True))
        changes.append(["ins_commessa", cliente, spazio, uscita, gg])
        return {"esito": "OK", "commessa": riga(lavori[str(num)])}

    def agg_tariffa(cod_imp: str, tariffa: float) -> dict:
        """Registra la nuova tariffa di un impianto (euro per 14 giorni). Non tocca le commesse già inserite."""
        spazio, tariffa = codice(cod_imp), round(float(str(tariffa).replace(",", ".")), 2)
        if spazio not in spazi:
            return ko(f"Impianto {cod_imp} inesistente")
        if tariffa <= 0:
            return ko("Tariffa non valida")
        spazi[spazio]["tariffa"] = tariffa
        changes.append(["agg_tariffa", spazio, tariffa])
        return {"esito": "OK", "cod_imp": spazio, "tariffa": euro(tariffa)}

    letture = [cerca_cli, impianti, elenco_commesse, attacchini]
    return [*letture, agg_stato, assegna, sposta_uscita, ins_commessa, agg_tariffa], changes


def build(folder):
    """Le richieste. Non scrive alcun file."""

    def task(messaggio, *changes, **risposta):
        return {"kind": "act", "say": [messaggio], "changes": list(changes), "instructions": OGGI, **risposta}

    return [
        task("ha chiamato Nadia, il manifesto dell'ottica Bendandi è su. segnalo affisso", ["agg_stato", 311, "AF"]),
        task(
            "la palestra Tonica ci ha ripensato, annulla tutto quello che hanno ancora di prenotato",
            *(["agg_stato", num, "AN"] for num in (313, 314)),
        ),
        task(
            "tolti i manifesti del circo, chiudi le loro commesse tranne quella di Faenza che lì non siamo passati",
            *(["agg_stato", num, "CH"] for num in (307, 308, 310)),
        ),
        task(
            "le cucine di Tassinari slittano di una settimana, la tipografia è in ritardo. sposta l'uscita x favore",
            ["sposta_uscita", 312, "25/05/2026"],
        ),
        task(
            "i 6x3 di Cesena aumentano del 5%, aggiorni le tariffe?",
            ["agg_tariffa", "CE-01", 420.0],
            ["agg_tariffa", "CE-03", 493.5],
        ),
        task(
            "prenota x la gelateria Nuvola lo spazio all'ippodromo di Cesena, 4 settimane dall'8 giugno",
            ["ins_commessa", "C056", "CE-05", "08/06/2026", 28],
        ),
        task(
            "Loris si è fatto male al polso, le sue commesse ancora da affiggere passale a Samuele",
            *(["assegna", num, "FS"] for num in (312, 318)),
        ),
        task("tra le prenotate senza attacchino dai a Moussa quella con l'importo più alto", ["assegna", 319, "DM"]),
        task(
            "il saggio della scuola di danza lo vogliono fuori già questo venerdì, anticipa",
            ["sposta_uscita", 321, "15/05/2026"],
        ),
        task("quanto fanno in tutto di imponibile le commesse del Girasole, anche quelle chiuse?", number=2970),
        task("chi è che deve attaccare la sagra della piadina?", answer=["Loris", "Baldini"]),
        task("mi dici al volo il totale degli insoluti dei clienti con sede a Cesena", number=835.5),
    ]
