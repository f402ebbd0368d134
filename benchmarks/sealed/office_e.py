"""A small laundry for hotels and restaurants, in Spanish: its folder, its functions and everyday tasks.

It is model-written, and the people and firms are made up. Numeric answers are computed.
"""

import csv
import io
import json
import random
from collections import Counter
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path

CUSTODIA, MINIMO, FRANQUICIA, SUBIDA = 75, 32, 420, 4
KILO_FELPA, URGENCIA, SALIDA, HORA, JAULA = 1.35, 20, 82, 48, 138
HOY = "Hoy es miércoles 13 de mayo de 2026."

MANUAL = f"""# Lavandería El Batán de Orbaña: normas de la casa
Revisión de octubre de 2025. Lo que se acuerde después en reunión manda sobre estas páginas. Los precios van aparte.
# 1. Turnos
La nave abre a las seis. Quien entra primero purga la caldera, mira la sal del descalcificador y apunta el contador del
agua. Las calandras tardan media hora en coger temperatura, así que se encienden antes de cambiarse. El turno de tarde
deja los filtros de las secadoras limpios y ningún carro con ropa caliente dentro: amontonada puede arder sola.
# 2. Recogidas
El chófer no cuenta las piezas. Precinta las sacas, les pone la etiqueta del establecimiento y se pesan
al llegar. Lo sucio y lo limpio no viajan juntos sin la lona separadora. Si el muelle está ocupado se espera diez
minutos y se avisa a la oficina, que decide si se vuelve al final de la ruta o se deja para el día siguiente.
Por cada recogida se factura un mínimo de 25 kilos, aunque la báscula marque menos.
# 3. Clasificación
Se separa en plana (sábanas y fundas), felpa (toallas y albornoces), mantelería y uniformes. Los trapos de cocina van
siempre solos, por la grasa. Hay que sacudir los manteles uno a uno, porque un tenedor dentro del bombo rompe una carga
entera. Se trabaja con guantes gruesos y jamás se mete la mano a ciegas en una saca.
# 4. Efectos de terceros
Las pertenencias de huéspedes que aparezcan entre la lencería se embolsan con la fecha y el nombre del hotel.
Quedan en el armario gris {CUSTODIA} días, transcurridos los cuales se donan al ropero municipal. El dinero y
la documentación se devuelven en el siguiente reparto, en sobre cerrado y contra firma del recepcionista.
# 5. Lavado y acabado
Los programas solo los modifica la encargada. No se carga por encima de la marca para acabar antes: sale gris y hay que
repetir. La pieza que siga manchada va al carro rojo y se relava sin coste un máximo de dos veces; después se devuelve
aparte con una nota. Las sábanas se empaquetan de diez en diez y las servilletas de cincuenta en cincuenta.
# 6. Jaulas
Las jaulas son nuestras y se prestan. Algunos hoteles las usan para la basura o las maletas; si se ve, se comenta con la
gobernanta, sin discutir. Se recuentan cada trimestre, y las que falten se cobran al precio de reposición vigente.
# 7. Reclamaciones
El cliente dispone de 3 días desde la entrega para comunicar faltas o roturas. Se abre incidencia siempre, aunque
parezca que no lleva razón, y se contesta en 6 días laborables. Nadie promete un abono por teléfono. El desgaste normal
no se indemniza, ni las decoloraciones por cremas o por la lejía que usen las camareras de piso.
# 8. Cobros
Se factura a mes vencido, por recibo domiciliado. Con un recibo devuelto se llama; con dos se habla con gerencia antes
de seguir sirviendo. Los chóferes no aceptan efectivo. Las facturas se archivan seis años en el altillo.
# 9. Productos químicos
Las garrafas se cambian con pantalla y delantal, y cada una vuelve a su cubeto. No se trasvasa nada a botellas de agua.
Ante una salpicadura, quince minutos de lavaojos y a la mutua con la ficha del producto en la mano.
"""
SEGURO = [
    "Aseguradora Peñalonga. Resumen de la póliza 88-30417, año 2026.",
    "Quedan cubiertos la nave, la maquinaria y los textiles de clientes mientras estén bajo custodia del asegurado.",
    "Franquicias por siniestro: incendio, 900 euros; avería de maquinaria, 600 euros; "
    f"sustracción de mercancía durante el transporte, {FRANQUICIA} euros; daños por agua, 250 euros.",
    "El parte se presenta en siete días. Se excluyen los vehículos dejados con las llaves puestas.",
]
TEXTOS = {
    "Precios/tarifa 2026.md": f"""# Tarifa general 2026 (sin IVA)

| Familia | Euros por kilo |
|---|---|
| Plana | 1,10 |
| Felpa (toallas, albornoces) | {str(KILO_FELPA).replace(".", ",")} |
| Mantelería | 1,75 |
| Uniformes | 2,40 |

Servicio urgente, en el día: recargo del {URGENCIA} % sobre el importe.

Reposición de material perdido: jaula, {JAULA} euros; saca, 9 euros; funda de jaula, 23 euros.
""",
    "Precios/viejo/tarifa 2025.txt": "Tarifa 2025, válida hasta el 31 de diciembre. Euros por kilo: plana 1,05; "
    "felpa 1,25; mantelería 1,60; uniformes 2,20. Urgente: 15 % más. Jaula perdida 120, saca 8.\n",
    "Reuniones/acta 20 enero 26.md": """# Reunión del 20 de enero de 2026
Asisten Amparo, Fermín, Noelia y Yusuf.

El arreglo de costuras y dobladillos se encarga desde febrero a Dedal y Medio. Puntada Fina devolvía todo tarde.

Fermín propone subir un 6 % los precios pactados cuando toque renovar. Se deja para marzo, con las facturas del gas.
""",
    "Reuniones/acta 17 marzo 26.md": f"""# Reunión del 17 de marzo de 2026
Asisten Amparo, Fermín y Noelia.

Las paradas pequeñas no pagan el gasóleo. Fermín pide llegar a 40 kilos; se acuerda que desde el 1 de abril el mínimo
facturable por recogida sea de {MINIMO} kilos. Queda modificado el punto 2 de las normas.

Renovaciones de 2026: el precio pactado por kilo sube un {SUBIDA} %.

El Balneario Fuentelmo nos deja a fin de mes porque monta lavandería propia. Noelia irá a por las jaulas.
""",
    "Proveedores/telefonos 2023 NO USAR.txt": "Costura: Puntada Fina, Charo, 600 555 101\n"
    "Caldera: Vapores Irueste, 600 555 140\nQuímicos: Sosalba, 600 555 172\n",
    "Proveedores/telefonos al dia.md": """# Proveedores, abril de 2026

| Empresa | Para qué | Contacto | Teléfono |
|---|---|---|---|
| Termovalle | caldera | Íñigo Lasarte | 600555218 |
| Rodimec | calandras y lavadoras | Paco Berzal | 600555346 |
| Quimiduero | detergentes | Sonia Aldea | 600555473 |
| Dedal y Medio | taller | Remedios Galocha | 600555529 |
| Puntada Fina | taller | Charo Viñas | 600555101 |
""",
    "Listados/leeme columnas.txt": """alb_2025.csv: una línea por albarán de 2025.
n_alb = número; f_rec = fecha de recogida; cli = código de cliente (ver la hoja de clientes); kg = kilos pesados
fam: PL plana, FE felpa, MA mantelería, UN uniformes
sit: F facturado, A anulado, R relavado sin coste
""",
    "Nave/personal.txt": "Amparo Cifuentes, gerencia\nFermín Olalla, administración\nNoelia Sanchís, encargada\n"
    "Chóferes: Yusuf Amrani, Begoña Terán y Raúl Cepeda\n",
    "Nave/OJO secadora 3.txt": "La puerta no cierra a la primera. Levantadla un poco, sin golpes.\n",
}
CORREOS = {
    "RE precios asistencia": (
        "paco@rodimec.example",
        f"Para 2026, sin IVA: de lunes a viernes, salida 55 euros y 39 la hora. En fin de semana, "
        f"salida {SALIDA} euros y {HORA} la hora. La salida no incluye mano de obra.\n\nRodimec\n\n"
        "> ¿Seguís cobrando 70 de salida los fines de semana?\n",
    ),
    "RV alfombras": (
        "pisos@miralsoto.example",
        "Buenas, ¿laváis alfombras de lana? En el Hotel Miralsoto tenemos doce. Ya nos diréis algo.\n\nCasilda\n",
    ),
}
CLIENTES = [  # Code, name, route, agreed price for a kilo, debt.
    ("C014", "Hotel Miralsoto", "R1", 1.0, 0),
    ("C017", "Hostal Miralsoto", "R2", 1.2, 184.6),
    ("C022", "Asador Los Tejos", "R2", 1.6, 742.3),
    ("C025", "Balneario Fuentelmo", "R3", 1.15, 0),
    ("C031", "Posada del Arriero", "R3", 1.25, 0),
    ("C036", "Residencia Valdeluna", "R1", 0.95, 1290),
    ("C040", "Gimnasio Zancada", "R2", 1.3, 96.75),
    ("C043", "Restaurante La Alacena", "R1", 1.5, 0),
    ("C048", "Albergue Puente Chico", "R3", 1.05, 318.4),
]
CHOFERES = {"CH2": "Yusuf Amrani", "CH5": "Begoña Terán", "CH7": "Raúl Cepeda"}
RECOGIDAS = [
    (8801, "C014", "2026-05-11", "CH2", "hecha"),
    (8804, "C022", "2026-05-12", "CH7", "hecha"),
    (8807, "C040", "2026-05-13", "CH5", "pendiente"),
    (8810, "C014", "2026-05-14", "CH2", "pendiente"),
    (8812, "C017", "2026-05-14", "CH7", "pendiente"),
    (8815, "C031", "2026-05-14", "CH5", "pendiente"),
    (8819, "C022", "2026-05-15", "CH7", "pendiente"),
    (8821, "C036", "2026-05-15", "CH7", "pendiente"),
    (8824, "C048", "2026-05-15", "CH5", "pendiente"),
    (8828, "C017", "2026-05-18", "CH7", "pendiente"),
    (8830, "C043", "2026-05-19", "CH2", "pendiente"),
]
INCIDENCIAS = [
    (411, "C014", "Faltan 6 albornoces", "2026-03-09", "cerrada"),
    (416, "C022", "Manteles con cera", "2026-04-21", "abierta"),
    (419, "C014", "Fundas con óxido", "2026-04-28", "abierta"),
    (423, "C014", "Faltan 4 albornoces", "2026-05-05", "abierta"),
    (426, "C036", "Entrega con retraso", "2026-05-08", "abierta"),
]


