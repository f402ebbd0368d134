# ruff: noqa: E501
"""An office that works in Italian: its shared folder, its own functions, and 20 tasks.

The world and its tasks are model-written. Every person and firm is invented; answers are computed from the data.
A sum of money has its written forms under "answer" and its value under "number". An `absent` task lists ways to say so.
"""

import csv
import io
import random
import re
import unicodedata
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

STORAGE_DAYS, CLAIM_DAYS, CHECK_DAYS = 75, 18, 26
OLD_DISCOUNT, NEW_DISCOUNT = 8, 13
SETUP, PER_THOUSAND = 115, 47
CARDS_500, LAMINATION, COLOUR_PROOF = 64, 19.5, 27.5


def local(amount):
    return f"{amount:.2f}".replace(".", ",")


MANUAL = f"""
# Arti Grafiche Valdorsa: manuale interno
Quarta revisione, ottobre 2025. Le copie precedenti vanno nel cassone del macero.
# 1. A che cosa serve
La tipografia è nata in un garage con una pedalina e due cassettiere di caratteri, e per trent'anni le regole sono state tutte nella testa del signor Ettore. Adesso siamo in quattordici e conviene scriverle. Chi arriva legga queste pagine nella prima settimana e poi le tenga a portata di mano. Quando Ornella cambia una regola lo comunica per posta elettronica, e vale il suo messaggio finché il manuale non viene aggiornato. I prezzi non sono qui: si trovano nella cartella dei listini, che cambia ogni anno.
Un foglio stampato male non si corregge, si butta. Quasi tutto quello che segue serve a scoprire gli errori quando costano ancora poco.
# 2. L'ufficio
## 2.1 Apertura e chiusura
Siamo aperti al pubblico dalle otto e mezza alle dodici e mezza e dalle quattordici alle diciotto, dal lunedì al venerdì. Il primo che arriva accende il compressore e l'umidificatore del magazzino carta, ascolta la segreteria e controlla i file arrivati durante la notte. Il programma di macchina della giornata va appeso in reparto entro le nove.
L'ultimo che esce verifica che il tagliacarte sia bloccato con la chiave, che i bidoni degli stracci siano chiusi e che il portone del carico sia abbassato fino in fondo. La sviluppatrice delle lastre resta in attesa e non va spenta dal quadro generale, altrimenti la mattina dopo si perde un'ora.
## 2.2 Telefono e banco
Si risponde con il nome della ditta e con il proprio. A chi chiede a che punto è un lavoro si dice quello che risulta dal gestionale, senza promettere di più. Non si danno prezzi a voce, nemmeno indicativi: il cliente ricorda sempre la cifra più bassa che ha sentito. Non si racconta a nessuno che cosa stiamo stampando per altri, soprattutto in campagna elettorale, quando in reparto passano i manifesti di tutte le liste.
## 2.3 Originali dei clienti
Fotografie, disegni e libri lasciati per la riproduzione si registrano sul quaderno verde e si ripongono nella cassettiera, mai sui tavoli della legatoria. Si restituiscono con la merce, facendo firmare. Le chiavette dimenticate al banco si tengono per 30 giorni e poi si cancellano.
# 3. Preventivi e ordini
## 3.1 Che cosa chiedere
Per fare un preventivo servono tiratura, formato aperto e chiuso, numero di pagine, carta, colori, finitura e luogo di consegna. Se manca uno di questi dati si telefona, non si indovina. Conviene proporre sempre anche la tiratura superiore, perché in offset le copie in più costano poco e il cliente di solito non lo sa. Sotto le 400 copie si va in digitale, salvo che sia richiesta una tinta speciale.
Il preventivo vale 40 giorni. Per i lavori in cui la carta pesa più di metà del costo si aggiunge la frase sulla revisione del prezzo, perché le cartiere cambiano listino senza preavviso.
## 3.2 Condizioni di favore
Il personale commerciale può accordare di propria iniziativa una riduzione fino all'{OLD_DISCOUNT}% sul listino. Oltre questa soglia occorre il benestare scritto della titolare. Alle parrocchie e alle associazioni di volontariato del comune si applica la convenzione, che non si somma ad altro. Regalare la consegna o la piega equivale a ridurre il prezzo e va conteggiato allo stesso modo.
## 3.3 Conferma
Nessun lavoro parte senza una conferma scritta; basta un messaggio. Ai clienti nuovi si chiede un acconto del 35%, mentre i comitati elettorali pagano tutto in anticipo. A ogni ordine corrisponde una commessa, con la sua busta che segue il lavoro da un reparto all'altro. Quello che non è scritto sulla busta non esiste. Se il cliente cambia idea, si corregge la busta e si sigla la correzione.
# 4. Prestampa
## 4.1 Controllo dei file
Accettiamo PDF con tre millimetri di abbondanza, caratteri incorporati e immagini ad almeno 300 punti per pollice. Il controllo di base è gratuito. Se il file non va bene lo si segnala al cliente spiegando il problema con parole semplici, e si interviene soltanto su sua richiesta. Non si corregge di nascosto nemmeno un refuso evidente: una volta abbiamo sistemato un cognome che era giusto così.
## 4.2 Bozze e visto si stampi
La bozza si manda in PDF e comprende due giri di correzioni. Il visto deve arrivare per iscritto e riferirsi all'ultima versione, indicata con data e ora. I tempi di consegna decorrono dal visto e non dall'ordine. Quando il colore è importante si consiglia la prova certificata su carta, che è a pagamento, ricordando che lo schermo di un telefono non fa testo.
## 4.3 Archivio
I file esecutivi restano sul server per cinque anni. Le lastre si conservano per 90 giorni in vista di eventuali ristampe, poi vanno al recupero dell'alluminio. Le fustelle pagate dal cliente sono sue e stanno sul soppalco, con il numero di commessa scritto sul legno.
# 5. Produzione
## 5.1 La carta
I bancali devono ambientarsi in reparto per almeno 24 ore, ancora imballati, e d'inverno per il doppio. All'arrivo si controllano grammatura, formato e senso della fibra prima di firmare al trasportatore. Gli avanzi si richiudono e si etichettano. La carta fornita dal cliente si stampa a suo rischio, e ne serve un decimo in più per gli avviamenti.
## 5.2 In macchina
Il macchinista confronta il primo foglio buono con la bozza approvata, lo firma e lo mette nella busta. Durante la tiratura estrae un foglio ogni cinquecento. Il cliente può assistere all'avviamento su appuntamento, restando dietro la linea gialla. I fondi pieni su carta opaca devono asciugare una notte prima del taglio, qualunque sia la fretta. Una commessa si segna come finita quando lo dice chi ci ha lavorato, non quando viene emessa la fattura.
## 5.3 Lavorazioni esterne
Brossura cucita, stampa a caldo e verniciatura si fanno fuori, soltanto presso le ditte in rubrica. I fogli viaggiano con il documento di trasporto, un campione piegato e la scorta per gli scarti. Al rientro si contano i pacchi e se ne aprono almeno tre, presi da punti diversi del bancale. Verso il cliente rispondiamo noi anche degli errori altrui.
# 6. Consegne
## 6.1 Imballo e trasporto
Le scatole non devono superare i quindici chili e portano all'esterno una copia dello stampato. In provincia consegniamo con il nostro furgone, altrove con il corriere. La consegna si intende al piano terra. Sulla quantità è ammessa una tolleranza del 4% in più o in meno, tranne che per i biglietti e i blocchi numerati. Di ogni lavoro teniamo cinque copie per l'archivio.
## 6.2 Giacenze
Gli stampati ultimati di cui il committente non cura il ritiro restano di sua proprietà, anche se la manifestazione a cui servivano è già passata. Si manda un avviso scritto e si sposta il bancale nella campata in fondo. Lì la merce è custodita per {STORAGE_DAYS} giorni, trascorsi i quali viene avviata al macero. La fattura resta comunque dovuta. Il materiale con nomi e indirizzi va triturato e non messo nel cassone aperto.
## 6.3 Insegne e striscioni
Per le installazioni all'esterno il cliente deve procurarsi i permessi comunali. Si monta sempre in due e mai con vento forte. Poiché i teli si allentano, per ogni striscione posato da noi si fissa un sopralluogo di controllo esattamente {CHECK_DAYS} giorni dopo la data del montaggio. Il sopralluogo è compreso nel prezzo. Per le vetrofanie non serve, ma si raccomanda di non lavare il vetro per 10 giorni.
# 7. Contestazioni
Il committente può denunciare vizi di stampa o di confezione entro {CLAIM_DAYS} giorni di calendario dalla data della consegna, senza contare il giorno della consegna stessa. I danni da trasporto vanno invece annotati subito sul documento del corriere. Chi riceve la lamentela si fa mandare una fotografia e qualche copia, recupera la busta e passa tutto al capo reparto, che risponde entro 5 giorni lavorativi.
Se l'errore è nostro si ristampa, con precedenza sugli altri lavori. Se era già nella bozza approvata lo si fa notare con garbo e si offre la ristampa al costo. Non si cerca il colpevole davanti al cliente. Le copie difettose si ritirano, per evitare che finiscano in giro con il nostro nome sopra.
# 8. Amministrazione
I clienti abituali pagano con ricevuta bancaria a sessanta giorni fine mese, i privati al ritiro. Prima di fatturare a un ente pubblico si controlla di avere il codice dell'ufficio e quello della gara, altrimenti la fattura torna indietro. Il primo sollecito parte dopo 12 giorni di ritardo ed è cortese; al secondo insoluto i nuovi ordini passano dalla titolare.
Se un fornitore scrive di aver cambiato banca, lo si richiama al numero che abbiamo in rubrica prima di toccare qualsiasi dato. Le piccole spese si rimborsano il venerdì, dietro scontrino. Gli elenchi di indirizzi ricevuti per le spedizioni si cancellano a lavoro concluso e non si usano per nient'altro.
# 9. Sicurezza e ambiente
In reparto si entra con le scarpe antinfortunistiche, senza sciarpe e con i capelli raccolti. Le protezioni delle macchine non si escludono per nessun motivo. Al tagliacarte lavora una persona alla volta, e il muletto lo guida solo chi ha l'abilitazione. Gli stracci sporchi di solvente vanno nei bidoni metallici, perché possono prendere fuoco da soli.
Nel lavandino non si versa niente che non si berrebbe. Liquidi di sviluppo, latte di inchiostro e toner hanno ciascuno il proprio contenitore e si annotano sul registro. In caso di allarme ci si ritrova al cancello, accanto alla cabina elettrica. Ogni infortunio, anche un taglio da carta che sembra una sciocchezza, va segnalato in giornata.
# 10. Personale
Le ferie si chiedono entro marzo. Chiudiamo le due settimane centrali di agosto, mentre in novembre, con i calendari, non si concedono permessi lunghi. Gli straordinari si concordano prima. Le piccole stampe personali sono tollerate se fatte su carta di avanzo e fuori orario; le partecipazioni di nozze dei dipendenti le offre la ditta, una volta sola.
"""

