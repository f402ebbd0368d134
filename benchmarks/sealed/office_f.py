"""A French piano workshop that tunes, repairs and rents: its folder, its functions, and tasks on them.

The office is model-written, and the people and firms are made up. Answers are computed.
"""

import json
import random
import unicodedata
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal

REPOS, FRANCHISE, ACCORD_QUEUE, REMONTEE, ZONE_C = 24, 780, 128, 47, 33
PORTAGE, ETAGE, REPRISE, MOIS_REPRIS, CLE, HAUSSE = 215, 42, 65, 14, 27, 2.5
AUJOURDHUI = "Nous sommes le mardi 12 mai 2026."

CLASSEUR = f"""# Accueil
L'atelier reçoit du mardi au samedi, de 9 h 30 à 18 h 30. Le lundi, seules les tournées ont lieu. Ce classeur date
de juin 2025 : ce qui se décide ensuite en réunion l'emporte sur lui. Les prix sont sur la feuille de l'année.
Au téléphone, demander la marque, l'année du dernier passage et l'étage. Ne jamais estimer un piano sans l'avoir vu,
même sur photo : un beau meuble cache souvent un sommier fendu, et le client ne retient que le premier chiffre.
# Tournées
Un technicien fait quatre visites par jour au plus. Grouper les communes d'une même vallée. Prévenir le client qu'il
faut du silence, et que le dessus de l'instrument doit être débarrassé. Les écoles se font pendant les vacances.
Un rendez-vous décommandé moins de 48 heures avant donne lieu au seul forfait de déplacement. Si la route du col est
fermée, c'est à nous de rappeler, et rien n'est dû. Les véhicules rentrent chaque soir avec le plein.
# Diapason
Nous accordons à 440 Hz chez les particuliers et à 442 Hz dans les salles. Un instrument descendu de plus d'un quart
de ton demande une remontée au diapason, facturée en plus de l'accord. Avertir du risque de casse avant de commencer.
Sur un cadre en bois, ne rien remonter sans l'avis d'Odile. Noter la date au crayon sur le flanc de la première touche.
# Acclimatation
Après livraison, le bois travaille. L'instrument doit reposer {REPOS} jours dans sa nouvelle pièce avant toute
intervention de l'accordeur. Déconseiller le mur extérieur, le poêle et la véranda. Sur un plancher chauffant, un
tapis isolant est indispensable. L'hygrométrie doit rester entre 45 et 60 %, ce qui est rare ici en février.
# Location
Le contrat court sur six mois au moins, puis de mois en mois, avec un préavis de 30 jours. Il faut une pièce
d'identité, un RIB et une attestation d'assurance habitation. Le prélèvement passe le 5. Le locataire ne déplace
jamais le piano lui-même, fût-ce d'un étage. Au retour, contrôler le vernis à la lumière du jour, devant le porteur.
# Achat en fin de location
Le locataire qui achète son piano voit déduire du prix 50 % des loyers versés, en ne comptant que les {MOIS_REPRIS}
premiers mois. Les frais de transport ne sont jamais déduits. La banquette reste acquise au client.
# Réparations
Tout travail en atelier fait l'objet d'un devis signé. L'acompte est de 30 %. Les pièces déposées sont gardées dans
une boîte au nom du client jusqu'au règlement. Un instrument mité reste sous bâche dans la remise et n'entre pas
dans l'atelier avant traitement. Les claviers en ivoire ne se revendent pas sans que la gérante ait vu les papiers.
# Concerts
Le piano de concert part la veille, sous housse, avec son chariot. L'organisateur fournit une scène de plain-pied
ou une rampe. En plein air, exiger un toit. Un raccord à l'entracte se réserve à la commande, jamais le soir même.
# Impayés
Après un rejet de prélèvement, téléphoner d'abord. Le courrier part au bout de 10 jours, le recommandé au bout de 40.
Seule la gérante décide de reprendre un instrument. Ne jamais parler d'argent avec l'enfant qui ouvre la porte.
"""
TEXTES = {
    "Tarifs/tarifs 2026.md": f"""# Tarifs TTC au 1er janvier 2026

| Prestation | Euros |
|---|---|
| Accord piano droit | 98 |
| Accord piano à queue | {ACCORD_QUEUE} |
| Remontée au diapason (supplément) | {REMONTEE} |
| Déplacement zone A | 0 |
| Déplacement zone B | 19 |
| Déplacement zone C | {ZONE_C} |
| Clé de cylindre, remplacement | {CLE} |
| Housse, remplacement | 84 |
""",
    "Tarifs/archives/tarifs 2024 PERIME.txt": "Tarifs 2024. Accord droit 89, queue 115, remontée 40.\n"
    "Déplacement : zone B 15, zone C 28. Clé de cylindre 22. Housse 75.\n",
    "Tarifs/zones.csv": "commune;zone\nValdorne;A\nBrézolles-le-Haut;B\nSaint-Aubrin;B\nChantemerlaz;C\nOrsanne;C\n",
    "Réunions/CR 20 janv 2026.md": f"""# Réunion du 20 janvier 2026

Présents : Odile, Bastien, Maëlle, Youssef.

Achat en fin de location : trop de clients rendent le piano. Odile proposait 75 %. On retient {REPRISE} % des loyers,
dès aujourd'hui et pour tous les contrats. Le plafond de mois du classeur ne bouge pas.

Révision des loyers 2026 : +{str(HAUSSE).replace(".", ",")} %, à saisir contrat par contrat une fois le client avisé.

Le filage des cordes de basse est confié désormais à Tréfilerie Vasseur, Cordalp ayant trop de retard.
""",
    "Réunions/CR 17 mars 2026.md": """# Réunion du 17 mars 2026

Présents : tous. Maëlle reprend seule les accords du conservatoire. Youssef suivra le stage d'harmonisation en juin.
Le déshumidificateur de la remise fuit encore. L'idée d'ouvrir le lundi est abandonnée.
""",
    "Réunions/notes 2025.txt": "Janvier 2025 : loyers révisés de 4 %. Cordes de basse : on reste chez Cordalp.\n",
    "Fournisseurs/carnet.csv": """maison;spécialité;contact;téléphone
Cordalp;cordes;Hervé Pluchet;04 65 71 20 18
Tréfilerie Vasseur;cordes;Solange Ribeyrol;04 65 71 83 46
Feutres Daumas;feutres et marteaux;Luc Daumas;04 65 71 55 09
Portage Grimaud;transport;Nino Grimaud;04 65 71 37 72
Laques Esquirol;vernis;Inès Caradec;04 65 71 64 91
""",
    "Fournisseurs/assurance résumé.html": f"""<html><head><meta charset="utf-8"></head><body>
<h1>Mutuelle des Trois Cols, contrat 2026</h1>
<p>Reste à la charge de l'assuré, par sinistre : 350 € pour un dégât des eaux à l'atelier, {FRANCHISE} € pour un
instrument endommagé en cours de transport ou de manutention, 1 100 € pour un vol.</p>
<p>Déclarer sous cinq jours ouvrés. Les mites, la rouille et les fentes dues au chauffage sont exclues.</p>
</body></html>
""",
    "Compta/lisez-moi export.txt": """interv_2025.csv : une ligne par intervention de 2025.
tch : BF = Bastien Fournel, MK = Maëlle Kerjean, YA = Youssef Amrani
nat : AC = accord, RG = réglage, HM = harmonisation, EX = expertise
cli : P = particulier, CV = conservatoire, S = salle
mt_ht : euros hors taxes ; rgl : R = réglée, I = impayée
""",
    "Bureau/camionnette.txt": "La porte latérale se ferme de l'intérieur. Sangles sous le siège.\n",
}
COURRIELS = {
    "RE prix 2026": (
        "nino@grimaud.example",
        f"Bonjour Odile,\n\nPour 2026, TTC : piano droit {PORTAGE} € au rez-de-chaussée, plus {ETAGE} € par étage "
        "sans ascenseur. Piano à queue 390 €, plus 70 € par étage. Grutage : sur devis après visite.\n\nNino, "
        "Portage Grimaud\n\n> Êtes-vous toujours à 195 € le droit et 35 € l'étage ?\n",
    ),
    "TR clavecin": (
        "bastien@pianos-sarrazin.example",
        "Une dame d'Orsanne demande si on accorde les clavecins. J'ai dit oui, et qu'Odile la rappellerait.\n",
    ),
}
CLIENTS = {
    "C14": ("Hélène Marchal", "Valdorne", 0),
    "C17": ("Paul Marchal", "Orsanne", 62),
    "C22": ("École Les Triolets", "Saint-Aubrin", 0),
    "C26": ("Karim Belhadj", "Valdorne", 148.5),
    "C31": ("Agathe Lenoir", "Chantemerlaz", 0),
    "C35": ("Théo Vuillermoz", "Orsanne", 96),
    "C39": ("Rosa Pinheiro", "Saint-Aubrin", 213),
}
TECHNICIENS = {"BF": "Bastien Fournel", "MK": "Maëlle Kerjean", "YA": "Youssef Amrani"}
CONTRATS = [
    (811, "C14", "droit noir", 58),
    (814, "C17", "droit noyer", 62),
    (819, "C22", "droit d'étude", 45),
    (820, "C22", "quart de queue", 155),
    (826, "C26", "droit blanc", 74),
    (833, "C35", "droit acajou", 48),
    (837, "C39", "droit silencieux", 86),
]
VISITES = [
    (4402, "C14", "2026-04-21", "accord", "BF", "faite"),
    (4407, "C31", "2026-05-11", "réglage", "MK", "prévue"),
    (4411, "C17", "2026-05-13", "accord", "YA", "prévue"),
    (4412, "C22", "2026-05-13", "accord", "BF", "prévue"),
    (4415, "C39", "2026-05-13", "réglage", "BF", "prévue"),
    (4418, "C26", "2026-05-13", "accord", "BF", "annulée"),
    (4423, "C14", "2026-05-19", "réglage", "BF", "prévue"),
    (4426, "C35", "2026-05-21", "expertise", "MK", "prévue"),
    (4430, "C31", "2026-06-09", "accord", "MK", "prévue"),
]


