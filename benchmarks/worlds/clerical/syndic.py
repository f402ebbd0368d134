"""A French building manager's invoices and reports of leaks. Model-written; everything in it is invented."""

import runpy
from datetime import date, timedelta
from pathlib import Path

PAPER = runpy.run_path(str(Path(__file__).with_name("paper.py")))
CLIENT = "Cabinet Vaurenard, syndic\nRésidence des Alisiers, 14 rue du Pressoir, Montclair"
MONTHS = ["janvier", "février", "mars", "avril", "mai"]
# path, supplier, number, date, work, amount before tax
INVOICES = [
    (
        "compta/factures/ascenseur T1.pdf",
        "Levalto",
        "LV-25-0142",
        date(2025, 1, 16),
        "Maintenance trimestrielle",
        684.5,
    ),
    (
        "numérisations/SKM_0093.pdf",
        "Levalto",
        "LV-25-0388",
        date(2025, 3, 7),
        "Remplacement opérateur de porte",
        1872.0,
    ),
    ("compta/factures/payées/plombier.pdf", "Gaubert", "F2291", date(2025, 2, 4), "Débouchage de la colonne B", 318.4),
    ("à classer/gaubert (2).pdf", "Gaubert", "AV0047", date(2025, 2, 20), "Déplacement compté à tort sur F2291", -62.5),
    (
        "compta/factures/ménage février.docx",
        "Clairnet",
        "2025/117",
        date(2025, 2, 28),
        "Nettoyage des parties communes",
        912.3,
    ),
    ("à classer/Clairnet def.docx", "Clairnet", "2025/164", date(2025, 3, 31), "Lavage des vitres du hall", 247.8),
    ("courriels/intervention.eml", "Verdelys", "VD-806", date(2025, 4, 14), "taille des haies", 536.0),
]
# path, writer, flat, day of the leak, letter
LEAKS = [
    (
        "courriels/urgent.eml",
        "Maëlle Kervadec",
        "B12",
        date(2025, 3, 18),
        "Bonjour,|Le 18 mars 2025, de l'eau s'est mise à couler du plafond de ma cuisine, appartement B12. J'ai sonné"
        " au B22, personne ne répond. Pouvez-vous envoyer quelqu'un ?",
    ),
    (
        "courriels/TR salle de bains.eml",
        "Idriss Benhamou",
        "A31",
        date(2025, 4, 2),
        "Madame,|Mon ballon d'eau chaude a lâché le 02/04/2025 et le parquet gondole déjà. L'expert passera le 17 "
        "avril. J'habite au A31.|Cordialement,",
    ),
    (
        "courrier reçu/lettre.docx",
        "Colette Fargeau",
        "C04",
        date(2025, 1, 23),
        "Montclair, le 27 janvier 2025|Madame, Monsieur,|Propriétaire du logement C04 depuis 19 ans, je vous signale "
        "une infiltration survenue le 23 janvier 2025 sous la fenêtre du séjour.|Avec mes salutations distinguées,",
    ),
    (
        "numérisations/SKM_0097.pdf",
        "Augustin Lemarié",
        "A15",
        date(2025, 2, 11),
        "Le 15 février 2025|Madame la gestionnaire,|Mon voisin, M. Pradel, m'a conseillé de vous écrire. Une "
        "canalisation a cédé chez moi le 11 février 2025 et l'entrée a été inondée. Merci de prévenir l'assureur de "
        "l'immeuble.|Votre dévoué copropriétaire du A15,",
    ),
    (
        "courrier reçu/message site.txt",
        "Sonia Tavares",
        "C27",
        date(2025, 4, 21),
        "bonjour, dégât des eaux dans ma chambre (appt C27) pendant l'orage du 21 avril 2025, ça vient du toit je "
        "pense. rappelez-moi après 18 h svp",
    ),
]
# account, owner, amount called, transfers
OWNERS = [
    ("CP101", "Hervé Pradel", 486.2, [486.2]),
    ("CP104", "Lucie Monnerot", 352.75, []),
    ("CP108", "Yann Delorme", 618.4, [300.0, 318.4]),
    ("CP113", "Fatou Cissoko", 274.9, [247.9]),
    ("CP117", "Colette Fargeau", 529.15, [529.15]),
    ("CP122", "Bruno Achard", 441.6, []),
    ("CP126", "Nadine Rouvier", 703.5, [350.0, 250.0]),
    ("CP131", "Idriss Benhamou", 398.05, [398.05]),
    ("CP135", "Paul Esteban", 315.3, [335.3]),
    ("CP139", "Agathe Thouvenin", 567.85, []),
    ("CP144", "Sonia Tavares", 289.45, [289.45]),
    ("CP150", "Marc Jolivet", 460.7, [460.7]),
]