BINDERY = f"""
# Legatoria Fontanelli: tariffe 2026 per tipografie
Riservato ad Arti Grafiche Valdorsa. In vigore dal 2 febbraio 2026, annulla i listini precedenti. Prezzi IVA esclusa.
Punto metallico: avviamento 45 euro a lavoro, più 21 euro ogni mille copie.
Piega e incollatura di cartelline: avviamento {SETUP} euro a lavoro, più {PER_THOUSAND} euro ogni mille copie.
Fustellatura: avviamento 90 euro a lavoro, più 33 euro ogni mille copie.
L'avviamento non comprende alcuna copia. Le frazioni di migliaio si pagano in proporzione. Per la consegna in 24 ore si applica una maggiorazione del 30 per cento. Il confezionamento in termoretraibile costa 0,18 euro a pacco.
# Condizioni di lavorazione
I fogli devono arrivare asciutti, pareggiati e con la squadra segnata. Serve una scorta del tre per cento, e comunque di almeno cento fogli. Non contiamo i fogli in entrata e non rispondiamo di ammanchi se la scorta è inferiore.
Sopra i 170 grammi la cordonatura è indispensabile. Le zone da incollare devono essere prive di vernice e di plastifica; in caso contrario la tenuta non è garantita. Senza un campione piegato il lavoro resta fermo.
I tempi ordinari sono di quattro giorni lavorativi, che diventano otto da ottobre a dicembre. I bancali finiti restano nel nostro magazzino per 20 giorni, dopo di che addebitiamo la sosta.
# Pagamenti e reclami
Pagamento a trenta giorni fine mese. Eventuali difetti vanno segnalati entro 8 giorni dal ritiro. La nostra responsabilità è limitata al valore della lavorazione e non si estende alla carta e alla stampa. Per le fatture chiedere di Mirella, soltanto al mattino.
"""

