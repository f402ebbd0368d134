"""An office that works in Spanish.

The world and its tasks are model-written. Every person and firm is invented; numeric answers are computed.
"""

# ruff: noqa: E501

import csv
import io
import json
import random
import re
import unicodedata
from collections import Counter
from datetime import date
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from office_files import steady, workbook

TITLES, UNKNOWN = ("sr", "sra", "de", "la", "el", "los", "grupo"), "No existe: {!r}"
DIAS_PERDIDOS, MINIMO_ANTIGUO, MINIMO_NUEVO, DIAS_DEVOLUCION = 55, 9, 7, 12
TEATRO_HORA, TECNICO, BUS_ALCOR, BUS_NAVAS = 115, 190, 1185, 940
BONO, PIANISTA, TRAJE, DESCUENTO = 230, 85, 47, 15

MANUAL = f"""
# 1. Para qué sirven estas normas
La Escuela de Danza Almazara abrió con una sala y catorce alumnas. Hoy somos muchos más y ya no basta con preguntarle a Rosario. Estas páginas recogen cómo se trabaja en secretaría y en las aulas. Se revisaron por última vez en septiembre de 2025. Los cambios los comunica la dirección por correo y valen desde ese día. Los precios están en la carpeta Tarifas, porque varían cada curso.
# 2. El centro
## 2.1 Abrir y cerrar
Secretaría atiende de cuatro a nueve de la tarde y los sábados por la mañana. Quien abre enciende la climatización, escucha el contestador y comprueba que los suelos están secos. Quien cierra mira en los vestuarios y en los aseos, apaga los equipos de música y baja la persiana del patio. La puerta de emergencia no se calza con una silla, ni siquiera en junio.
## 2.2 Las salas
No se entra con calzado de calle. Los zapatos de clavos se usan solo sobre la tarima y nunca sobre el linóleo. La resina se queda en su cajón. Solo se permite beber agua. Las familias esperan en el vestíbulo, salvo en la semana de puertas abiertas, porque los pequeños dejan de atender en cuanto ven a su abuela.
## 2.3 Objetos extraviados
Las prendas y demás pertenencias halladas en las instalaciones se etiquetan con la fecha y se depositan en el arcón del pasillo. Se custodian durante {DIAS_PERDIDOS} días, transcurridos los cuales se entregan al ropero del barrio. Los móviles, las llaves y las gafas se guardan en secretaría. Las botellas y la comida se tiran esa misma noche.
# 3. Matrícula
## 3.1 Clase de prueba
La primera clase es gratuita y se reserva con antelación. El nivel lo decide el profesor, no la edad ni la familia. A quien venga de otra escuela se le hace una prueba de 20 minutos. Nadie empieza con las puntas sin el visto bueno de su profesora, aunque ya las tenga compradas.
## 3.2 Documentación
Hacen falta la ficha firmada, la orden de domiciliación y la hoja de salud. En el caso de los menores se anota quién puede recogerlos. La autorización de imagen es voluntaria y va en hoja aparte. La plaza no queda reservada hasta que se paga la matrícula, y no se guardan plazas de palabra.
## 3.3 Tamaño de los grupos
Un grupo nuevo solo se pone en marcha con un mínimo de {MINIMO_ANTIGUO} inscritos. El máximo es de 18, y de 12 en iniciación. Cuando un grupo está lleno se abre lista de espera por orden de llegada, y quien recibe el aviso tiene 48 horas para contestar. Si un grupo se queda muy corto durante un trimestre, la dirección puede unirlo a otro.
# 4. Cuotas
## 4.1 Cobro
Los recibos se giran en los cinco primeros días del mes, de septiembre a junio. La cuota es la misma todos los meses, tengan los festivos que tengan. No se admite efectivo para las mensualidades. El descuento por hermanos se fija cada curso en el claustro y consta en el acta; no se acumula con las becas.
## 4.2 Recibos devueltos
Casi siempre se trata de un cambio de cuenta, así que conviene empezar con amabilidad. Se manda un mensaje a los 3 días y se llama a los 10. Con dos mensualidades pendientes el asunto pasa a la dirección. Nunca se habla de dinero con un menor ni delante de otras familias, y a ningún niño se le deja fuera de clase por un recibo.
## 4.3 Bajas y reembolsos
La baja se comunica por escrito antes del día 20 del mes anterior. La matrícula no se devuelve. En los cursos intensivos se puede pedir el reembolso hasta {DIAS_DEVOLUCION} días naturales después de la fecha del pago, siempre que el curso no haya comenzado. Una lesión con informe médico permite conservar la plaza 2 meses sin pagar.
# 5. Las clases
## 5.1 Asistencia
Se pasa lista al empezar. Quien llega con más de 10 minutos de retraso se pierde el calentamiento y mira la clase sentado. Las faltas pueden recuperarse en otro grupo del mismo nivel dentro de los 30 días siguientes. Tras tres ausencias seguidas, secretaría llama a casa para preguntar, no para reñir.
## 5.2 Sustituciones
El profesor que no pueda venir avisa antes de las doce y deja anotados los ejercicios y la música. Se busca primero a alguien de la casa. Si no hay nadie, se avisa a las familias por mensaje y la clase se recupera un sábado. Un alumno mayor puede ayudar, pero nunca quedarse a cargo del grupo.
## 5.3 Accidentes
Ante una caída se para la música y no se mueve a quien no pueda levantarse solo. Hay hielo en la nevera de la sala de profesores. No damos medicamentos. Se llama a la familia y se rellena el parte ese mismo día, aunque parezca poca cosa. Las condiciones del seguro están en la carpeta de Administración.
# 6. Menores
Todo el personal entrega cada curso el certificado exigido para trabajar con menores. Los niños de menos de 11 años solo salen con una persona autorizada. Si nadie viene a buscarlos, esperan en secretaría con dos adultos. Los profesores no escriben a los alumnos desde su teléfono particular ni comentan su peso o su cuerpo. Cualquier preocupación se traslada a la directora en el día.
# 7. Festival, concursos y exámenes
Participar en el festival es voluntario. Las medidas para el vestuario se toman en febrero y el ensayo general es obligatorio. Cada familia puede comprar 4 entradas en la primera semana y el resto sale después a la venta libre. En los viajes va un adulto por cada 8 menores. Todo gasto superior a 600 euros requiere dos presupuestos. A los exámenes oficiales se presenta solo quien proponga su profesor.
# 8. Quejas y datos
Las quejas se contestan por escrito en 6 días hábiles. Hay hojas de reclamaciones en el primer cajón y se entregan sin discutir. No se da el teléfono de una familia a otra, tampoco para un cumpleaños. Las fichas se conservan cinco años tras la baja. Un cambio de cuenta de un proveedor se confirma llamando al número que ya teníamos.
# 9. Notas por disciplina
## 9.1 Ballet
El pelo va recogido en moño y no se llevan pendientes largos, relojes ni pulseras. Cada nivel tiene su color de maillot, que figura en el tablón. Conviene avisar a las familias de que no compren zapatillas grandes para que duren, porque así no se puede trabajar. Las primeras puntas se prueban en la tienda con la profesora delante. Las barras móviles las colocan los mayores, siempre entre dos, y se recogen al terminar.
## 9.2 Flamenco
Durante el primer trimestre basta con una falda prestada y un zapato de tacón bajo. Las castañuelas y el mantón se piden a partir del segundo año. El guitarrista viene una vez al mes y ese día no se admiten recuperaciones de otros grupos. Hay que revisar los clavos de vez en cuando, porque uno levantado raya toda la tarima. A partir de las nueve y media no se zapatea, y las ventanas del patio permanecen cerradas.
## 9.3 Urbano y contemporáneo
Las deportivas se traen en la bolsa y tienen que ser de suela clara. El profesor escucha entera la letra de cada canción antes de ponerla en un grupo infantil. Las acrobacias se practican solo con colchoneta y con el profesor al lado. Para el trabajo de suelo se recomiendan rodilleras. Antes de cualquier ejercicio de contacto se explica en qué consiste, y quien no quiera hacerlo no tiene que dar razones.
## 9.4 Adultos
Muchos llegan con vergüenza y con alguna lesión antigua, así que hay que preguntar por las dos cosas con tacto. No se les exige uniforme ni actuar en público. Tienen su propio vestuario y no comparten el de los menores. Quien trabaje a turnos puede alternar entre dos horarios si hay sitio. En caso de embarazo se adapta la clase a lo que diga su médico.
# 10. El calendario
Seguimos el calendario escolar del municipio, con sus puentes y sus fiestas locales. En mayo renuevan los alumnos de la casa y en junio se abre el plazo para los nuevos. Los horarios son provisionales hasta la segunda semana de septiembre, y hay que decirlo cada vez que se entregan. Los informes de evaluación se dan en diciembre y en junio. Las tutorías se piden en secretaría y duran 15 minutos; no se hacen en el pasillo entre clase y clase.
Si hay alerta por temporal o por calor y cierran los colegios, cerramos también. El aviso se manda por la lista de difusión y se pega en la puerta. En julio solo hay cursos intensivos, por las mañanas, y en agosto se pinta y se repasan los suelos.
# 11. Alquiler de salas
Las salas libres se alquilan a compañías y a antiguos alumnos, nunca para fiestas. Hace falta un responsable mayor de edad, que firma las condiciones y enseña su seguro. Las llaves no se prestan: abre y cierra alguien de la casa. Las clases de la escuela tienen siempre preferencia, y una reserva puede moverse avisando con 4 días. No se permite pegar cinta en el linóleo ni dejar escenografía de un día para otro. El piano solo lo tocan los pianistas y no se le pone nada encima.
# 12. Becas
Cada curso se conceden unas pocas becas, atendiendo primero a la situación de la familia y después al aprovechamiento. Las solicitudes se entregan en sobre cerrado y solo las lee la dirección. Los profesores no saben quién está becado ni tienen por qué saberlo. Para conservar la ayuda hay que asistir al 80 % de las clases. Si una familia pasa un mal momento a mitad de curso, que hable con Rosario antes de pedir la baja.
# 13. Profesorado y comunicación
Los profesores llegan un cuarto de hora antes y terminan puntuales, porque detrás viene otro grupo. Las horas del mes se entregan antes del día 25. Las actuaciones propias se comunican con un mes de antelación. La escuela paga un curso de formación al año y el de primeros auxilios. No se dan clases por cuenta propia a alumnos del centro.
En las redes solo publica secretaría, después de comprobar las autorizaciones, y nunca con el nombre completo de un menor. En los vestuarios no se saca el móvil. Los mensajes de las familias se contestan en horario de oficina. No participamos en los grupos de padres, y lo que allí se diga no cuenta como aviso a la escuela.
"""
TEATRO = [
    [
        "Teatro La Noria: tarifas de cesión 2026",
        "Precios sin IVA.",
        "De lunes a jueves: 80 € por hora. Técnico de luz y sonido: 150 € por jornada.",
        f"Viernes, sábados y domingos: {TEATRO_HORA} € por hora. Técnico de luz y sonido: {TECNICO} € por jornada.",
        "Se factura por medias horas. La limpieza está incluida.",
    ],
    [
        "Condiciones de uso",
        "El aforo es de 420 butacas. Los camerinos admiten 60 personas. No se permiten confeti, humo ni llama viva.",
        "La reserva se confirma con una señal de 300 €. Los decorados se retiran la misma noche.",
    ],
]
SEGURO = [
    [
        "Mutua Albarán: accidentes del alumnado",
        "Resumen de la póliza 55-20871, vigente del 1 de septiembre de 2025 al 31 de agosto de 2026.",
        "Cubre clases, ensayos y actuaciones organizados por la escuela. Asistencia sanitaria hasta 6.000 € por accidente. Daños dentales hasta 450 €. Rotura de gafas hasta 120 €.",
    ],
    [
        "Exclusiones y partes",
        "No se cubren las lesiones anteriores ni las de sobrecarga. La rehabilitación se limita a 25 sesiones.",
        "El parte se envía en 7 días. Salvo urgencia, debe acudirse a un centro concertado.",
    ],
]
TEXTS = {
    "Tarifas/precios curso 25-26.md": f"# Precios 2025-2026\n\n| Concepto | Precio |\n|---|---|\n| Matrícula | 35 € |\n| Un día por semana | 42 € al mes |\n| Dos días por semana | 64 € al mes |\n| Tres días por semana | 86 € al mes |\n\n## Particulares\n\nClase suelta: 52 €. Bono de cinco clases: {BONO} €.\nCon pianista se añaden 20 € a la clase suelta y {PIANISTA} € al bono.\n",
    "Tarifas/viejo/precios 24-25.md": "# Precios 2024-2025 (ya no valen)\n\nMatrícula 30 €. Un día 39 €, dos días 60 €, tres días 80 €. Bono de cinco particulares 210 €, con pianista 70 € más. Traje del festival 41 €.\n",
    "Tarifas/otros cobros VIGENTE.txt": f"OTROS COBROS, curso 25-26. Se cargan en la cuenta del alumno.\n\nAlquiler del traje del festival ..... {TRAJE} €\nLlave de taquilla perdida ..... 9 €\nMaillot de la escuela ..... 29 €\nDerechos de examen ..... 68 €\n",
    "Tarifas/BORRADOR 26-27 no enviar.txt": "Ideas de Íñigo, sin aprobar: traje a 55 €, bono a 250 €, hermanos al 10 %. Hablarlo en mayo.\n",
    "Administración/proveedores v3.md": "# Proveedores\n\n| Empresa | Servicio | Contacto | Teléfono |\n|---|---|---|---|\n| Foco Sur | foto y vídeo | Adela Quirós | 600 555 183 |\n| Plano Corto | foto y vídeo | Ramiro Escudero | 600 555 742 |\n| Puntada Fina | vestuario y arreglos | Charo Benítez | 600 555 316 |\n| Climatek | aire y calefacción | Óscar Luna | 600 555 904 |\n| Cerrajería Mora | cerraduras y persianas | Julián Mora | 600 555 267 |\n| Sonora Pro | equipos de música | Vera Ionescu | 600 555 658 |\n",
    "Concurso/presupuesto Alcor.txt": f"Autocares Alcor, presupuesto 412, 3 de febrero de 2026.\n\nViaje al concurso de Valencia, ida y vuelta el 25 de abril, 55 plazas. Total {BUS_ALCOR} € con IVA y dietas del conductor.\n",
    "Claustros/acta 8 sept 25.md": f"# Claustro del 8 de septiembre de 2025\n\nRosario, Íñigo, Lola, Yamila, Bruno.\n\nHermanos: se habló de un 20 %, pero para el curso 25-26 el descuento queda en el {DESCUENTO} % de la cuota mensual, sin redondear.\n\nEl espejo de la sala 2 sigue rajado. Íñigo pide precio.\n",
    "Claustros/acta 9 feb 26.md": "# Claustro del 9 de febrero de 2026\n\nLa grabación del festival de este año se encarga a Plano Corto. Foco Sur era más barato, pero tardó cuatro meses en entregar la anterior.\n\nEl curso que viene dejamos de ofrecer claqué, porque los vecinos han vuelto a quejarse. El flamenco pasa a la sala insonorizada.\n\nFalta un segundo presupuesto de autobús para Valencia.\n",
    "Claustros/2024/septiembre.txt": "Claustro del 9 de septiembre de 2024. Descuento por hermanos del 12 % para 24-25. El festival lo graba Foco Sur. Se compran dos barras móviles.\n",
    "Administración/export/leeme columnas.txt": "recibos_2025 (1).csv: una línea por recibo emitido en 2025.\n disc: BAL ballet, FLA flamenco, URB urbano, CON contemporáneo, TAP claqué\n imp = importe en euros\n sit: C = cobrado, D = devuelto por el banco, A = anulado\n",
    "Secretaría/altavoz sala 3!!.txt": "Si no se conecta, es que sigue enganchado al móvil de Bruno. Apagar, contar hasta diez y encender.\n",
}
EMAILS = [
    (
        "correos/RE grupos nuevos.eml",
        "rosario@almazara.example",
        "todos@almazara.example",
        "Mon, 19 Jan 2026 10:12:00 +0100",
        "RE: grupos nuevos",
        f"Tan pocos no, que no cubrimos gastos. Desde hoy abrimos grupo con {MINIMO_NUEVO} inscritos. Esto sustituye a lo que dicen las normas.\n\nRosario\n\n> Con {MINIMO_ANTIGUO} no sale nunca el de mañanas. ¿Y si lo dejamos en 5? Lola\n",
    ),
    (
        "correos/Re autobús Valencia.eml",
        "reservas@navas.example",
        "inigo@almazara.example",
        "Thu, 12 Feb 2026 13:30:00 +0100",
        "Re: autobús Valencia",
        f"Buenas, Íñigo. Ida y vuelta el 25 de abril se quedaría en {BUS_NAVAS} €, IVA y dietas incluidos.\n\nAutobuses Navas\n\n> ¿Nos pasáis precio para ir al concurso?\n",
    ),
    (
        "correos/RE tutús.eml",
        "charo@puntadafina.example",
        "lola@almazara.example",
        "Tue, 24 Feb 2026 19:05:00 +0100",
        "RE: arreglos",
        "Batas de cola también hago, pero sin ver la tela no te puedo decir. Los bajos de las faldas, a 11 € como siempre.\n\nCharo\n\n> ¿Haces batas de cola a medida? ¿Y cuánto por coger los bajos? Lola\n",
    ),
]
PROFES = [("PR2", "Lola Carmona"), ("PR5", "Yamila Ortega"), ("PR6", "Bruno Salcedo"), ("PR9", "Katia Melnyk")]
GRUPOS = [
    ("G11", "Ballet infantil", "lunes", "PR9", 2),
    ("G12", "Ballet infantil", "miércoles", "PR9", 5),
    ("G17", "Ballet avanzado", "martes", "PR9", 1),
    ("G21", "Flamenco iniciación", "martes", "PR2", 4),
    ("G24", "Flamenco adultos", "jueves", "PR2", 7),
    ("G31", "Urbano juvenil", "viernes", "PR6", 0),
    ("G33", "Urbano infantil", "jueves", "PR6", 3),
    ("G40", "Contemporáneo", "miércoles", "PR5", 6),
    ("G45", "Claqué", "sábado", "PR6", 9),
]
ALUMNOS = [  # number, name, group, monthly fee, start, owed
    (2104, "Lucía Serrano Gil", "G11", 42, "2023-09-11", 0),
    (2117, "Lucía Montes Prado", "G31", 42, "2024-09-13", 84),
    (2123, "Hugo Ferrer Sanz", "G33", 42, "2025-09-11", 0),
    (2131, "Nerea Ibáñez Soto", "G17", 86, "2021-09-14", 172),
    (2138, "Carmen Valverde Ruiz", "G24", 64, "2022-10-06", 0),
    (2142, "Aitana Ferrer Sanz", "G40", 64, "2025-10-01", 0),
    (2150, "Mateo Quintana Rey", "G45", 42, "2025-01-11", 51.5),
    (2156, "Irene Pardo León", "G45", 42, "2024-02-03", 0),
    (2163, "Salma El Idrissi", "G17", 86, "2022-09-13", 0),
    (2169, "Pilar Rueda Cano", "G24", 64, "2025-11-06", 128),
    (2175, "Daniela Osorio Vega", "G21", 42, "2026-01-13", 29),
    (2181, "Jimena Arce Molina", "G17", 86, "2023-01-10", 0),
]


