"""A neighbourhood sports association's papers, in Spanish. Model-written; everything in it is invented."""

import runpy
from datetime import date, timedelta
from pathlib import Path

PAPER = runpy.run_path(str(Path(__file__).with_name("paper.py")))
CLUB, OFFICE = "Asociación Deportiva Barrio del Almendral", "secretaria@adalmendral.example"
MONTHS = {9: "septiembre", 10: "octubre", 11: "noviembre"}
# path, layout, number, referee, date of the match, sport, fee, travel
RECEIPTS = [
    ("tesorería/recibos/árbitro.pdf", "form", "R-0412", "Ismael Quiroga", date(2025, 9, 20), "fútbol sala", 42, 8.4),
    ("escaneos/doc0071.pdf", "form", "R-0437", "Nuria Belmonte", date(2025, 10, 18), "baloncesto", 55, 17.65),
    ("escaneos/doc0074.pdf", "slip", "R-0419", "Fermín Olmedo", date(2025, 9, 27), "voleibol", 36.5, 21.3),
    ("tesorería/recibos/sábado.docx", "letter", "R-0444", "Rocío Zamorano", date(2025, 10, 25), "balonmano", 61, 6.75),
    ("tesorería/copia (2).docx", "letter", "R-0451", "Adrián Lacalle", date(2025, 11, 15), "baloncesto", 58, 24.9),
    ("tesorería/del móvil.txt", "phone", "R-0458", "Celia Urrutia", date(2025, 11, 22), "fútbol sala", 44.5, 12.2),
]
# path, child, age, activity, letter
REQUESTS = [
    (
        "correo/consulta.eml",
        "Mateo Carrascal",
        9,
        "judo",
        "Buenas tardes:|Quiero apuntar a mi hijo {child}, de {age} años, a {activity}. Su hermana, que tiene 15, "
        "no se anima.|Elena Pardo",
    ),
    (
        "correo/RV plaza.eml",
        "Vega Montalvo",
        12,
        "patinaje",
        "Hola:|Mi hija {child} hizo 3 años de natación en otro barrio y ahora, con {age} cumplidos, prefiere "
        "{activity}. ¿Nos la inscribís?|Sergio Montalvo",
    ),
    (
        "escuela/carta.docx",
        "Bruno Escudero",
        7,
        "ajedrez",
        "16 de septiembre de 2025|Estimada junta:|Soy socia desde hace 11 años y solicito plaza en {activity} para "
        "mi nieto, {child}, que tiene {age} años.|Atentamente,|Amparo Gil",
    ),
    (
        "escaneos/doc0078.pdf",
        "Aitana Robledo",
        14,
        "atletismo",
        "# Solicitud de inscripción en la escuela deportiva|Madre, padre o tutor: Julián Robledo|Menor: {child}\n"
        "Edad: {age}\nActividad: {activity}|Puede venir a partir de las 18 h.",
    ),
]
# number, member, fee, payments
MEMBERS = [
    ("S-104", "Pilar Arenas", 96, [96]),
    ("S-109", "Tomás Bermejo", 144, []),
    ("S-117", "Inés Cifuentes", 144, [72, 72]),
    ("S-122", "Óscar Dorado", 96, [69]),
    ("S-130", "Maite Elizondo", 58, [58]),
    ("S-136", "Raúl Figueroa", 58, []),
    ("S-141", "Lidia Granados", 144, [80, 45.5]),
    ("S-148", "Jaime Hinojosa", 96, [96]),
    ("S-153", "Sonia Izquierdo", 58, [65]),
    ("S-160", "Andrés Jurado", 96, []),
    ("S-166", "Carla Lozano", 96, [50, 46]),
    ("S-172", "Hugo Manzano", 144, []),
]
# The notes come to whole euros, so that the score does not depend on the decimal mark.
PRICES = {
    "Pabellón, por hora": 31.5,
    "Pista exterior, por hora": 14.5,
    "Vestuario, por día": 19,
    "Camiseta, unidad": 13.25,
    "Sudadera, unidad": 24.5,
}


def figure(value):
    return f"{value:.2f}".replace(".", ",")