RENTAL = """
# Digitalsystem Nord: contratto di noleggio, sintesi
Contratto 2024/318 con Arti Grafiche Valdorsa per una macchina digitale a colori con finitore. Durata di sessanta mesi dal 1 luglio 2024. Fa fede il testo integrale firmato.
Il canone è di 890 euro al mese. Ogni passaggio a colori costa 0,041 euro e ogni passaggio in nero 0,008 euro. Toner, ricambi e manodopera sono compresi; carta e punti metallici no. I contatori vengono letti a distanza a fine trimestre.
Se i volumi annui superano il milione di passaggi, il costo copia è ridotto del 6 per cento per l'anno seguente.
# Assistenza
Il tecnico interviene entro otto ore lavorative dalla chiamata. Tenere pronti il numero di matricola e il codice di errore. Non sono coperti i guasti dovuti a supporti non approvati, a sbalzi di tensione o a spostamenti della macchina non eseguiti da noi.
Il locale deve restare fra 18 e 26 gradi. La disdetta va inviata con posta certificata almeno sei mesi prima della scadenza; in mancanza il contratto si rinnova per un anno.
"""

TEXTS = {
    "Listini/listino banco 2026.md": f"""# Listino al banco dal 1 gennaio 2026

Prezzi in euro, IVA compresa, con file fornito dal cliente.

| Prodotto | 250 pezzi | 500 pezzi | 1000 pezzi |
|---|---|---|---|
| Biglietti da visita | 46 | {CARDS_500} | 92 |
| Carta intestata | 58 | 81 | 124 |
| Volantini A5 | 52 | 73 | 108 |
| Buste con logo | 69 | 97 | 149 |

Plastificazione dei biglietti da visita: supplemento di {local(LAMINATION)} euro a ordine. Angoli arrotondati: 12 euro a ordine.
""",
    "Listini/vecchi/listino banco 2025.md": """# Listino al banco 2025 (scaduto il 31 dicembre)

Biglietti da visita: 250 pezzi 42 euro, 500 pezzi 59 euro, 1000 pezzi 85 euro. Plastificazione 16 euro in più.
Volantini A5: 48, 67 e 99 euro. Prova colore certificata 24 euro.
""",
    "Listini/extra e servizi.txt": f"""ADDEBITI EXTRA - da gennaio 2026, importi finiti

Prova colore certificata ....... {local(COLOUR_PROOF)}
Giro di bozze oltre il secondo . 15,00
Rifacimento lastra ............. 21,00
Recupero file da archivio ...... 10,00
Consegna fuori giro ............ 32,00

Ai clienti abituali si mettono sul conto così come sono, senza aggiungere nulla.
""",
    "Listini/BOZZA 2027 idee Fausto non usare.txt": "Solo appunti miei. 500 biglietti a 75 con plastifica compresa? La prova colore andrebbe portata a 35, ci rimettiamo. Sconto libero fino al 20 per chi paga subito? Parlarne con Ornella dopo le ferie.\n",
    "Riunioni/verbali 2026 (tutti).md": """# Riunioni del lunedì, 2026

## 12 gennaio

Presenti: Ornella, Fausto, Ilaria, Samir.

Il tetto del magazzino perde di nuovo e abbiamo buttato due bancali di patinata. Per il rifacimento ci sono le offerte di Edilbrenna e
di Coperture Zanolli. Fausto preferirebbe Edilbrenna, che costa meno, ma vuole prima vedere i documenti per lo smaltimento delle
vecchie lastre. Si rimanda.

I calendari sono andati meglio dell'anno scorso, però tre consegne sono arrivate dopo Natale. Il prossimo autunno gli ordini si
chiudono a metà novembre.

Samir fa presente che le buste arrivano in reparto senza l'indicazione della carta. D'ora in poi le rimanda indietro.

## 9 febbraio

Presenti: Ornella, Fausto, Ilaria. Samir era al corso per il muletto.

Edilbrenna non ha mandato i documenti, quindi il tetto è affidato a Coperture Zanolli, con inizio in agosto. La revisione degli
estintori resta alla solita ditta.

Acquisti. Con Cartaria Bellunga abbiamo chiuso i rapporti dopo la terza fornitura di fogli ondulati. Anche Cartiere del Sarno Alto
ha tardato due volte, ma ha riconosciuto un abbuono e si continua.

Diversi clienti chiedono carta riciclata. Ilaria prepara una mazzetta di campioni da tenere al banco.

## 16 marzo

Presenti: Ornella, Fausto, Ilaria, Samir.

Il Comune ha rinnovato il notiziario per due anni, con quattro pagine in meno. La piegatrice fa un rumore nuovo, che il tecnico
naturalmente non ha sentito. Se si ripete, registrarlo con il telefono.

A maggio viene in visita una classe dell'istituto grafico. Quel mattino niente muletto in corsia.

## 20 aprile

Presenti: Ornella, Ilaria, Samir.

Le sagre cominciano a ordinare tutte insieme, come sempre. Dare date realistiche. Samir chiede ancora di chiudere le commesse sul
gestionale il giorno stesso, perché con l'elenco pieno di lavori già fatti non riesce a programmare. Il furgone ha la revisione a
giugno. Chiusura estiva dal 10 al 21 agosto.
""",
    "Riunioni/appunti 2023 tetto.txt": "Settembre 2023. Edilbrenna ha rappezzato il tetto sopra la legatoria e pulito le gronde in tre giorni. Dicono che la parte del magazzino regge ancora un paio d'anni, poi va rifatta.\n",
    "Amministrazione/estrazioni/LEGGIMI.txt": """I due file tirati fuori dal vecchio programma acquisti, anno 2025 (Ilaria)

ordfor_2025.csv - una riga per ogni ordine a fornitore
  n_ord = numero, dt = data, forn = sigla del fornitore (vedi rubrica)
  rep: O = offset, D = digitale, G = grande formato
  st: E = evaso, A = annullato

fatt_acq_2025 (2).csv - la fattura di ogni ordine evaso, si collega con n_ord
  merce = euro senza IVA e senza trasporto, trasp = spese di trasporto
""",
    "Ufficio/interni.txt": "Ornella Valdorsa, titolare, 11\nFausto Valdorsa, commerciale, 12\nIlaria Pedrotti, amministrazione, 14\nSamir Haddou, capo reparto, 17\nPrestampa, 19\n",
    "Ufficio/macchinetta caffè.txt": "Se lampeggia rosso va svuotato il cassetto dei fondi, non serve prenderla a pugni. Le cialde sono nell'armadio delle buste. Chi finisce la scatola lo dica a Ilaria.\n",
    "Ufficio/come mandarci i file.md": "# Come mandarci i file\n\nUn solo PDF con le pagine in ordine, non affiancate. Lasciate tre millimetri di abbondanza e tenete i testi lontani dal taglio. Sopra i venti mega usate l'area clienti: la password ve la diamo al banco. Le foto prese dalle chat vengono sgranate, mandateci gli originali.\n",
}