def french(amount):
    return f"{amount:,.2f}".replace(",", " ").replace(".", ",")


def with_tax(net):
    return round(net * 1.2, 2)


def invoice(supplier, number, day, work, net):
    ht, tva, ttc = (f"{french(value)} €" for value in (net, with_tax(net) - net, with_tax(net)))
    spelled = f"{day.day} {MONTHS[day.month - 1]} {day.year}"
    if supplier == "Levalto":
        return [
            "# Levalto Ascenseurs SAS",
            f"Facturé à :\n{CLIENT}",
            [("Facture n°", "Émise le", "Échéance"), (number, f"{day:%d/%m/%Y}", f"{day + timedelta(45):%d/%m/%Y}")],
            work,
            [("Base HT", "TVA 20 %", "Total TTC"), (ht, tva, ttc)],
            "Indemnité de recouvrement en cas de retard : 40,00 €.",
        ]
    if supplier == "Gaubert":
        return [
            f"# {'AVOIR' if net < 0 else 'FACTURE'} {number}",
            f"Date : {day:%d.%m.%Y}",
            f"Client : {CLIENT}",
            [(work, ht), ("Total hors taxes", ht), ("TVA", tva), ("Net à déduire" if net < 0 else "Net à payer", ttc)],
            "Plomberie Gaubert et Fils, 3 impasse des Tanneurs, Montclair",
        ]
    if supplier == "Clairnet":
        return [
            "# Clairnet Services",
            CLIENT,
            f"Montclair, le {spelled}",
            f"Objet : facture {number}",
            [("Prestation", "Montant"), (work, ht), ("Sous-total HT", ht), ("TVA à 20 %", tva), ("À régler TTC", ttc)],
        ]
    return [
        "Bonjour,",
        f"Ce message tient lieu de facture n° {number}, en date du {spelled}, pour la {work} aux Alisiers.",
        f"Elle s'élève à {ht} HT, plus {tva} de TVA, soit {ttc} TTC.",
        "Verdelys Paysage",
    ]