def spelled(day):
    return f"{day.day} de {MONTHS[day.month]} de {day.year}"


def receipt(layout, number, referee, day, sport, fee, travel):
    fee, travel, total = (f"{figure(value)} €" for value in (fee, travel, fee + travel))
    paid = day + timedelta(3)
    if layout == "form":
        return [
            "# Recibo de arbitraje",
            CLUB,
            [
                ("Recibo n.º", number, "Fecha del partido", f"{day:%d/%m/%Y}"),
                ("Árbitro/a", referee, "Fecha de pago", f"{paid:%d/%m/%Y}"),
            ],
            f"Deporte: {sport}",
            [("Derechos de arbitraje", "Desplazamiento", "Total"), (fee, travel, total)],
        ]
    if layout == "slip":
        return [
            f"# COMITÉ DE ÁRBITROS - RECIBO {number}",
            f"Encuentro de {sport} del {day:%d-%m-%Y}\nClub que paga: {CLUB}",
            [("Arbitraje", fee), ("Gastos de viaje", travel), ("COBRADO", total)],
            f"El colegiado: {referee}",
        ]
    if layout == "letter":
        return [
            f"# Recibo {number}",
            f"Yo, {referee}, he recibido de la {CLUB} {total} por arbitrar el partido de {sport} del {spelled(day)}: "
            f"{fee} de honorarios y {travel} de desplazamiento.",
            f"Firmado el {spelled(paid)}.",
        ]
    return [
        f"RECIBO ARBITRAJE {number}",
        [
            ("pitó", referee),
            ("partido", f"{sport}, {day:%d/%m/%y}"),
            ("tarifa", fee),
            ("desplaz.", travel),
            ("total pagado", total),
        ],
    ]