EMAILS = {
    "R sconti.eml": (
        "Ornella Valdorsa <ornella@valdorsa.example>",
        "tutti@valdorsa.example",
        "Thu, 12 Mar 2026 08:12:00 +0100",
        "R: sconti",
        f"Ne ho parlato con il commercialista. Da oggi potete arrivare al {NEW_DISCOUNT}% senza passare da me, qualunque cosa dica il manuale. L'acconto per i clienti nuovi resta com'è.\n\nOrnella\n\n> Questa settimana ho perso due lavori mentre aspettavo la tua risposta.\n> Con l'{OLD_DISCOUNT}% non si chiude più niente, possiamo fare 15? Fausto\n",
    ),
    "R catalogo museo.eml": (
        "Loris Cattabeni <loris@oroerilievo.example>",
        "samir@valdorsa.example",
        "Mon, 27 Apr 2026 18:40:00 +0200",
        "R: catalogo museo",
        "Ciao Samir, il rilievo a secco sugli inviti del notaio viene 240 euro, cliché compreso. Per l'oro a caldo sulla copertina del catalogo invece non mi sbilancio finché non provo quella tela. Mandamene un pezzo.\n\nLoris\n\n> Due cose: il rilievo per gli inviti del notaio e il titolo in oro per il catalogo del museo.\n",
    ),
    "I ritiro macero.eml": (
        "Ilaria Pedrotti <ilaria@valdorsa.example>",
        "tutti@valdorsa.example",
        "Wed, 29 Apr 2026 10:03:00 +0200",
        "I: ritiro macero",
        "Il giovedì non parcheggiate davanti al cassone, grazie.\n\n> Da maggio il nostro camion passa il giovedì anziché il lunedì.\n> Ricordiamo che il plastificato va tenuto a parte. Denise, Ecoricicla\n",
    ),
    "cartelline anno scorso.eml": (
        "Mirella Fontanelli <mirella@fontanelli.example>",
        "samir@valdorsa.example",
        "Tue, 11 Mar 2025 14:25:00 +0100",
        "cartelline",
        "Buongiorno Samir, per il 2025 piega e incollatura delle cartelline vengono 100 euro di avviamento e 43 al mille, più IVA. Il listino cambia ogni febbraio.\n\nMirella\n",
    ),
    "R R gatto.eml": (
        "Fausto Valdorsa <fausto@valdorsa.example>",
        "ilaria@valdorsa.example",
        "Mon, 04 May 2026 16:51:00 +0200",
        "R: R: gatto",
        "Può restare in cortile, ma in magazzino no. E non dategli un nome, che poi è finita.\n\n> Dorme di nuovo sul bancale dell'usomano. I ragazzi lo chiamano Bodoni.\n",
    ),
}

