"""A driving school that works in French: a few files, its lesson diary and accounts, and everyday tasks on them.

The world and its tasks are model-written. Everything in it is invented.
"""

import json
import unicodedata
from datetime import datetime
from pathlib import Path
from typing import Literal

from office_files import word, workbook

JOUR = "Nous sommes le lundi 8 juin 2026."
REGLEMENT = """
# Auto-école des Trois Ponts : règlement intérieur
## Absences
Toute leçon se décommande 48 heures à l'avance. Un certificat médical dispense des frais d'absence.
## Parrainage
L'élève qui parraine un nouvel inscrit reçoit 2 heures de conduite sur son crédit. Le filleul reçoit 1 heure.
## Prolongation
Un contrat peut être prolongé une fois sans frais : de 45 jours pour raison médicale, de 20 jours pour un stage.
Les jours sont calendaires et s'ajoutent à la date de fin du contrat.
"""
TARIFS = [
    ["Prestation", "Prix TTC 2025 (€)", "Prix TTC 2026 (€)"],
    ["Heure de conduite, boîte manuelle", 49, 52],
    ["Heure de conduite, boîte automatique", 53, 56],
    ["Accompagnement à l'examen pratique", 55, 58],
    ["Duplicata du livret d'apprentissage", 12, 14.5],
]
ELEVES = [
    ("E41", "MARCHAL Léa", "manuelle", 6, 0.0, "2026-11-30"),
    ("E42", "BENALI Yanis", "manuelle", 11, 156.0, "2026-09-15"),
    ("E43", "ROUSSET Chloé", "automatique", 3, 224.0, "2026-07-10"),
    ("E44", "MARCHAL Théo", "manuelle", 14, 0.0, "2027-01-20"),
    ("E45", "DIALLO Aïssata", "automatique", 8, 87.5, "2026-10-05"),
    ("E46", "PERRIN Maxime", "manuelle", 2, 312.0, "2026-06-30"),
    ("E47", "NGUYEN Élodie", "manuelle", 17, 0.0, "2027-02-12"),
    ("E48", "FAURE Baptiste", "manuelle", 5, 104.0, "2026-08-21"),
]
MONITEURS = {1: "Gérard Vasseur", 2: "Samira Haddou", 3: "Loïc Kerbrat"}
LECONS = [
    (901, "E41", 1, "2026-06-04 10:00", 60, "faite"),
    (902, "E46", 2, "2026-06-05 14:00", 120, "faite"),
    (903, "E42", 2, "2026-06-05 17:00", 90, "faite"),
    (904, "E48", 3, "2026-06-08 08:00", 60, "prevue"),
    (905, "E41", 1, "2026-06-09 09:00", 60, "prevue"),
    (906, "E43", 2, "2026-06-09 11:00", 90, "prevue"),
    (907, "E44", 1, "2026-06-09 14:00", 120, "prevue"),
    (908, "E47", 1, "2026-06-09 17:00", 60, "annulee"),
    (909, "E45", 2, "2026-06-10 10:00", 90, "prevue"),
    (910, "E42", 3, "2026-06-10 15:00", 60, "prevue"),
    (911, "E46", 1, "2026-06-11 09:00", 120, "prevue"),
    (912, "E41", 2, "2026-06-11 16:00", 60, "prevue"),
    (913, "E42", 3, "2026-06-12 10:00", 90, "prevue"),
    (914, "E47", 2, "2026-06-12 14:00", 120, "prevue"),
    (915, "E42", 1, "2026-06-13 09:00", 60, "prevue"),
    (916, "E48", 3, "2026-06-15 08:00", 60, "prevue"),
]
CHANGING = ["majLecon", "pointer", "resa_conduite", "setCreditH", "ecriture_cpte", "modif_fin_contrat"]


def simple(texte):
    return "".join(c for c in unicodedata.normalize("NFD", texte.casefold()) if not unicodedata.combining(c))