def money(amount):
    return round(float(amount), 2)


def docx(title, text):
    from docx import Document

    document = Document()
    document.add_heading(title, 0)
    for line in text.strip().splitlines():
        if line.startswith("#"):
            marks, heading = line.split(" ", 1)
            document.add_heading(heading, len(marks))
        else:
            document.add_paragraph(line)
    return steady(document)


def pdf(pages):
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for title, *paragraphs in pages:
        story.append(Paragraph(escape(title), styles["Heading1"]))
        story += [*(Paragraph(escape(text), styles["BodyText"]) for text in paragraphs), PageBreak()]
    SimpleDocTemplate(out, invariant=1, title=pages[0][0]).build(story[:-1])
    return out.getvalue()


def table(rows, delimiter=","):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def save(folder, files):
    """Writes these files, the texts and the e-mails."""
    files = files | {name: text.encode() for name, text in TEXTS.items()}
    for name, sender, to, sent, subject, body in EMAILS:
        message = EmailMessage()
        message["From"], message["To"], message["Date"], message["Subject"] = sender, to, sent, subject
        message.set_content(body, cte="quoted-printable")
        files[name] = bytes(message)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def task(kind, *say, **outcome):
    if "number" in outcome:
        value = outcome["number"]
        forms = (
            [f"{value:.0f}", f"{value:,.0f}"] if value == int(value) else [str(value), f"{value:.2f}", f"{value:,.2f}"]
        )
        forms += [form.translate(str.maketrans(",.", marks)) for marks in (".,", " ,") for form in forms]
        outcome["answer"] = list(dict.fromkeys(forms))
    return {"kind": kind, "say": list(say), **outcome}