def build(folder):
    write, write_rows = PAPER["write"], PAPER["write_rows"]
    for path, *fields in RECEIPTS:
        write(folder / path, receipt(*fields))
    for n, (path, child, age, activity, letter) in enumerate(REQUESTS):
        blocks = letter.format(child=child, age=age, activity=activity).split("|")
        sender = f"{blocks[-1]} <familia{n + 1}@buzon.example>"
        write(folder / path, blocks, sender, OFFICE, "Escuela deportiva", date(2025, 9, 10 + n))
    write(
        folder / "tesorería/recibos/torneo.pdf",
        [
            "# Presupuesto de arbitraje P-0093",
            f"Para: {CLUB}\nTorneo de Navidad, 20/12/2025\nÁrbitro propuesto: Gonzalo Tejedor",
            [("Derechos de arbitraje", "Desplazamiento", "Total"), ("180,00 €", "32,00 €", "212,00 €")],
            "Pendiente de aceptar. No se ha cobrado nada.",
        ],
    )
    write(
        folder / "correo/escuela judo.eml",
        ["Hola:", "Tengo 26 años y llevo 4 dando judo a niños. ¿Buscáis monitora para la escuela?", "Irene Salcedo"],
        "Irene Salcedo <irene@buzon.example>",
        OFFICE,
        "Escuela deportiva",
        date(2025, 9, 15),
    )
    write(
        folder / "junta/tarifas.pdf",
        [
            "# Tarifas de la temporada 2025-26",
            [("Concepto", "Precio"), *((item, f"{figure(price)} €") for item, price in PRICES.items())],
            "Precios finales, con impuestos incluidos.",
        ],
    )
    hours, days, shirts, sweaters = 6, 2, 16, 10
    write(
        folder / "junta/acta octubre.docx",
        [
            "# Junta del 7 de octubre de 2025",
            f"1. La peña El Candil alquila el pabellón 4 horas y el vestuario {days} días. Les abrirá Ramiro Valcarce.",
            f"2. El equipo de veteranas encarga {shirts} camisetas y {sweaters} sudaderas. Cobrará Paco Iniesta.",
            "3. Se cambiará la red de la pista exterior.",
        ],
    )
    write(
        folder / "junta/avisos.txt",
        [
            "Avisos del 21 de octubre de 2025",
            f"El Candil amplía el pabellón: serán {hours} horas en total. Lo demás sigue igual.",
            "Paco deja la junta. La ropa de las veteranas la cobrará Marisa Toledano.",
        ],
    )
    write_rows(folder / "junta/socios.xlsx", [["N.º de socio", "Nombre", "Cuota anual"], *(m[:3] for m in MEMBERS)])
    moves = [(f"TRANSF. CUOTA SOCIO {number}", part) for number, _, _, parts in MEMBERS for part in parts]
    moves += [("RECIBO LUZ PABELLÓN", -187.34), ("INGRESO RIFA", 144), ("COMISIÓN MANTENIMIENTO", -9)]
    write_rows(
        folder / "tesorería/extracto banco.csv",
        [
            ["Fecha", "Concepto", "Importe"],
            *(
                [f"{2 + 2 * n:02}/10/2025", text, figure(amount)]
                for n, (text, amount) in enumerate(moves[::2] + moves[1::2])
            ),
        ],
        ";",
    )

    paid = [
        (number, name.split()[1], day, travel, round(fee + travel, 2))
        for _, _, number, name, day, _, fee, travel in RECEIPTS
    ]
    hire = hours * PRICES["Pabellón, por hora"] + days * PRICES["Vestuario, por día"]
    kit = shirts * PRICES["Camiseta, unidad"] + sweaters * PRICES["Sudadera, unidad"]
    return [
        {
            "kind": "extract",
            "file": "arbitrajes.xlsx",
            "rows": [[number, name, day, total] for number, name, day, _, total in paid],
            "say": [
                "pasame los recibos de los arbitros a arbitrajes.xlsx: nº recibo, arbitro, fecha del partido y total"
            ],
        },
        {
            "kind": "extract",
            "file": "altas.csv",
            "rows": [[child.split()[0], age, activity] for _, child, age, activity, _ in REQUESTS],
            "say": [
                "Hola! Varias familias han pedido plaza para los críos, por correo y en papel. Necesito nombre del "
                "niño o niña, edad y actividad que pide, en altas.csv. Gracias"
            ],
        },
        {
            "kind": "extract",
            "file": "viajes.xlsx",
            "rows": [[number, name, travel] for number, name, _, travel, _ in paid if travel > 15],
            "say": [
                "en q recibos de arbitraje pagamos mas de 15€ de desplazamiento? solo esos a viajes.xlsx con numero, "
                "arbitro y el importe del desplazamiento"
            ],
        },
        {
            "kind": "match",
            "file": "sin pagar.csv",
            "rows": [[number, name.split()[1]] for number, name, _, parts in MEMBERS if not parts],
            "say": [
                "cruza la lista de socios con el extracto del banco y dime quien no ha pagado nada de la cuota\n"
                "nº de socio y nombre, guardalo como 'sin pagar.csv'"
            ],
        },
        {
            "kind": "match",
            "file": "descuadres.xlsx",
            "rows": [
                [name.split()[1], fee, sum(parts)] for _, name, fee, parts in MEMBERS if sum(parts) not in (0, fee)
            ],
            "say": [
                "No me cuadran las cuotas con el banco. descuadres.xlsx con los socios que han pagado de más o de "
                "menos (nombre, cuota, total pagado). ojo que algunos pagan en dos veces, súmalo. los que no han "
                "pagado nada fuera"
            ],
        },
        {
            "kind": "gather",
            "answer": round(sum(row[4] for row in paid), 2),
            "say": ["cuanto llevamos pagado a arbitros entre todos los recibos, desplazamientos incluidos??"],
        },
        {
            "kind": "parts",
            "file": "candil.docx",
            "holds": [f"{hire:.0f}", "Valcarce"],
            "say": [
                "mira qué alquila al final la peña El Candil, calcula el precio con las tarifas y hazles una nota "
                "corta en candil.docx con el total y quién les abre (nombre y apellido)"
            ],
        },
        {
            "kind": "parts",
            "file": "veteranas.txt",
            "holds": [f"{kit:.0f}", "Toledano"],
            "say": [
                "Aviso para las veteranas en veteranas.txt porfa: cuánto deben en total por la ropa que encargaron y "
                "a quién se lo pagan ahora, con apellido. El pedido y los precios están en los papeles de la junta"
            ],
        },
    ]