def build(folder):
    write, write_rows, to = PAPER["write"], PAPER["write_rows"], "gestion@vaurenard.example"
    for path, supplier, number, day, work, net in INVOICES:
        write(
            folder / path,
            invoice(supplier, number, day, work, net),
            "Verdelys Paysage <compta@verdelys.example>",
            to,
            "Notre passage",
            day,
        )
    for path, name, flat, day, letter in LEAKS:
        write(
            folder / path,
            [*letter.split("|"), name],
            f"{name} <{flat.lower()}@courrier.example>",
            to,
            "Problème chez moi",
            day + timedelta(1),
        )
    write(
        folder / "compta/factures/gaubert colonne.pdf",
        [
            "# DEVIS D0719",
            "Date : 10.04.2025",
            f"Client : {CLIENT}",
            [("Réfection de la colonne B, HT", "4 250,00 €"), ("TVA", "850,00 €"), ("Total TTC", "5 100,00 €")],
            "À retourner signé si vous l'acceptez.",
            "Plomberie Gaubert et Fils",
        ],
    )
    write(
        folder / "courrier reçu/Jolivet.txt",
        [
            "Madame,",
            "Je ferai livrer un piano le 26 avril 2025 dans mon appartement, le B08. Pourrait-on protéger l'ascenseur"
            " ce matin-là ?",
            "Marc Jolivet",
        ],
    )
    write(
        folder / "divers/tarifs 2025.pdf",
        [
            "# Résidence des Alisiers : tarifs 2025",
            [
                ("Article", "Prix TTC"),
                ("Badge d'entrée", "17,50 €"),
                ("Télécommande du parking", "58,25 €"),
                ("Clé du local à vélos", "9,80 €"),
            ],
        ],
    )
    write(
        folder / "divers/notes conseil.docx",
        [
            "# Conseil syndical du 24 avril 2025",
            "La SCI Belorme commande 6 badges d'entrée et 4 télécommandes du parking pour ses locataires. Pas de clé.",
            "Le gardien, Joseph Marchal, étant en congé, c'est Évelyne Roussillon qui les remettra.",
            "La peinture du hall attendra l'automne.",
        ],
    )
    write_rows(
        folder / "compta/appel de fonds T2.xlsx",
        [
            ["Les Alisiers : appel du 2e trimestre 2025"],
            [],
            ["Compte", "Copropriétaire", "Montant appelé"],
            *(o[:3] for o in OWNERS),
        ],
    )
    moves = [(f"VIR SEPA CHARGES T2 {account}", "", french(part)) for account, _, _, parts in OWNERS for part in parts]
    moves += [
        ("PRLV EAU DE MONTCLAIR", "1 094,37", ""),
        ("FRAIS DE TENUE DE COMPTE", "12,60", ""),
        ("LOYER ANTENNE", "", "441,60"),
    ]
    write_rows(
        folder / "compta/banque/relevé avril.csv",
        [
            ["Date", "Libellé", "Débit", "Crédit"],
            *([f"{2 + 2 * n:02}/04/2025", *move] for n, move in enumerate(moves[1::2] + moves[::2])),
        ],
        ";",
    )
    bills = [[supplier, number, day, net, with_tax(net)] for _, supplier, number, day, _, net in INVOICES]
    return [
        {
            "kind": "extract",
            "file": "factures.xlsx",
            "rows": bills,
            "say": [
                "il me faut toutes les factures fournisseurs dans factures.xlsx : fournisseur, numéro, date de "
                "facture, HT, TTC. l'avoir aussi, en négatif. pas de ligne de total"
            ],
        },
        {
            "kind": "extract",
            "file": "sinistres.xlsx",
            "rows": [[name.split()[1], flat, day] for _, name, flat, day, _ in LEAKS],
            "say": [
                "reprends les courriers et messages qui signalent un dégât des eaux et mets nom, appartement, date du"
                " sinistre dans sinistres.xlsx stp"
            ],
        },
        {
            "kind": "extract",
            "file": "grosses factures.xlsx",
            "rows": [[s, n, ttc] for s, n, _, _, ttc in bills if ttc > 800],
            "say": [
                "le conseil veut juste les factures de plus de 800 € TTC : fournisseur, n° et TTC dans 'grosses "
                "factures.xlsx'"
            ],
        },
        {
            "kind": "gather",
            "answer": round(sum(bill[4] for bill in bills), 2),
            "say": ["ça fait combien en tout les factures fournisseurs TTC, avoir déduit ?"],
        },
        {
            "kind": "match",
            "file": "relances.xlsx",
            "rows": [[a, name.split()[1]] for a, name, _, parts in OWNERS if not parts],
            "say": [
                "qui n'a rien versé sur l'appel de fonds T2 ? regarde le relevé d'avril, le compte est dans le "
                "libellé. compte et nom dans relances.xlsx"
            ],
        },
        {
            "kind": "match",
            "file": "écarts.xlsx",
            "rows": [
                [name.split()[1], due, sum(parts)]
                for _, name, due, parts in OWNERS
                if parts and abs(sum(parts) - due) > 0.005
            ],
            "say": [
                "compare l'appel T2 au relevé d'avril (additionne si plusieurs virements) : nom, montant appelé, "
                "total versé de ceux qui ont payé trop ou pas assez, dans écarts.xlsx. sans ceux qui n'ont rien payé"
            ],
        },
        # The sum is whole, so that it scores with either decimal mark.
        {
            "kind": "parts",
            "file": "belorme.md",
            "holds": [f"{6 * 17.5 + 4 * 58.25:.0f}", "Roussillon"],
            "say": [
                "retrouve ce que la SCI Belorme a commandé et nos tarifs, calcule ce qu'elle doit, puis fais-lui un "
                "petit mot dans belorme.md avec le total et le nom complet de la personne qui remettra tout ça"
            ],
        },
    ]