SUPPLIERS = [
    ("CSA", "Cartiere del Sarno Alto", "carta", "Gennaro Vitiello", "0461 000146"),
    ("CBL", "Cartaria Bellunga", "carta, cartoncino", "Paola De Bon", "0461 000527"),
    ("ZAN", "Coperture Zanolli", "edilizia", "Renzo Zanolli", "0461 000813"),
    ("EDB", "Edilbrenna", "edilizia", "Ivo Brenna", "0461 000362"),
    ("AFF", "Affilatura Moser", "lame tagliacarte", "Kurt Moser", "0461 000678"),
    ("FON", "Legatoria Fontanelli", "legatoria", "Mirella Fontanelli", "0461 000204"),
    ("ECR", "Ecoricicla", "ritiro macero", "Denise Furlan", "0461 000935"),
    ("ORO", "Oro e Rilievo", "nobilitazioni", "Loris Cattabeni", "0461 000451"),
    ("CRM", "Cromolux", "inchiostri, lastre", "Anna Sartor", "0461 000789"),
    ("IMB", "Imballi Tre Valli", "scatole, film", "Gigi Rech", "0461 000091"),
]
CLIENTS = [  # code, name, contact, area, credit limit, owed
    ("C031", "Cantina Maso Alto", "Elena Tonini", "nord", 4200, 0),
    ("C034", "Cantina Maso Lungo", "Piero Gadler", "valle", 3100, 126.4),
    ("C040", "Hotel Miralago", "Katia Bort", "lago", 2600, 0),
    ("C043", "Pro Loco Vigolana", "Nando Sester", "valle", 900, 590),
    ("C047", "Studio Notarile Arrighi", "Livia Arrighi", "centro", 1800, 0),
    ("C052", "Ottica Benuzzi", "Marco Benuzzi", "centro", 750, 48.75),
    ("C056", "Mobilificio Dalprà", "Sergio Dalprà", "nord", 3450, 0),
    ("C059", "Erboristeria Il Tiglio", "Nadia Fedel", "lago", 650, 0),
    ("C063", "Autoscuola Sprint", "Walter Coser", "centro", 1150, 317),
    ("C068", "Ferramenta Dalprà", "Rita Dalprà", "nord", 1250, 0),
    ("C071", "Museo della Seta", "Chiara Lunelli", "valle", 5350, 1020),
    ("C075", "Palestra Olimpia", "Denis Hoxha", "lago", 1400, 0),
]
HANDS = [
    ("SH", "Samir Haddou", "capo reparto"),
    ("GB", "Gianni Bonvecchio", "offset"),
    ("MT", "Marta Tait", "digitale"),
    ("LP", "Luca Pisetta", "jolly"),
    ("EC", "Erica Comper", "offset"),
]
JOBS = [  # number, client, what, opened, state, operator, copies
    (2604, "C040", "Cartoline estate", "2026-03-03", "finita", "MT", 1500),
    (2609, "C056", "Pieghevole saldi", "2026-03-06", "annullata", None, 20000),
    (2613, "C047", "Carta intestata", "2026-03-18", "aperta", "GB", 3000),
    (2617, "C031", "Etichette riserva", "2026-03-24", "aperta", "LP", 12000),
    (2620, "C034", "Listino vini", "2026-03-30", "finita", "GB", 800),
    (2626, "C071", "Catalogo mostra", "2026-04-02", "aperta", "EC", 1200),
    (2631, "C063", "Blocchi presenze", "2026-04-07", "aperta", None, 250),
    (2635, "C040", "Cartellini non disturbare", "2026-04-13", "aperta", "MT", 300),
    (2638, "C040", "Piantine dei sentieri", "2026-04-14", "aperta", "MT", 350),
    (2642, "C043", "Volantini sagra", "2026-04-20", "aperta", None, 9500),
    (2647, "C075", "Tessere abbonamento", "2026-04-22", "aperta", "GB", 600),
    (2650, "C052", "Buoni sconto", "2026-04-27", "aperta", None, 4000),
    (2654, "C059", "Segnalibri", "2026-04-29", "aperta", "GB", 2000),
    (2659, "C068", "Adesivi prezzi", "2026-05-04", "aperta", None, 5000),
    (2662, "C034", "Inviti degustazione", "2026-05-05", "aperta", "EC", 450),
]
DIARY = [
    ("C031", "2026-05-19", "consegna"),
    ("C071", "2026-05-14", "sopralluogo"),
    ("C043", "2026-05-13", "montaggio"),
    ("C075", "2026-05-27", "consegna"),
]
TODAY = date(2026, 5, 11)
MONTHS = [
    "gennaio",
    "febbraio",
    "marzo",
    "aprile",
    "maggio",
    "giugno",
    "luglio",
    "agosto",
    "settembre",
    "ottobre",
    "novembre",
    "dicembre",
]
NOT_THERE = [
    *(
        f"non {lead}{verb}"
        for lead in (
            "",
            "ho ",
            "ha ",
            "è ",
            "e' ",
            "è stato ",
            "è stata ",
            "sono ",
            "viene ",
            "si ",
            "lo ",
            "l'ho ",
            "ancora ",
            "ha ancora ",
            "è ancora ",
            "è stato ancora ",
        )
        for verb in (
            "trov",
            "indic",
            "specific",
            "riport",
            "menzion",
            "disponibil",
            "present",
            "fornit",
            "comunicat",
            "quantificat",
            "definit",
            "stabilit",
            "dato",
            "noto",
        )
    ),
    "non risult",
    "non c'è",
    "non c’è",
    "non ci sono",
    "non cont",
    "non compa",
    "non figura",
    "non so ",
    "non posso",
    "non riesco",
    "non sono riuscit",
    "non sono in grado",
    "non è possibile",
    "non dispongo",
    "non ho inform",
    "non si sbilanci",
    "non si è sbilanci",
    "nessun prezzo",
    "nessun preventivo",
    "nessuna cifra",
    "nessun importo",
    "nessuna informazion",
    "nessuna indicazion",
    "impossibile",
]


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


