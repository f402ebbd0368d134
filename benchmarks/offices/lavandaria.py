"""A Portuguese laundry: its counter system, which answers like a web service, two files and everyday tasks.

The world and its tasks are model-written, and all in it is invented.
"""

# ruff: noqa: E501
from datetime import date, timedelta
from pathlib import Path

from office_files import pdf, word

CHANGING = ["upd_talao", "novo_talao", "regPagamento", "lancar_extra", "marca_entrega"]
PRECOS = """Lavandaria Bolha Azul: suplementos de 2026
Urgência: 6,50 € por talão. Tratamento de nódoas: 3,80 € por peça.
Impermeabilização: 8,40 € por peça. Tratamento antitraça: 2,60 € por peça.
Os preços incluem IVA. Os suplementos lançam-se no talão como extra, num só valor."""
NORMAS = """# Normas do balcão
## Entregas ao domicílio
A entrega marca-se a contar da data de entrada do talão, em dias de calendário: 3 dias para roupa de vestir, 6 para edredões e cortinados e 15 para tapetes.
## Reclamações
O cliente tem 2 dias para reclamar e deve trazer a peça com a etiqueta.
## Roupa esquecida
Guardamos a roupa durante 90 dias. Antes de a doar, telefonamos duas vezes."""
CLIENTES = {
    71: "Graça Figueiredo",
    72: "Rui Antunes",
    73: "Marta Antunes",
    74: "Restaurante O Farol",
    75: "Residencial Miramar",
    76: "Abílio Serra",
    77: "Inês Valadão",
}
TALOES = """\
880|74|toalhas de mesa|30|2026-09-28|entregue|0
881|71|casacos|3|2026-10-01|pronto|27.6
882|75|lençóis|49|2026-10-02|pronto|58.8
883|72|camisas|8|2026-10-02|pronto|17.2
884|76|edredões|2|2026-09-30|pronto|31
885|74|guardanapos|65|2026-10-07|recebido|26
886|73|vestidos|1|2026-10-08|em_curso|14.5
887|75|toalhas de banho|36|2026-10-08|em_curso|32.4
888|77|tapetes|1|2026-10-07|em_curso|44
889|74|aventais|12|2026-10-09|recebido|18
890|75|fronhas|28|2026-10-06|pronto|19.6
891|72|blusões|3|2026-10-12|recebido|36
892|71|cortinados|4|2026-10-12|em_curso|52"""
ESTADOS = ("recebido", "em_curso", "pronto", "entregue", "anulado")


def taloes():
    columns = {"talao": int, "cli": int, "artigo": str, "pecas": int, "entrada": str, "estado": str, "por_pagar": float}
    rows = [zip(columns, line.split("|"), strict=True) for line in TALOES.splitlines()]
    return [{key: columns[key](value) for key, value in row} for row in rows]