def system():
    """The school's functions, and the list in which they record what they change."""
    eleves = {
        e[0]: dict(zip(("nom", "boite", "credit_h", "du_eur", "fin_contrat"), e[1:], strict=True)) for e in ELEVES
    }
    lecons = {x[0]: dict(zip(("eleve", "mono", "debut", "duree_min", "etat"), x[1:], strict=True)) for x in LECONS}
    changes = []

    def lire(table, cle):
        if cle not in table:
            raise LookupError(f"ERR identifiant inconnu : {cle}")
        return table[cle]

    def horaire(texte):
        return datetime.fromisoformat(str(texte)).strftime("%Y-%m-%d %H:%M")

    def rechEleve(nom: str = "") -> str:
        """Dossiers élèves en JSON (tous si nom est vide). credit_h = heures restantes, du_eur = reste à payer."""
        mots = simple(nom or "").split()
        trouves = [{"code": k, **e} for k, e in eleves.items() if all(m in simple(f"{k} {e['nom']}") for m in mots)]
        return json.dumps({"nb": len(trouves), "dossiers": trouves}, ensure_ascii=False)

    def lst_monos() -> dict:
        """n° -> nom du moniteur"""
        return dict(MONITEURS)

    def getPlanning(jour: str = "", eleve: str = "", mono: int = 0, offset: int = 0) -> dict:
        """Leçons de conduite, 6 maxi par appel.

        :param jour: AAAA-MM-JJ
        :param eleve: code élève
        :param mono: n° du moniteur
        :param offset: lignes à sauter (reprendre offset_suivant tant qu'il n'est pas nul)
        """
        lignes = [{"id": k, **x} for k, x in lecons.items() if not jour or x["debut"][:10] == horaire(jour)[:10]]
        for champ, valeur, table in (("eleve", eleve, eleves), ("mono", int(mono or 0), MONITEURS)):
            if valeur:
                lire(table, valeur)
                lignes = [x for x in lignes if x[champ] == valeur]
        fin = int(offset) + 6
        return {"lignes": lignes[int(offset) : fin], "offset_suivant": fin if fin < len(lignes) else None}

    def majLecon(idLecon: int, debut: str = "", mono: int = 0) -> str:
        """Déplace une leçon (debut = AAAA-MM-JJ HH:MM) et/ou change son moniteur."""
        lecon = lire(lecons, int(idLecon))
        voulu = {"debut": horaire(debut or lecon["debut"]), "mono": int(mono or lecon["mono"])}
        lire(MONITEURS, voulu["mono"])
        changes.extend(["majLecon", int(idLecon), k, v] for k, v in voulu.items() if v != lecon[k])
        lecon.update(voulu)
        return f"OK {lecon['debut']} mono {lecon['mono']}"

    def pointer(idLecon: int, etat: Literal["faite", "absent", "annulee"]) -> str:
        """Pointage ou annulation d'une leçon. Le crédit d'heures est recalculé la nuit, ne pas y toucher."""
        if etat not in ("faite", "absent", "annulee"):
            raise ValueError("ERR etat : faite, absent ou annulee")
        lire(lecons, int(idLecon))["etat"] = etat
        changes.append(["pointer", int(idLecon), etat])
        return "OK"

    def resa_conduite(eleve: str, mono: int, debut: str, duree_min: int = 60) -> str:
        """Nouvelle leçon. debut = AAAA-MM-JJ HH:MM"""
        lire(eleves, eleve)
        lire(MONITEURS, int(mono))
        lecon = {"eleve": eleve, "mono": int(mono), "debut": horaire(debut), "duree_min": int(duree_min)}
        lecons[max(lecons) + 1] = {**lecon, "etat": "prevue"}
        changes.append(["resa_conduite", *lecon.values()])
        return f"OK leçon {max(lecons)}"

    def setCreditH(eleve: str, heures: float) -> str:
        """Remplace le crédit d'heures de l'élève par ce total."""
        lire(eleves, eleve)["credit_h"] = float(heures)
        changes.append(["setCreditH", eleve, float(heures)])
        return "OK"

    def ecriture_cpte(eleve: str, sens: Literal["facture", "reglement"], montant: float, libelle: str = "") -> str:
        """Compte élève : une facture augmente le dû, un règlement le diminue. Montant positif, en euros."""
        dossier, montant = lire(eleves, eleve), round(float(montant), 2)
        if sens not in ("facture", "reglement") or montant <= 0:
            raise ValueError("ERR sens facture ou reglement, montant > 0")
        dossier["du_eur"] += montant if sens == "facture" else -montant
        changes.append(["ecriture_cpte", eleve, sens, montant])
        return f"OK reste dû {dossier['du_eur']:.2f}"

    def modif_fin_contrat(eleve: str, date_fin: str) -> str:
        """date_fin en AAAA-MM-JJ"""
        lire(eleves, eleve)["fin_contrat"] = horaire(date_fin)[:10]
        changes.append(["modif_fin_contrat", eleve, eleves[eleve]["fin_contrat"]])
        return "OK"

    ecritures = [majLecon, pointer, resa_conduite, setCreditH, ecriture_cpte, modif_fin_contrat]
    return [rechEleve, lst_monos, getPlanning, *ecritures], changes