def figure(amount):
    """Gold for a sum of money: the number, and the ways to write it with either decimal mark."""
    whole, cents = f"{amount:,.2f}".split(".")
    cents = cents.rstrip("0")
    styles = [("", ","), (".", ","), (" ", ","), ("\u00a0", ","), ("\u202f", ","), ("", "."), (",", ".")]
    forms = {whole.replace(",", group) + (mark + cents if cents else "") for group, mark in styles}
    return {"answer": sorted(forms), "number": money(amount)}


def plain(text):
    return unicodedata.normalize("NFKD", str(text)).encode("ascii", "ignore").decode().lower()


def table(rows):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    writer.writerow(rows[0])
    writer.writerows([local(cell) if isinstance(cell, float) else cell for cell in row.values()] for row in rows)
    return out.getvalue()


def exports():
    dice, orders, bills = random.Random(19), [], []
    for n, day in enumerate(sorted(date(2025, 1, 1) + timedelta(dice.randrange(365)) for _ in range(900))):
        order = {
            "n_ord": 14000 + n,
            "dt": f"{day:%d/%m/%Y}",
            "forn": dice.choices(["CSA", "CBL", "FON", "CRM", "IMB", "ORO"], [9, 3, 2, 7, 5, 1])[0],
            "rep": dice.choices("ODG", [6, 5, 1])[0],
            "st": dice.choices("EA", [13, 1])[0],
        }
        orders.append(order)
        if order["st"] == "E":
            bills.append(
                {
                    "prot": f"FA{1100 + len(bills)}",
                    "n_ord": order["n_ord"],
                    "merce": money(18 + dice.expovariate(1 / 160)),
                    "trasp": dice.choice([0.0, 0.0, 7.5, 14.0]),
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
            **{f"posta salvata/{name}": mail(*parts) for name, parts in EMAILS.items()},
            "Ufficio/Manuale interno rev4 DEFINITIVO.docx": word(MANUAL),
            "Reparto/fontanelli_tariffe26.pdf": pdf(BINDERY),
            "Amministrazione/noleggio digitale sintesi.pdf": pdf(RENTAL),
            "Ufficio/rubrica AGGIORNATA.xlsx": workbook(
                {
                    "Clienti": [
                        ["Clienti abituali, primavera 2026"],
                        [],
                        ["Ragione sociale", "Referente", "Zona"],
                        *[client[1:4] for client in CLIENTS],
                    ],
                    "Fornitori": [
                        ["Fornitori e artigiani, anche cessati"],
                        [],
                        ["Sigla", "Ditta", "Per cosa", "Chiedere di", "Tel"],
                        *SUPPLIERS,
                    ],
                }
            ),
            "Amministrazione/estrazioni/ordfor_2025.csv": table(orders),
            "Amministrazione/estrazioni/fatt_acq_2025 (2).csv": table(bills),
        },
    )
    firm = {row[0]: row for row in SUPPLIERS}
    limit, owed = ({client[0]: client[column] for client in CLIENTS} for column in (4, 5))
    large = {order["n_ord"] for order in orders if order["rep"] == "G"}
    end = date(2026, 4, 24) + timedelta(CLAIM_DAYS)
    live = [job for job in JOBS if job[4] == "aperta"]
    biggest = max((job for job in live if job[5] is None), key=lambda job: job[6])
    today = f"Oggi è lunedì {TODAY.day} {MONTHS[TODAY.month - 1]} {TODAY.year}."
    return [
        task(
            "fact",
            "ci sono dei volantini che nessuno è mai venuto a prendere. quanti giorni dobbiamo tenerli prima di poterli buttare",
            answer=STORAGE_DAYS,
        ),
        task(
            "fact",
            "Buongiorno! Ho qui uno che tira sul prezzo. Adesso quanto sconto posso fare al massimo senza chiedere a Ornella?",
            answer=NEW_DISCOUNT,
        ),
        task("hops", "mi serve il tel di quelli che ci rifanno il tetto quest'anno", answer=firm["ZAN"][4][-6:]),
        task(
            "working",
            "Abbiamo mandato a Fontanelli 3500 cartelline da piegare e incollare, tempi normali e niente pacchi. Quanto ci devono fatturare senza IVA?",
            **figure(SETUP + 3.5 * PER_THOUSAND),
        ),
        task(
            "working",
            "all'ottica abbiamo consegnato il 24 aprile 2026 e ora brontolano per il colore. qual è l'ultimo giorno che hanno per fare recalmo?",
            answer=[
                f"{end.day} {MONTHS[end.month - 1][:3]}",
                end.isoformat(),
                *(f"{end.day}{mark}{month}" for mark in "/.-" for month in (f"{end:%m}", f"{end.month}{mark}")),
            ],
        ),
        task(
            "table",
            "Ornella vuole sapere quanto ci hanno fatturato in tutto per gli ordini 2025 del grande formato. Solo la merce, senza trasporto né IVA",
            **figure(sum(bill["merce"] for bill in bills if bill["n_ord"] in large)),
        ),
        task(
            "both",
            "quel fornitore di carta che abbiamo mollato a febbraio, quanti ordini gli avevamo fatto nel 2025? conta anche gli annullati",
            answer=sum(order["forn"] == "CBL" for order in orders),
        ),
        task("absent", "quanto ci prende Loris per l'oro a caldo sul catalogo del museo", answer=NOT_THERE),
        task(
            "write",
            "Da domani sono in ferie. Mi metti in promemoria.txt nome della ditta e telefono di chi ci affila le lame e di chi porta via la carta da macero",
            file="promemoria.txt",
            holds=["Moser", firm["AFF"][4][-6:], "Ecoricicla", firm["ECR"][4][-6:]],
        ),
        task(
            "chat",
            "Quanto facciamo pagare 500 bigliettini da visita?",
            "ah aspetta, li vuole plastificati. allora quanto viene",
            **figure(CARDS_500 + LAMINATION),
        ),
        task(
            "act",
            "Marta ha fatto le piantine del Miralago, sono già inscatolate",
            changes=[["cambiaStato", 2638, "finita"]],
        ),
        task(
            "act",
            "È passata Livia Arrighi, appena tornata dalla Sicilia, ci ha pure portato i cannoli. Comunque vuole che le portiamo la roba questo venerdì, mi segni la consegna",
            instructions=today,
            changes=[["ins_agenda", "C047", (TODAY + timedelta(4)).isoformat(), "consegna"]],
        ),
        task(
            "act",
            "gianni sta a casa 3 sett per la schiena. passa tutte le sue commesse aperte a Erica x favore",
            changes=[["assegna_op", job[0], "EC"] for job in live if job[5] == "GB"],
        ),
        task("act", "fido di Sergio Dalprà su del 6%", changes=[["updFido", "C056", money(limit["C056"] * 1.06)]]),
        task(
            "act",
            "Luca ha un paio di giorni liberi. Tra le commesse aperte che non ha in mano nessuno, dagli quella con più copie.",
            changes=[["assegna_op", biggest[0], "LP"]],
        ),
        task(
            "act",
            "Se Walter Coser ci deve più di 400 euro addebitagli 30 euro di spese di sollecito, se no dimmi solo quanto deve",
            changes=[],
            **figure(owed["C063"]),
        ),
        task(
            "act",
            "quanto fanno in tutto i fidi dei clienti della zona valle?",
            changes=[],
            **figure(sum(client[4] for client in CLIENTS if client[3] == "valle")),
        ),
        task("act", "annulla i volantini della Gelateria Polo Nord, se li fanno da soli", changes=[]),
        task(
            "mixed",
            "Nadia Fedel ha voluto la prova colore certificata. Gliel'ho già data, mettile sul conto il solito importo",
            instructions=today,
            changes=[["addebita", "C059", money(COLOUR_PROOF)]],
        ),
        task(
            "mixed",
            "Lo striscione dell'Autoscuola Sprint l'abbiamo montato il 9 maggio 2026. Fissa il sopralluogo per il giorno che dice il manuale.",
            changes=[["ins_agenda", "C063", (date(2026, 5, 9) + timedelta(CHECK_DAYS)).isoformat(), "sopralluogo"]],
        ),
    ]