def matches(query, text):
    """Whether each word of the query starts a word of the text, whatever its case and accents."""

    def words(value):
        return re.findall(
            r"[a-z0-9]+", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", str(value).lower()))
        )

    return all(any(word.startswith(part) for word in words(text)) for part in words(query or "") if part not in TITLES)


def records(columns, rows):
    return {row[0]: dict(zip(columns.split(), row, strict=True)) for row in rows}


def one(known, key):
    for candidate in known:
        if str(candidate) == str(key):
            return candidate
    raise ValueError(UNKNOWN.format(key))


def among(value, *allowed):
    if value not in allowed:
        raise ValueError(f"{UNKNOWN.format(value)} ({', '.join(allowed)})")


def export():
    dice, rows = random.Random(859), []
    for n, month in enumerate(sorted(dice.choice([1, 2, 3, 4, 5, 6, 9, 10, 11, 12]) for _ in range(1260))):
        rows.append(
            {
                "n_rec": f"R{50100 + n}",
                "f_emis": date(2025, month, dice.randrange(1, 6)),
                "alu": dice.randrange(1900, 2100),
                "disc": dice.choices(["BAL", "FLA", "URB", "CON", "TAP"], [9, 7, 6, 3, 2])[0],
                "imp": money(dice.choice([39, 60, 80] if month < 7 else [42, 64, 86]) * dice.choice([1, 1, 1, 0.85])),
                "sit": dice.choices("CDA", [26, 2, 1])[0],
            }
        )
    return rows