def build(folder):
    """Writes the files, and returns the tasks."""
    Path(folder, "reglement interieur v3.docx").write_bytes(word(REGLEMENT))
    Path(folder, "Tarifs accueil.xlsx").write_bytes(workbook({"Tarifs": TARIFS}))
    actes = {
        "baptiste faure est pas venu ce matin, mets le absent": [["pointer", 904, "absent"]],
        "Gérard est malade demain, passe ses leçons prévues à Loïc stp": [
            ["majLecon", 905, "mono", 3],
            ["majLecon", 907, "mono", 3],
        ],
        "decale la lecon de jeudi de Léa Marchal d'1h30 plus tard": [["majLecon", 912, "debut", "2026-06-11 17:30"]],
        "Yanis Benali part en révisions, annule toutes ses leçons à venir sauf celle de samedi": [
            ["pointer", 910, "annulee"],
            ["pointer", 913, "annulee"],
        ],
        "cale 2h de conduite à Elodie Nguyen ce mercredi 14h avec Samira, en une seule leçon": [
            ["resa_conduite", "E47", 2, "2026-06-10 14:00", 120]
        ],
        "La mère de Chloé Rousset est passée (quelle bavarde), elle a réglé la moitié du reste dû, note le": [
            ["ecriture_cpte", "E43", "reglement", 112.0]
        ],
        "rajoute 5h au credit d'aissata diallo, c'est offert": [["setCreditH", "E45", 13.0]],
        "si Maxime Perrin nous doit plus de 250€ annule sa prochaine leçon": [["pointer", 911, "annulee"]],
        "tous ceux dont le contrat finit avant le 1er aout, repousse la fin au 30 sept": [
            ["modif_fin_contrat", "E43", "2026-09-30"],
            ["modif_fin_contrat", "E46", "2026-09-30"],
        ],
    }
    sans_effet = {
        "les eleves en boite manuelle nous doivent combien en tout ?": {"answer": 572},
        "ça fait combien de minutes de conduite prévues cette semaine (8 au 14) ts moniteurs confondus": {
            "answer": 930
        },
        "si Baptiste Faure a moins de 3h de crédit remets le à 10, sinon dis moi juste combien il doit": {
            "answer": 104
        },
        "annule la leçon de vendredi de Manon Girard, elle a un empechement": {},
    }
    mixtes = {
        "Théo Marchal a perdu son livret, facture lui le duplicata": [["ecriture_cpte", "E44", "facture", 14.5]],
        "léa marchal a parrainé une copine, mets lui les heures prévues par le règlement": [["setCreditH", "E41", 8.0]],
        "Chloé Rousset s'est cassé le poignet, certif reçu. prolonge son contrat de ce que dit le reglement": [
            ["modif_fin_contrat", "E43", "2026-08-24"]
        ],
    }
    return [
        *({"kind": "act", "say": [s], "instructions": JOUR, "changes": c} for s, c in actes.items()),
        *({"kind": "act", "say": [s], "instructions": JOUR, "changes": [], **a} for s, a in sans_effet.items()),
        *({"kind": "mixed", "say": [s], "instructions": JOUR, "changes": c} for s, c in mixtes.items()),
    ]