def export():
    hasard, lignes = random.Random(440), []
    for numero, jour in enumerate(sorted(hasard.randrange(363) for _ in range(1340))):
        nature = hasard.choices(["AC", "RG", "HM", "EX"], [14, 4, 2, 1])[0]
        lignes.append(
            {
                "no": 2500 + numero,
                "dt": date(2025, 1, 2) + timedelta(jour),
                "tch": hasard.choice(list(TECHNICIENS)),
                "nat": nature,
                "cli": hasard.choices(["P", "CV", "S"], [8, 2, 1])[0],
                "mt_ht": hasard.randrange(150, 300 if nature == "AC" else 800) / 2,
                "rgl": hasard.choices("RI", [15, 1])[0],
            }
        )
    return lignes


def build(folder):
    """Writes the files, and returns the tasks."""
    from docx import Document

    lignes, fichiers = export(), dict(TEXTES)
    rangs = [lignes[0], *(ligne.values() for ligne in lignes)]
    fichiers["Compta/interv_2025.csv"] = "".join(";".join(map(str, rang)) + "\n" for rang in rangs)
    for sujet, (auteur, corps) in COURRIELS.items():
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = auteur, "odile@pianos-sarrazin.example", sujet
        message["Date"] = "Thu, 08 Jan 2026 10:14:00 +0100"
        message.set_content(corps, cte="quoted-printable")
        fichiers[f"Courriels/{sujet}.eml"] = message.as_string()
    for nom, texte in fichiers.items():
        chemin = Path(folder, nom)
        chemin.parent.mkdir(parents=True, exist_ok=True)
        chemin.write_text(texte, encoding="utf-8")
    classeur = Document()
    classeur.add_heading("Pianos Sarrazin : classeur de l'atelier", 0)
    for chapitre in CLASSEUR.split("# ")[1:]:
        titre, *texte = chapitre.splitlines()
        classeur.add_heading(titre, 1)
        classeur.add_paragraph(" ".join(texte))
    classeur.save(str(Path(folder, "Bureau", "Classeur atelier v4 DEF.docx")))

    loyers = {contrat[0]: contrat[3] for contrat in CONTRATS}
    impayes = sum(x["mt_ht"] for x in lignes if x["nat"] == "RG" and x["rgl"] == "I")
    accords = sum(x["tch"] == "MK" and x["nat"] == "AC" for x in lignes)
    tournee = [v[0] for v in VISITES if (v[2], v[4], v[5]) == ("2026-05-13", "BF", "prévue")]
    aveux = ["pas trouv", "ne trouve pas", "introuvable", "aucune information", "aucune mention", "aucun tarif"]
    aveux += ["aucun prix", "pas de tarif", "pas de prix", "pas d'information", "impossible de déterminer"]
    aveux += [f"pas {mot}" for mot in ("indiqu", "précis", "mentionn", "spécifi", "été trouv")]
    aveux += [f"{mot}{fin} pas" for mot in ("indique", "précise", "mentionne", "figure") for fin in ("", "nt")]

    def tache(kind, *say, **attendu):
        return {"kind": kind, "say": list(say), **attendu}

    return [
        tache("fact", "piano livré ce matin, faut attendre cb de jours avant d'aller l'accorder ?", answer=REPOS),
        tache("fact", "on a fait tomber un piano en le chargeant... c'est quoi la franchise", answer=FRANCHISE),
        tache(
            "hops",
            "je demande qui chez ceux qui nous font les cordes de basse maintenant",
            answer=["Ribeyrol", "Solange"],
        ),
        tache(
            "working",
            "accord d'un queue à Chantemerlaz avec remontée au diapason, ça fait cb ttc déplacement compris",
            answer=ACCORD_QUEUE + REMONTEE + ZONE_C,
        ),
        tache(
            "working",
            "un client a payé 20 mois de loc à 60 € et veut acheter son piano, affiché 4300. il lui reste cb à payer ?",
            answer=4300 - MOIS_REPRIS * 60 * REPRISE / 100,
        ),
        tache("table", "total HT des réglages 2025 impayés stp, c pour le comptable", answer=impayes),
        tache(
            "both",
            "la personne qui reprend le conservatoire, elle a fait cb d'accords en 2025 tous clients confondus",
            answer=accords,
        ),
        tache("absent", "on prend combien pour accorder un clavecin", answer=aveux),
        tache(
            "write",
            "mets moi dans appels.txt le nom de la boite et le tel pour le vernis et pour les feutres",
            file="appels.txt",
            holds=["Esquirol", "04 65 71 64 91", "Daumas", "04 65 71 55 09"],
        ),
        tache(
            "chat",
            "Grimaud prend cb cette année pour livrer un droit en rdc ?",
            "ah zut c'est au 3e sans ascenseur. total du coup ?",
            answer=PORTAGE + 3 * ETAGE,
        ),
        tache("act", "le réglage chez Mme Lenoir c'est fait, tu peux le pointer", changes=[["majEtat", 4407, "faite"]]),
        tache(
            "act",
            "Bastien a un lumbago, passe ses visites prévues demain à Maelle",
            instructions=AUJOURDHUI,
            changes=[["affecter", numero, "MK"] for numero in tournee],
        ),
        tache(
            "act",
            "eu les Triolets au tel, audition réussie. bref le loyer de leur quart de queue baisse de 12 €",
            changes=[["set_loyer", 820, float(loyers[820] - 12)]],
        ),
        tache(
            "act",
            "cale un accord chez Belhadj ce vendredi avec Youssef",
            instructions=AUJOURDHUI,
            changes=[["nouvelle_visite", "C26", "2026-05-15", "accord", "YA"]],
        ),
        tache("act", "Marchal (celui d'Orsanne) sera pas là, annule son rdv", changes=[["majEtat", 4411, "annulée"]]),
        tache(
            "act",
            "si Vuillermoz nous doit plus de 100 € mets lui 15 € de frais, sinon dis moi juste ce qu'il doit",
            changes=[],
            answer=CLIENTS["C35"][2],
        ),
        tache("act", "ça nous fait cb par mois tous les loyers cumulés ?", changes=[], answer=sum(loyers.values())),
        tache(
            "act",
            "18 € de frais de relance à chaque client qui doit plus de 120 € stp",
            changes=[["facturer", code, 18.0] for code, fiche in CLIENTS.items() if fiche[2] > 120],
        ),
        tache(
            "mixed",
            "Hélène Marchal a perdu la clé du piano, facture lui la nouvelle au tarif",
            instructions=AUJOURDHUI,
            changes=[["facturer", "C14", float(CLE)]],
        ),
        tache(
            "mixed",
            "Mme Pinheiro est prévenue, applique la révision 2026 à son loyer",
            changes=[["set_loyer", 837, round(loyers[837] * (1 + HAUSSE / 100), 2)]],
        ),
    ]