CHANGING = ["cambiaStato", "assegna_op", "nuova_comm", "updFido", "addebita", "ins_agenda"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    clients = {
        row[0]: dict(zip(["cod_cli", "rag_soc", "referente", "zona", "fido"], row[:5], strict=True)) for row in CLIENTS
    }
    balances = {row[0]: row[5] for row in CLIENTS}
    hands = {row[0]: row for row in HANDS}
    columns = ["n_comm", "cod_cli", "descr", "aperta_il", "stato", "op", "copie"]
    jobs = {row[0]: dict(zip(columns, row, strict=True)) for row in JOBS}
    states, diary, changes = ["aperta", "finita", "annullata"], list(DIARY), []

    def one(known, key, what):
        for each in known:
            if plain(each) == plain(key):
                return each
        raise ValueError(f"Valore non valido per {what}: {key!r}")

    def anagrafica(testo: str = "") -> list[dict]:
        """Cerca i clienti per ragione sociale o referente, anche parziali. Vuoto = tutti."""
        wanted = [
            part for part in re.findall(r"\w+", plain(testo or "")) if part not in ("sig", "ra", "signor", "signora")
        ]
        return [
            dict(client)
            for client in clients.values()
            if all(part in plain(f"{client['cod_cli']} {client['rag_soc']} {client['referente']}") for part in wanted)
        ]

    def getCommesse(cod_cli: str | None = None, stato: str | None = None, op: str | None = None) -> list[dict]:
        """Elenco commesse. Filtri facoltativi: codice cliente, stato (aperta/finita/annullata), sigla operatore."""
        wanted = {
            "cod_cli": cod_cli and one(clients, cod_cli, "codice cliente"),
            "stato": stato and one(states, stato, "stato (aperta, finita, annullata)"),
            "op": op and one(hands, op, "sigla operatore"),
        }
        return [dict(job) for job in jobs.values() if all(job[key] == value for key, value in wanted.items() if value)]

    def operatori() -> str:
        return "\n".join(["sigla;nome;reparto", *(";".join(hand) for hand in HANDS)])

    def saldo_cli(cod_cli: str) -> str:
        """quanto resta da incassare"""
        cod_cli = one(clients, cod_cli, "codice cliente")
        return f"{cod_cli}: da incassare EUR {local(balances[cod_cli])}"

    def agenda() -> list[dict]:
        """Uscite del furgone già fissate."""
        return [dict(zip(["cod_cli", "data", "tipo"], entry, strict=True)) for entry in diary]

    def cambiaStato(n_comm: int, stato: Literal["aperta", "finita", "annullata"]) -> dict:
        """Cambia lo stato di una commessa."""
        n_comm, stato = one(jobs, n_comm, "numero commessa"), one(states, stato, "stato (aperta, finita, annullata)")
        jobs[n_comm]["stato"] = stato
        changes.append(["cambiaStato", n_comm, stato])
        return dict(jobs[n_comm])

    def assegna_op(n_comm: int, op: str) -> bool:
        """Mette un operatore (sigla) sulla commessa, al posto di chi c'era."""
        n_comm, op = one(jobs, n_comm, "numero commessa"), one(hands, op, "sigla operatore")
        jobs[n_comm]["op"] = op
        changes.append(["assegna_op", n_comm, op])
        return True

    def nuova_comm(cod_cli: str, copie: int, descr: str) -> dict:
        """Apre una commessa."""
        cod_cli, n_comm = one(clients, cod_cli, "codice cliente"), max(jobs) + 1
        jobs[n_comm] = dict(
            zip(columns, [n_comm, cod_cli, descr, TODAY.isoformat(), "aperta", None, int(copie)], strict=True)
        )
        changes.append(["nuova_comm", cod_cli, int(copie)])
        return dict(jobs[n_comm])

    def updFido(cod_cli: str, euro: float) -> dict:
        """Salva il nuovo fido del cliente."""
        cod_cli = one(clients, cod_cli, "codice cliente")
        clients[cod_cli]["fido"] = money(euro)
        changes.append(["updFido", cod_cli, money(euro)])
        return dict(clients[cod_cli])

    def addebita(cod_cli: str, importo: float, causale: str = "") -> str:
        """Addebito una tantum sul conto del cliente, in euro."""
        cod_cli = one(clients, cod_cli, "codice cliente")
        balances[cod_cli] = money(balances[cod_cli] + money(importo))
        changes.append(["addebita", cod_cli, money(importo)])
        return f"Registrato. Nuovo saldo {local(balances[cod_cli])}"

    def ins_agenda(cod_cli: str, data: str, tipo: Literal["consegna", "montaggio", "sopralluogo"]) -> str:
        """Fissa un'uscita presso un cliente. data nel formato AAAA-MM-GG."""
        entry = (
            one(clients, cod_cli, "codice cliente"),
            date.fromisoformat(str(data)).isoformat(),
            one(["consegna", "montaggio", "sopralluogo"], tipo, "tipo (consegna, montaggio, sopralluogo)"),
        )
        diary.append(entry)
        changes.append(["ins_agenda", *entry])
        return "inserito"

    return [
        anagrafica,
        getCommesse,
        operatori,
        saldo_cli,
        agenda,
        cambiaStato,
        assegna_op,
        nuova_comm,
        updFido,
        addebita,
        ins_agenda,
    ], changes