def euros(importe):
    return round(float(importe), 2)


def albaranes():
    azar, filas = random.Random(2917), []
    for n, dia in enumerate(sorted(azar.randrange(365) for _ in range(1340))):
        filas.append(
            {
                "n_alb": 250001 + n,
                "f_rec": (date(2025, 1, 1) + timedelta(dia)).isoformat(),
                "cli": azar.choice(CLIENTES)[0],
                "fam": azar.choices(["PL", "FE", "MA", "UN"], [9, 6, 4, 1])[0],
                "kg": azar.randrange(14, 260),
                "sit": azar.choices("FAR", [20, 1, 2])[0],
            }
        )
    return filas


def escribir(folder, filas):
    from docx import Document
    from openpyxl import Workbook
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    def ruta(nombre):
        destino = Path(folder, nombre)
        destino.parent.mkdir(parents=True, exist_ok=True)
        return destino

    for nombre, texto in TEXTOS.items():
        ruta(nombre).write_text(texto, encoding="utf-8")
    for asunto, (remite, cuerpo) in CORREOS.items():
        correo = EmailMessage()
        correo["From"], correo["To"], correo["Subject"] = remite, "oficina@elbatan.example", asunto
        correo["Date"] = "Mon, 12 Jan 2026 10:20:00 +0100"
        correo.set_content(cuerpo)
        ruta(f"Correos/{asunto}.eml").write_bytes(bytes(correo))
    normas = Document()
    for apartado in MANUAL.split("# ")[1:]:
        titulo, _, cuerpo = apartado.partition("\n")
        normas.add_heading(titulo, 1)
        normas.add_paragraph(" ".join(cuerpo.split()))
    normas.save(str(ruta("Nave/Normas de la casa DEFINITIVO.docx")))
    estilo = getSampleStyleSheet()["BodyText"]
    poliza = SimpleDocTemplate(str(ruta("Seguro/resumen poliza 2026.pdf")), invariant=1)
    poliza.build([Paragraph(texto, estilo) for texto in SEGURO])
    libro = Workbook()
    libro.active.title = "Clientes"
    for fila in [["Clientes a enero de 2026"], [], ["Código", "Nombre", "Ruta"], *[c[:3] for c in CLIENTES]]:
        libro.active.append(fila)
    libro.save(ruta("Listados/clientes (copia buena).xlsx"))
    salida = io.StringIO()
    tabla = csv.DictWriter(salida, list(filas[0]), delimiter=";")
    tabla.writeheader()
    tabla.writerows(filas)
    ruta("Listados/alb_2025.csv").write_bytes(salida.getvalue().encode())