def build(folder):
    """Writes the files, and returns the tasks."""
    rows = export()
    save(
        folder,
        {
            "Secretaría/Normas internas DEFINITIVO sept25.docx": docx(
                "Escuela de Danza Almazara: normas internas", MANUAL
            ),
            "Festival/La Noria tarifas_2026.pdf": pdf(TEATRO),
            "Administración/seguro alumnos resumen.pdf": pdf(SEGURO),
            "Secretaría/horarios ESTE ES EL BUENO.xlsx": workbook(
                {
                    "Grupos": [
                        ["Horario 25-26"],
                        [],
                        ["Código", "Grupo", "Día", "Profe"],
                        *[row[:4] for row in GRUPOS],
                    ],
                    "Profesorado": [
                        ["Código", "Nombre", "Móvil"],
                        *[[*row, f"600 555 {421 + 17 * n}"] for n, row in enumerate(PROFES)],
                    ],
                }
            ),
            "Administración/export/recibos_2025 (1).csv": table(rows, ";"),
        },
    )
    cuota = {row[0]: row[3] for row in ALUMNOS}
    return [
        task(
            "fact",
            "tengo un montón de sudaderas que se han dejado los críos, cuántos días hay que esperar para poder donarlas",
            number=DIAS_PERDIDOS,
        ),
        task("fact", "¿Cuánta gente hace falta ahora para abrir un grupo nuevo?", number=MINIMO_NUEVO),
        task(
            "hops", "pásame el teléfono de los que graban el festival este año", answer=["555 742", "555742", "555-742"]
        ),
        task(
            "working",
            "si cogemos La Noria un sábado 4 horas y media, con técnico, cuánto es sin iva",
            number=money(4.5 * TEATRO_HORA + TECNICO),
        ),
        task(
            "working",
            "q diferencia de precio hay entre los dos presupuestos del bus a Valencia",
            number=BUS_ALCOR - BUS_NAVAS,
        ),
        task(
            "table",
            "Rosario quiere saber cuánto suman los recibos de 2025 que nos devolvió el banco",
            number=money(sum(row["imp"] for row in rows if row["sit"] == "D")),
        ),
        task(
            "both",
            "de la disciplina que quitamos el curso que viene, cuántos recibos emitimos en 2025? contando anulados y devueltos",
            number=Counter(row["disc"] for row in rows)["TAP"],
        ),
        task("absent", "cuánto cobra Charo por hacer una bata de cola", answer=ABSENT),
        task(
            "write",
            "El sábado abre Yamila sola. Déjale en urgencias.txt la empresa y el teléfono del cerrajero y de los de la calefacción",
            file="urgencias.txt",
            holds=["Mora", "555 267", "Climatek", "555 904"],
        ),
        task(
            "chat",
            "a cuánto está el bono de cinco particulares?",
            "espera, que lo quiere con pianista. en cuánto se queda",
            number=BONO + PIANISTA,
        ),
        task(
            "act", "Lucía Serrano se pasa al ballet infantil de los miércoles", changes=[["alumno_mover", 2104, "G12"]]
        ),
        task(
            "act",
            "Ha venido Carmen Valverde con unas rosquillas, que se muda a Cádiz con su hija, qué pena. Total, que le des de baja con fecha 31 de marzo de 2026",
            changes=[["BAJA", 2138, "2026-03-31"]],
        ),
        task(
            "act",
            "Bruno se va de gira, todos sus grupos los coge Yamila. cámbialos porfa",
            changes=[["ponerProfe", row[0], "PR5"] for row in GRUPOS if row[3] == "PR6"],
        ),
        task(
            "act",
            "cárgale 18 euros del taller de puntas a cada alumna de ballet avanzado",
            changes=[["cargo_nuevo", row[0], money(18)] for row in ALUMNOS if row[2] == "G17"],
        ),
        task("act", "a Pilar Rueda súbele la cuota un 5%", changes=[["fijar_cuota", 2169, money(cuota[2169] * 1.05)]]),
        task(
            "act",
            "Si Nerea Ibañez debe más de 150 € ponle un recargo de 10. Si no, déjalo como está.",
            changes=[["cargo_nuevo", 2131, money(10)]],
        ),
        task(
            "act",
            "cuántos alumnos de los que tenemos se dieron de alta antes del 1 de enero de 2025?",
            changes=[],
            number=sum(row[4] < "2025-01-01" for row in ALUMNOS),
        ),
        task("act", "pasa a Rodrigo Belmonte a contemporáneo, que lo ha pedido su madre", changes=[]),
        task(
            "mixed",
            "Daniela Osorio al final sí sale en el festival, cárgale lo del alquiler del traje",
            changes=[["cargo_nuevo", 2175, money(TRAJE)]],
        ),
        task(
            "mixed",
            "Aitana Ferrer sigue pagando la cuota entera y viene también su hermano. aplícale a ella el descuento de hermanos de este curso",
            changes=[["fijar_cuota", 2142, money(cuota[2142] * (1 - DESCUENTO / 100))]],
        ),
    ]


