"""Runs each file in examples/ as a user would, against stand-ins for the model and the services."""

import json
import re
import runpy
from pathlib import Path

import pytest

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
        runpy.run_path(str(EXAMPLES / f"{name}.py"))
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


def test_report(example, web):
    web.hits("海冰", ("海冰", "https://ice.test/", "海冰每十年减少12%。"))
    plan = json.dumps({"steps": [{"id": "1", "task": "海冰", "tool": "web_search", "args": {"query": "海冰"}}]})
    assert example("report", plan, seen("(海冰每.*%)", "{} [1]")) == "1. 海冰\n1: done\n海冰每十年减少12% [1]\n"