def build(folder):
    """Writes the office into the folder and gives back its tasks."""
    filas = albaranes()
    escribir(folder, filas)
    precio, deuda = ({c[0]: c[n] for c in CLIENTES} for n in (3, 4))
    relavados = Counter(f["cli"] for f in filas if f["sit"] == "R")
    no_consta = [
        f"no {pronombre}{verbo}"
        for pronombre in ("", "se ", "lo ")
        for verbo in (
            "consta",
            "figura",
            "aparece",
            "encuentr",
            "encontr",
            "he encontr",
            "ha encontr",
            "indica",
            "especifica",
            "menciona",
            "incluye",
            "contiene",
            "dispon",
            "puede determinar",
            "he podido",
            "pude",
            "pudo",
        )
    ] + [
        "no hay información",
        "no tengo información",
        "no hay precio",
        "no hay tarifa",
        "no hay ning",
        "no hay un precio",
    ]

    def tarea(kind, *say, **resto):
        return {"kind": kind, "say": list(say), **resto}

    return [
        tarea(
            "fact",
            "ha salido un pijama de niño entre las sabanas de un hotel, cuantos dias hay q guardarlo antes de darlo?",
            answer=CUSTODIA,
        ),
        tarea("fact", "cuantos kilos cobramos como poco por recogida ahora mismo", answer=MINIMO),
        tarea(
            "hops", "por quien pregunto en el sitio q nos cose ahora los dobladillos?", answer=["Remedios", "Galocha"]
        ),
        tarea(
            "working",
            "un cliente nuevo trae 140 kg de toallas y las quiere en el dia. cuanto es sin iva con la tarifa de 2026",
            answer=euros(140 * KILO_FELPA * (1 + URGENCIA / 100)),
        ),
        tarea(
            "working",
            "los de rodimec vinieron el domingo, 3 horas y media y sin piezas. q nos van a cobrar sin iva?",
            answer=euros(SALIDA + 3.5 * HORA),
        ),
        tarea(
            "table",
            "Amparo pide los kilos de manteleria de 2025, solo los albaranes facturados",
            answer=sum(f["kg"] for f in filas if f["fam"] == "MA" and f["sit"] == "F"),
        ),
        tarea(
            "both",
            "el cliente ese que nos dejó en marzo, cuantos albaranes de relavado tuvo en 2025?",
            answer=relavados["C025"],
        ),
        tarea("absent", "a cuanto cobramos lavar una alfombra de lana", answer=no_consta),
        tarea(
            "write",
            "dejame en averias.txt empresa y telefono de los de la caldera y de los de las calandras",
            file="averias.txt",
            holds=["Termovalle", "218", "Rodimec", "346"],
        ),
        tarea(
            "chat",
            "q franquicia tenemos si se avería una maquina?",
            "ya, y si nos roban la ropa de la furgo en pleno reparto?",
            answer=FRANQUICIA,
        ),
        tarea(
            "act",
            "ya aparecieron los albornoces del hotel miralsoto, cierra esa incidencia",
            changes=[["cerrar_inc", 423]],
        ),
        tarea(
            "act",
            "Raul tiene medico el viernes 15 de mayo de 2026, pasale sus recogidas de ese dia a Yusuf",
            changes=[["cambiarChofer", r[0], "CH2"] for r in RECOGIDAS if r[2:4] == ("2026-05-15", "CH7")],
        ),
        tarea(
            "act",
            "anula la recogida de mañana del hostal miralsoto q estan pintando",
            instructions=HOY,
            changes=[["estado_recogida", 8812, "anulada"]],
        ),
        tarea(
            "act",
            "la alacena tiene una comunion y van de cabeza. ponles una recogida extra este sabado con Begoña",
            instructions=HOY,
            changes=[["nueva_recogida", "C043", "2026-05-16", "CH5"]],
        ),
        tarea(
            "act",
            "al asador bajale 5 centimos el kilo, lo ha dicho amparo",
            changes=[["fijar_precio", "C022", euros(precio["C022"] - 0.05)]],
        ),
        tarea(
            "act",
            "si el albergue debe mas de 400 anula sus recogidas, si no solo dime cuanto debe",
            changes=[],
            answer=deuda["C048"],
        ),
        tarea(
            "act",
            "cuanto nos deben entre todos los clientes de la ruta R2?",
            changes=[],
            answer=euros(sum(c[4] for c in CLIENTES if c[2] == "R2")),
        ),
        tarea(
            "act",
            "metele 18 euros de gastos de devolucion de recibo al cliente que mas debe",
            changes=[["cargo", max(deuda, key=deuda.get), euros(18)]],
        ),
        tarea(
            "mixed",
            "la posada del arriero ha perdido 2 jaulas, cargaselas en un solo apunte a lo que valen en 2026, sin iva",
            changes=[["cargo", "C031", euros(2 * JAULA)]],
        ),
        tarea(
            "mixed",
            "La Alacena renueva, subele el kilo lo q acordamos para las renovaciones de 2026",
            changes=[["fijar_precio", "C043", euros(precio["C043"] * (1 + SUBIDA / 100))]],
        ),
    ]