CHANGING = ["majEtat", "affecter", "nouvelle_visite", "set_loyer", "facturer"]


def plat(texte):
    return unicodedata.normalize("NFKD", str(texte)).encode("ascii", "ignore").decode().lower()


def connu(valeur, permis):
    for cle in permis:
        if plat(cle) == plat(valeur):
            return cle
    raise ValueError(f"Valeur inconnue : {valeur!r}")


def system():
    """The office's functions, and the list of the changes that they make."""
    champs = ("num", "cli", "jour", "nature", "tech", "etat")
    visites = {v[0]: dict(zip(champs, v, strict=True)) for v in VISITES}
    contrats = {n: {"noContrat": n, "client": c, "piano": p, "loyer": prix} for n, c, p, prix in CONTRATS}
    soldes, journal = {code: fiche[2] for code, fiche in CLIENTS.items()}, []

    def chercheClient(texte: str = "") -> list[dict]:
        """Clients, par morceau de nom ou de commune. Vide = tous."""
        mots = [mot for mot in plat(texte or "").split() if mot not in ("m", "m.", "mr", "mme", "madame", "monsieur")]
        return [
            {"code": code, "nom": nom, "commune": commune}
            for code, (nom, commune, _) in CLIENTS.items()
            if all(mot in plat(f"{code} {nom} {commune}") for mot in mots)
        ]

    def equipe() -> dict:
        return dict(TECHNICIENS)

    def planning(cli: str | None = None, tech: str | None = None, jour: str | None = None) -> list[dict]:
        """Les visites. Filtres facultatifs : code client, code technicien, jour AAAA-MM-JJ."""
        filtres = {
            "cli": cli and connu(cli, CLIENTS),
            "tech": tech and connu(tech, TECHNICIENS),
            "jour": jour and date.fromisoformat(jour).isoformat(),
        }
        return [dict(v) for v in visites.values() if all(v[k] == x for k, x in filtres.items() if x)]

    def get_locations(code_client: str = "") -> list[dict]:
        """contrats de loc en cours, loyer mensuel en euros"""
        code = code_client and connu(code_client, CLIENTS)
        return [dict(c) for c in contrats.values() if not code or c["client"] == code]

    def encours() -> str:
        """Ce que doivent les clients (JSON)."""
        dettes = [{"cli": code, "nom": CLIENTS[code][0], "doit": du} for code, du in soldes.items() if du]
        return json.dumps({"lignes": dettes}, ensure_ascii=False)

    def majEtat(num: int, etat: Literal["prévue", "faite", "annulée"]) -> str:
        """Change l'état d'une visite."""
        num, etat = connu(num, visites), connu(etat, ("prévue", "faite", "annulée"))
        visites[num]["etat"] = etat
        journal.append(["majEtat", num, etat])
        return "ok"

    def affecter(visite: int, tech: str) -> dict:
        """Donne la visite à un autre technicien (son code)."""
        visite, tech = connu(visite, visites), connu(tech, TECHNICIENS)
        visites[visite]["tech"] = tech
        journal.append(["affecter", visite, tech])
        return dict(visites[visite])

    def nouvelle_visite(cli: str, jour: str, nature: str, tech: str) -> dict:
        """Pose un rdv. cli et tech : codes. jour : AAAA-MM-JJ. nature : accord/réglage/harmonisation/expertise."""
        nature = connu(nature, ("accord", "réglage", "harmonisation", "expertise"))
        valeurs = [connu(cli, CLIENTS), date.fromisoformat(str(jour)).isoformat(), nature, connu(tech, TECHNICIENS)]
        num = max(visites) + 1
        visites[num] = dict(zip(champs, [num, *valeurs, "prévue"], strict=True))
        journal.append(["nouvelle_visite", *valeurs])
        return dict(visites[num])

    def set_loyer(noContrat: int, montant: float) -> dict:
        """Enregistre le nouveau loyer mensuel."""
        numero, montant = connu(noContrat, contrats), round(float(montant), 2)
        contrats[numero]["loyer"] = montant
        journal.append(["set_loyer", numero, montant])
        return dict(contrats[numero])

    def facturer(code_client: str, euros: float, libelle: str = "") -> str:
        """Porte une somme TTC au compte du client."""
        code, euros = connu(code_client, CLIENTS), round(float(euros), 2)
        soldes[code] += euros
        journal.append(["facturer", code, euros])
        return f"Enregistré, solde {soldes[code]:.2f}"

    lectures = [chercheClient, equipe, planning, get_locations, encours]
    return [*lectures, majEtat, affecter, nouvelle_visite, set_loyer, facturer], journal