def system():
    """The laundry's functions, and the list in which they record what they change."""
    registos, changes = {row["talao"]: row for row in taloes()}, []

    def chave(known, key, what):
        for candidate in known:
            if str(candidate) == str(key).strip().lower():
                return candidate
        raise ValueError(f"{what} inválido: {key!r}")

    def ler(talao):
        return registos[chave(registos, talao, "N.º de talão")]

    def euros(valor):
        if (number := round(float(str(valor).replace(",", ".")), 2)) <= 0:
            raise ValueError("O valor tem de ser positivo")
        return number

    def feito(row, *change):
        changes.append(list(change))
        return {"ok": True, "dados": dict(row)}

    def pesq_cli(nome: str = "") -> dict:
        """pesquisa clientes por parte do nome (vazio dá todos)"""
        parts = [part for part in (nome or "").lower().replace(".", " ").split() if part not in ("sr", "sra", "dona")]
        found = [{"cli": n, "nome": name} for n, name in CLIENTES.items() if all(p in name.lower() for p in parts)]
        return {"ok": True, "dados": found}

    def getTaloes(cli: int | None = None, estado: str | None = None, cursor: int = 0) -> dict:
        """Lista talões, 7 de cada vez. Se meta.seguinte não for nulo, passar esse valor em cursor.

        Args:
            cli: n.º de cliente
            estado: recebido, em_curso, pronto, entregue ou anulado
            cursor: onde continuar
        """
        cli, estado = cli and chave(CLIENTES, cli, "N.º de cliente"), estado and chave(ESTADOS, estado, "Estado")
        rows = [dict(row) for row in registos.values() if not cli or row["cli"] == cli]
        rows, start = [row for row in rows if not estado or row["estado"] == estado], max(int(cursor or 0), 0)
        meta = {"total": len(rows), "seguinte": start + 7 if start + 7 < len(rows) else None}
        return {"ok": True, "dados": rows[start : start + 7], "meta": meta}

    def ver1(talao: int) -> dict:
        """um talão só. por_pagar em euros"""
        return {"ok": True, "dados": dict(ler(talao))}

    def upd_talao(talao: int, estado: str) -> dict:
        """Muda o estado (recebido | em_curso | pronto | entregue | anulado). entregue = o cliente já tem a roupa."""
        row = ler(talao)
        row["estado"] = chave(ESTADOS, estado, "Estado")
        return feito(row, "upd_talao", row["talao"], row["estado"])

    def novo_talao(cli: int, artigo: str, pecas: int) -> dict:
        """Dá entrada de roupa com a data de hoje. O preço põe-se depois, na triagem."""
        cli, pecas, n = (
            chave(CLIENTES, cli, "N.º de cliente"),
            chave(range(1, 500), pecas, "N.º de peças"),
            max(registos) + 1,
        )
        registos[n] = {"talao": n, "cli": cli, "artigo": artigo, "pecas": pecas}
        registos[n].update(entrada="2026-10-13", estado="recebido", por_pagar=0.0)
        return feito(registos[n], "novo_talao", cli, pecas)

    def regPagamento(talao: int, valor: float) -> dict:
        """Regista dinheiro recebido (euros), total ou parcial. Não mexe no estado."""
        row, valor = ler(talao), euros(valor)
        if valor > row["por_pagar"]:
            raise ValueError(f"Só faltam pagar {row['por_pagar']:.2f}")
        row["por_pagar"] = round(row["por_pagar"] - valor, 2)
        return feito(row, "regPagamento", row["talao"], valor)

    def lancar_extra(talao: int, valor: float, obs: str = "") -> dict:
        """soma um suplemento ao talão, em euros"""
        row, valor = ler(talao), euros(valor)
        row["por_pagar"] = round(row["por_pagar"] + valor, 2)
        return feito(row, "lancar_extra", row["talao"], valor)

    def marca_entrega(talao: int, dia: str) -> dict:
        """Põe o talão na volta da carrinha (entrega ao domicílio). dia: AAAA-MM-DD"""
        row = ler(talao)
        row["entrega"] = date.fromisoformat(str(dia)).isoformat()
        return feito(row, "marca_entrega", row["talao"], row["entrega"])

    return [pesq_cli, getTaloes, ver1, upd_talao, novo_talao, regPagamento, lancar_extra, marca_entrega], changes


def build(folder):
    """Writes the files, and returns the tasks."""
    Path(folder, "suplementos 2026 (balcao).pdf").write_bytes(pdf(PRECOS))
    Path(folder, "Normas_balcao_rev2.docx").write_bytes(word(NORMAS))
    tasks = []

    def add(text, *changes, kind="act", **answer):
        hoje = "Hoje é terça-feira, 13 de outubro de 2026."
        tasks.append({"kind": kind, "say": [text], "changes": list(changes), "instructions": hoje, **answer})

    add("o vestido da marta antunes ja ta pronto", ["upd_talao", 886, "pronto"])
    add("Rui Antunes deixou agora 2 pares de calças, abre talão sff", ["novo_talao", 72, 2])
    text = (
        "a D. Graça Figueiredo passou cá, vai ser avó outra vez! não levou nada mas deixou os casacos pagos, regista aí"
    )
    add(text, ["regPagamento", 881, 27.6])
    text = "o Farol ligou, anula os talões deles q ainda estão em recebido"
    add(text, ["upd_talao", 885, "anulado"], ["upd_talao", 889, "anulado"])
    text = "marca entrega pra esta quinta de tudo o q está pronto da Miramar"
    add(text, ["marca_entrega", 882, "2026-10-15"], ["marca_entrega", 890, "2026-10-15"])
    add("a Inês Valadão pagou 25% do tapete, regista", ["regPagamento", 888, 44 * 0.25])
    text = "sobra um lugar na carrinha amanhã. dos talões prontos marca entrega do que deu entrada há mais tempo"
    add(text, ["marca_entrega", 884, "2026-10-14"])
    add("se o Abílio Serra dever mais de 40€ lança 5€ de extra no talão dele, senão diz-me só qto deve", answer=31)
    add(
        "qto temos por receber ao todo, somando os talões todos?",
        answer=round(sum(t["por_pagar"] for t in taloes()), 2),
    )
    em_curso = sum(t["pecas"] for t in taloes() if t["estado"] == "em_curso")
    add("quantas peças temos em curso neste momento? peças, nao talões", answer=em_curso)
    add("anula o talão do sobretudo do Abílio Serra, ele desistiu")

    add("a Marta Antunes pediu urgência no vestido, lança o suplemento", ["lancar_extra", 886, 6.5], kind="mixed")
    text = "rui antunes quer os blusões todos impermeabilizados, mete o extra no talão"
    add(text, ["lancar_extra", 891, round(3 * 8.4, 2)], kind="mixed")
    text = "a Inês Valadão quer o tapete entregue em casa, marca para o dia que as normas mandam"
    add(text, ["marca_entrega", 888, str(date(2026, 10, 7) + timedelta(15))], kind="mixed")
    return tasks