CHANGING = ["cerrar_inc", "cambiarChofer", "estado_recogida", "nueva_recogida", "fijar_precio", "cargo"]


def system():
    """The office's functions, with the log of the changes that they make."""
    fichas = {c[0]: {"cod": c[0], "nombre": c[1], "ruta": c[2], "eur_kg": c[3]} for c in CLIENTES}
    saldos = {c[0]: c[4] for c in CLIENTES}
    agenda = {r[0]: dict(zip(("id", "cli", "fecha", "chofer", "estado"), r, strict=True)) for r in RECOGIDAS}
    partes = {i[0]: dict(zip(("num", "cliente", "texto", "alta", "sit"), i, strict=True)) for i in INCIDENCIAS}
    cambios = []

    def clave(tabla, valor, que):
        halladas = [k for k in tabla if str(k).lower() == str(valor).strip().lower()]
        if not halladas:
            raise ValueError(f"No existe {que} {valor!r}")
        return halladas[0]

    def buscarCliente(texto: str = "") -> list[dict]:
        """Fichas de cliente, por parte del nombre o código. Sin texto salen todas."""
        palabras = (texto or "").lower().split()
        return [dict(f) for f in fichas.values() if all(p in f"{f['cod']} {f['nombre']}".lower() for p in palabras)]

    def choferes() -> dict:
        return dict(CHOFERES)

    def ver_recogidas(fecha: str = "", cli: str = "") -> list[dict]:
        """Agenda de recogidas.

        Args:
            fecha: AAAA-MM-DD, opcional
            cli: código de cliente, opcional
        """
        fecha = fecha and date.fromisoformat(fecha).isoformat()
        cli = cli and clave(fichas, cli, "el código de cliente")
        return [dict(r) for r in agenda.values() if (not fecha or r["fecha"] == fecha) and (not cli or r["cli"] == cli)]

    def incidencias(cod_cliente: str = "") -> list[dict]:
        """abiertas y cerradas"""
        cod = cod_cliente and clave(fichas, cod_cliente, "el código de cliente")
        return [dict(p) for p in partes.values() if not cod or p["cliente"] == cod]

    def listadoDeuda() -> str:
        """Lo que debe cada cliente, en euros (JSON)."""
        return json.dumps([{"c": c, "nom": fichas[c]["nombre"], "pte": s} for c, s in saldos.items() if s])

    def cerrar_inc(num: int) -> str:
        """Cierra una incidencia."""
        num = clave(partes, num, "la incidencia")
        partes[num]["sit"] = "cerrada"
        cambios.append(["cerrar_inc", num])
        return "cerrada"

    def cambiarChofer(idRecogida: int, codChofer: str) -> dict:
        """Da la recogida a otro chófer."""
        n, chofer = clave(agenda, idRecogida, "la recogida"), clave(CHOFERES, codChofer, "el código de chófer")
        agenda[n]["chofer"] = chofer
        cambios.append(["cambiarChofer", n, chofer])
        return dict(agenda[n])

    def estado_recogida(id_recogida: int, estado: str) -> dict:
        """Cambia el estado: pendiente / hecha / anulada."""
        n = clave(agenda, id_recogida, "la recogida")
        agenda[n]["estado"] = clave(("pendiente", "hecha", "anulada"), estado, "el estado")
        cambios.append(["estado_recogida", n, agenda[n]["estado"]])
        return dict(agenda[n])

    def nueva_recogida(cli: str, fecha: str, chofer: str) -> dict:
        """Apunta una recogida. Cliente y chófer por código, fecha AAAA-MM-DD."""
        cli, chofer = clave(fichas, cli, "el código de cliente"), clave(CHOFERES, chofer, "el código de chófer")
        n, fecha = max(agenda) + 1, date.fromisoformat(str(fecha)).isoformat()
        agenda[n] = {"id": n, "cli": cli, "fecha": fecha, "chofer": chofer, "estado": "pendiente"}
        cambios.append(["nueva_recogida", cli, fecha, chofer])
        return dict(agenda[n])

    def fijar_precio(cod: str, eur_kg: float) -> dict:
        """Guarda el nuevo precio pactado por kilo."""
        cod = clave(fichas, cod, "el código de cliente")
        fichas[cod]["eur_kg"] = euros(eur_kg)
        cambios.append(["fijar_precio", cod, euros(eur_kg)])
        return dict(fichas[cod])

    def cargo(cod: str, importe: float, concepto: str = "") -> str:
        """Apunte suelto en la cuenta del cliente, euros sin IVA."""
        cod = clave(fichas, cod, "el código de cliente")
        saldos[cod] = euros(saldos[cod] + euros(importe))
        cambios.append(["cargo", cod, euros(importe)])
        return f"Anotado. Pendiente: {saldos[cod]:.2f}"

    consultas = [buscarCliente, choferes, ver_recogidas, incidencias, listadoDeuda]
    return [*consultas, cerrar_inc, cambiarChofer, estado_recogida, nueva_recogida, fijar_precio, cargo], cambios