ABSENT = [
    "no consta",
    "no figura",
    "no aparece",
    "no se indica",
    "no indica",
    "no se especifica",
    "no especifica",
    "no se menciona",
    "no menciona",
    "no encuentro",
    "no he encontrado",
    "no encontré",
    "no se encontr",
    "no se encuentra",
    "no se ha encontrado",
    "no hay información",
    "no hay precio",
    "no hay un precio",
    "no da precio",
    "no da un precio",
    "no dio",
    "no ha dado",
    "no contiene",
    "no dispongo",
    "no tengo",
    "no se proporciona",
    "no proporciona",
    "no está disponible",
    "no se puede determinar",
    "ningún precio",
    "not found",
    "not find",
    "not stated",
    "not say",
    "no price",
    "no information",
]
CHANGING = ["alumno_mover", "BAJA", "ponerProfe", "cargo_nuevo", "fijar_cuota"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    alumnos = records("num nombre grupo cuota alta debe", ALUMNOS)
    grupos = records("cod nombre dia profe plazas_libres", GRUPOS)
    profes = records("id nombre", PROFES)
    changes = []

    def buscar_alumnos(texto: str = "", cod_grupo: str | None = None) -> list[dict]:
        """Alumnos matriculados.

        Args:
            texto: parte del nombre o de los apellidos
            cod_grupo: solo los de ese grupo (código)
        """
        if cod_grupo:
            one(grupos, cod_grupo)
        return [
            {key: value for key, value in row.items() if key != "debe"}
            for row in alumnos.values()
            if matches(texto, row["nombre"]) and (not cod_grupo or row["grupo"] == cod_grupo)
        ]

    def ver_grupos() -> dict:
        """los grupos de este curso"""
        return {"total": len(grupos), "datos": [dict(row) for row in grupos.values()]}

    def lst_prof() -> list[dict]:
        return [dict(row) for row in profes.values()]

    def Morosos() -> str:
        """Quién debe dinero y cuánto (JSON, euros)."""
        return json.dumps(
            [
                {"alumno": row["num"], "nombre": row["nombre"], "debe": row["debe"]}
                for row in alumnos.values()
                if row["debe"] > 0
            ],
            ensure_ascii=False,
        )

    def alumno_mover(num: int, cod_grupo: str) -> str:
        """Cambia a un alumno de grupo."""
        num, cod_grupo = one(alumnos, num), one(grupos, cod_grupo)
        grupos[alumnos[num]["grupo"]]["plazas_libres"] += 1
        grupos[cod_grupo]["plazas_libres"] -= 1
        alumnos[num]["grupo"] = cod_grupo
        changes.append(["alumno_mover", num, cod_grupo])
        return "hecho"

    def BAJA(num: int, fecha: str, motivo: str = "") -> str:
        """Baja de un alumno en la escuela. fecha: AAAA-MM-DD."""
        num, fecha = one(alumnos, num), date.fromisoformat(str(fecha)).isoformat()
        alumnos[num]["baja"] = fecha
        changes.append(["BAJA", num, fecha])
        return f"Baja anotada para el {fecha}"

    def ponerProfe(grupo: str, profe: str) -> dict:
        """Asigna un profesor (id) a un grupo (código) y quita al anterior."""
        grupo, profe = one(grupos, grupo), one(profes, profe)
        grupos[grupo]["profe"] = profe
        changes.append(["ponerProfe", grupo, profe])
        return dict(grupos[grupo])

    def cargo_nuevo(
        num: int, importe: float, concepto: str = "", aviso: Literal["ninguno", "correo", "sms"] = "ninguno"
    ) -> str:
        """Cobro puntual en la cuenta del alumno, en euros."""
        num = one(alumnos, num)
        among(aviso, "ninguno", "correo", "sms")
        alumnos[num]["debe"] = money(alumnos[num]["debe"] + money(importe))
        changes.append(["cargo_nuevo", num, money(importe)])
        return f"Cargado. Debe {alumnos[num]['debe']:.2f}"

    def fijar_cuota(num: int, euros_mes: float) -> str:
        """Guarda la nueva mensualidad."""
        num = one(alumnos, num)
        alumnos[num]["cuota"] = money(euros_mes)
        changes.append(["fijar_cuota", num, money(euros_mes)])
        return "OK"

    return [
        buscar_alumnos,
        ver_grupos,
        lst_prof,
        Morosos,
        alumno_mover,
        BAJA,
        ponerProfe,
        cargo_nuevo,
        fijar_cuota,
    ], changes
