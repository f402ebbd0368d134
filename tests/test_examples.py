"""Runs each file in examples/ as a user would, against fakes for the model and the services."""

import asyncio
import json
import re
import runpy
import threading
from pathlib import Path

import httpx
import pytest

from planact.testing import ScriptedModel, call
from tests.services import Services

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def web(monkeypatch):
    with Services() as services:
        for name, value in services.settings.items():
            monkeypatch.setenv(f"PLANACT_{name.upper()}", value if isinstance(value, str) else ",".join(value))
        yield services


@pytest.fixture
def example(ollama, capsys):
    def run(name, *replies):
        ollama.replies = list(replies)
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        assert not ollama.replies
        return capsys.readouterr().out

    return run


def seen(pattern, reply):
    """A reply built from what the last observation really held."""
    return lambda body: reply.format(*re.search(pattern, body["messages"][-1]["content"], re.S).groups())


def test_population(example, web):
    web.hits("人口", ("中国人口", "https://stats.test/", "中国人口约为14.1亿。"))
    double = seen(r"([\d.]+亿)", "Action: calculator(2 * {})")
    out = example("population", "Action: web_search(中国人口)", double, seen(r"(\d+)", "{} [1]"))
    assert out == "2820000000 [1]\n[1] 中国人口 https://stats.test/\n"


def test_nobel(example, web):
    url = web.page("/nobel", "霍普菲尔德和辛顿获奖，以表彰他们在人工神经网络方面的奠基性发现。", title="物理学奖")
    web.hits("诺贝尔", ("2024年诺贝尔物理学奖", url, "得主揭晓。"))
    read = seen(r"\((http\S+)\)", 'Action: web_scraper("{}")')
    out = example("nobel", "Action: web_search(2024年诺贝尔物理学奖)", read, seen("(霍普.*发现)", "{} [1][5]"))
    assert f"奠基性发现 [1]\n[1] 2024年诺贝尔物理学奖 {url}" in out


def test_stock(example, web):
    web.quote("AAPL", 231.5, name="Apple Inc.")
    assert example("stock", "Action: get_stock_price(AAPL)", seen(r"([\d.]+ USD)", "{}")).startswith("231.5")


def test_weather(example, web):
    web.weather("北京", -3.5, 71, country="中国")
    out = example("weather", "Action: get_weather(北京)", seen(r"(-3\.5)", "现在 {} 度。"))
    assert out.startswith("现在 -3.5 度。\n[1] ")


def test_roses(example, web):
    web.hits("rose", ("Rose prices", "https://flowers.test/", "Roses cost $3.50 a stem."))
    markup = seen(r"(\$[\d.]+) a", "Action: calculator({} * (1 + 5%))")
    assert example("roses", "Action: web_search(price of roses)", markup, seen("(.+)", "${} [1]")).startswith(
        "$3.675 [1]"
    )


def test_research(example, web):
    web.hits(
        "agent",
        ("Agent 研究综述", "https://a.test/", "研究进展：记忆。"),
        ("Agent 进展", "https://b.test/", "多智能体研究。"),
    )
    out = example("research", "Action: web_search(Agent 最新研究进展)", "记忆 [1] 和多智能体 [2]，见 https://c.test/")
    assert re.findall(r"test/ ?\S*", out) == ["test/ (unverified，未经核实)", "test/", "test/"]


def test_birthday(example, web):
    web.article("张杰", "张杰是歌手，妻子是谢娜。")
    web.article("谢娜", "谢娜是主持人。")
    wife = seen("妻子是(..)", "Action: wikipedia({})")
    replies = (
        "Action: wikipedia(张杰)",
        wife,
        "Action: web_search(谢娜 父亲 生日)",
        seen("(无法确定)", "她父亲的生日{}。"),
    )
    assert example("birthday", *replies) == "她父亲的生日无法确定。\n"


def test_summarize(example):
    write = seen(r"(The launch.*?May)", 'Action: write_file(path="summary.txt", content="{}")')
    assert "summary.txt: The launch moves to 3 May" in example(
        "summarize", "Action: read_file(notes.txt)", write, "Done."
    )


def test_total(example):
    query = 'Action: query_table(path="sales.csv", where="region = North", calculate="sum(amount)")'
    assert "625002500" in example("total", query, seen("(.+)", "It says: {}"))


def test_report(example, web, ollama):
    ollama.choices = ["research"]
    web.hits("海冰", ("海冰", "https://ice.test/", "海冰每十年减少12%。"))
    plan = json.dumps({"steps": [{"id": "1", "task": "海冰", "tool": "web_search", "args": {"query": "海冰"}}]})
    assert example("report", plan, seen("(海冰每.*%)", "{} [1]")) == "1. 海冰\n1: done\n海冰每十年减少12% [1]\n"


ECHO = seen("(.+)", "Final Answer: {}")


def test_my_tools(example):
    assert example("my_tools", "Action: stock(lamp)", ECHO) == "12\n\nNothing was changed.\n"


def test_mcp_time(example):
    assert "+09:00" in example("mcp_time", 'Action: get_current_time(timezone="Asia/Tokyo")', ECHO)


def test_many_tools(example):
    def use_the_first(body):
        return f"Action: {body['tools'][0]['function']['name']}()"

    assert example("many_tools", use_the_first, ECHO) == "21.0 bar\n"


def test_remembering(example):
    replies = 'Action: remember("My cat is called Miso.")', "Done.", "Action: recall(cat)", ECHO
    assert "Miso" in example("remembering", *replies)


def test_specialists(example):
    out = example("specialists", 'Action: accountant("17 at 249")', "Action: calculator(17 * 249)", ECHO, ECHO)
    assert out == "manager calls accountant\naccountant calls calculator\n4233\n"


def test_typed_answer(example):
    out = example("typed_answer", "17 desks cost 4233 euros.", '{"item": "desk", "total": 4233}')
    assert out == "Bill(item='desk', total=4233.0)\n"


def test_subgraph():
    made = runpy.run_path(str(EXAMPLES / "subgraph.py"))
    model = ScriptedModel(lambda seen: f"Open: {seen[-1].text}" if seen[-1].type == "tool" else call("open_orders"))
    state = made["build"](model).invoke({"messages": [("user", "My orders?")]}, context=made["Customer"]("bo"))
    assert state["messages"][-1].text == 'Open: ["1 chair"]\nYour shop'


def test_web_app():
    users = ["ada", "bo", "cy"]
    together = threading.Barrier(len(users), timeout=30)

    def script(seen):
        if seen[-1].type == "tool":
            return seen[-1].text
        together.wait()
        return call("refund", order=7)

    app = runpy.run_path(str(EXAMPLES / "web_app.py"))["create_app"](ScriptedModel(script))

    async def visit(user):
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://app", headers={"x-user": user}) as client:
            stream = await client.post("/threads/t", json={"task": "Refund order 7."})
            events = [json.loads(line.removeprefix("data: ")) for line in stream.text.split("\n\n") if line]
            assert (events[0]["type"], events[-1]["result"]["pending"][0]["args"]) == ("started", {"order": 7})
            assert (await client.post("/threads/other/approval", json={"approve": True})).status_code == 409
            decided = await client.post("/threads/t/approval", json={"approve": user != "cy"})
            return decided.json()["answer"].split("\n")[0]

    async def visit_all():
        return await asyncio.gather(*map(visit, users))

    ada, bo, cy = asyncio.run(visit_all())
    assert (ada, bo, "declined" in cy) == ("Refunded order 7 to ada.", "Refunded order 7 to bo.", True)
