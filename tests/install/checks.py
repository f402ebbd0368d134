"""The wheel in empty environments, outside the checkout, used through its command line against fake models.

These download packages, so the file is not named for pytest to find. `scripts/check-install` runs it.
"""

import json
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import openpyxl
import pytest
from PIL import Image, ImageDraw, ImageFont
from werkzeug import Response

from deploy.stack import Daemon
from tests.install.environments import EXTRAS, ROOT, Environment, floors, names, pinned, run
from tests.install.socks import socks_proxy
from tests.server.team import databases, free_ports

TASK, PRODUCT = "What is 1234 * 5678?", "7006652"
# Only a proxy can reach a host of this name.
BEHIND_PROXY = "http://model.invalid"
PDF = """%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R>> endobj
4 0 obj <</Length 45>> stream
BT /F 12 Tf 50 700 Td (Pay by Friday.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def stack():
    with databases() as started:
        yield started


@pytest.fixture(autouse=True)
def without_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(autouse=True)
def with_bytecode(monkeypatch):
    """uv compiles nothing, so without a cache each command would compile every library again."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def empty(tmp_path_factory):
    """Always at one path, so that a cache of bytecode outside it serves the next environment too."""
    folder = tmp_path_factory.getbasetemp() / "environment"
    yield lambda python=sys.executable: Environment(folder, python)
    shutil.rmtree(folder)


@pytest.fixture
def install(wheel, empty):
    def with_pins(extra=None, python=sys.executable):
        environment = empty(python)
        environment.install("--constraint", ROOT / "constraints.txt", f"{wheel}[{extra}]" if extra else wheel)
        unpinned = environment.versions().keys() - pinned() - {"planact"}
        assert not unpinned, "constraints.txt lacks these. Run scripts/pin."
        return environment

    return with_pins


def call(name, **args):
    return {"tool_calls": [{"function": {"name": name, "arguments": args}}]}


def completion(message):
    """An OpenAI reply that is not streamed."""
    choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": "stop"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    body = {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice], "usage": usage}
    return Response(json.dumps(body), content_type="application/json")


def repeat_observation(request):
    return request["messages"][-1]["content"]


def multiply():
    return [call("calculator", expression="1234 * 5678"), repeat_observation]


def check_stored_run(environment, ollama, *flags):
    ollama.replies = multiply()
    assert PRODUCT in environment.planact("run", "--thread", "first", *flags, TASK).stdout
    environment.planact("runs", "show", "first", "--html", "run.html", *flags)
    assert PRODUCT in Path("run.html").read_text()


def check_base(environment, ollama):
    optional = set().union(*(names(EXTRAS[extra]) for extra in EXTRAS.keys() - {"dev", "peers"})) - {"planact"}
    environment.python(Path(__file__).with_name("import_all.py"), *optional)
    check_stored_run(environment, ollama)
    check_tools(environment, ollama)
    check_reports(environment, ollama)
    check_endpoint(environment, ollama)


def check_reports(environment, ollama):
    Path("orders.csv").write_text("地区,金额\n华北,10\n华南,25\n华东,40\n", encoding="utf-8")
    for name, chart in [("report.html", b"data:image/png"), ("report.docx", b"word/media/image1.png")]:
        ollama.replies = [call("sql", query="SELECT 地区, sum(金额) FROM orders GROUP BY 1"), "华东是 40 [1]。"]
        environment.planact("run", "--graph", "react", "--tools", "sql", "--output", name, "哪个地区最多？")
        assert chart in Path(name).read_bytes()


def check_endpoint(environment, ollama):
    ollama.replies = multiply()
    request = {"model": "react", "messages": [{"role": "user", "content": TASK}]}
    with serving(environment.programs / "planact", "serve") as client:
        assert PRODUCT in client.post("/v1/chat/completions", json=request).json()["choices"][0]["message"]["content"]


def check_tools(environment, ollama):
    """Calls that use the libraries behind the offline tools, with the model behind a SOCKS proxy."""
    Path("notes").mkdir()
    Path("notes/office.txt").write_text("The offices are rented until March.")
    Path("page.html").write_text("<html><body><article><p>A rose costs 25 yuan.</p></article></body></html>")
    Path("old.txt").write_text("北京是中国的首都，也是一座历史悠久的城市。", encoding="gbk")
    Path("bill.pdf").write_text(PDF)
    book = openpyxl.Workbook()
    for row in [("item", "amount"), ("lamp", 1200), ("desk", 34)]:
        book.active.append(row)
    book.save("sales.xlsx")
    expected = [
        (call("calculator", expression="三百二十 + 1"), "321"),
        (call("read_file", path="page.html"), "25 yuan"),
        (call("read_file", path="old.txt"), "历史悠久"),
        (call("read_file", path="bill.pdf"), "Pay by Friday"),
        (call("query_table", path="sales.xlsx", calculate="sum(amount)"), "1234"),
        (call("search_documents", query="renting an office"), "until March"),
    ]
    ollama.replies = [*(reply for reply, _ in expected), "Done."]
    tools = "calculator,read_file,query_table,search_documents"
    flags = ["--graph", "react", "--tools", tools, "--docs", "notes", "--base-url", BEHIND_PROXY]

    with socks_proxy(ollama.url) as proxy:
        environment.planact("run", *flags, "Go through the files.", env=os.environ | {"ALL_PROXY": proxy})

    for request, (_, text) in zip(ollama.requests[-len(expected) :], expected, strict=True):
        assert text in repeat_observation(request)


@contextmanager
def serving(*command):
    """Yields a client of the API that the command serves."""
    (port,) = free_ports(1)
    server = Daemon(Path.cwd(), "server")
    server.start([*command, "--port", port])
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client:
            server.wait_until(lambda: client.get("/info"))
            yield client
    finally:
        server.stop()


def check_served_run(client, ollama):
    ollama.replies = multiply()
    thread = client.post("/threads", json={}).json()["thread_id"]
    request = {"assistant_id": "react", "input": {"messages": [{"role": "user", "content": TASK}]}}
    state = client.post(f"/threads/{thread}/runs/wait", json=request).json()
    assert PRODUCT in state["messages"][-1]["content"]


def test_every_extra_has_a_check():
    # `dev` is what these checks and the test suite run in.
    assert [extra for extra in EXTRAS if f"test_{extra}_extra" not in globals()] == ["dev"]


def test_base_install(install, ollama):
    check_base(install(), ollama)


def test_lowest_versions(wheel, empty, ollama):
    environment = empty()
    # uv lowers only what is asked for by name, hence the -r. Old releases may have no wheel for a newer Python.
    environment.install("--resolution", "lowest-direct", "--only-binary", ":all:", "-r", ROOT / "pyproject.toml", wheel)
    if sys.version_info[:2] == (3, 11):
        versions = environment.versions()
        higher = [f"{name}>={versions[name]}" for name, floor in floors().items() if versions[name] != floor]
        assert not higher, f"No install can have the floors in pyproject.toml. Raise them to: {', '.join(higher)}"
    check_base(environment, ollama)


def test_openai_extra(install, openai):
    environment = install("openai")
    function = {"name": "calculator", "arguments": json.dumps({"expression": "1234 * 5678"})}
    openai.replies = [{"tool_calls": [{"index": 0, "id": "1", "function": function}]}, repeat_observation]
    flags = ["--model", "openai:m", "--base-url", f"{BEHIND_PROXY}/v1"]

    with socks_proxy(openai.url) as proxy:
        assert PRODUCT in environment.planact("run", *flags, TASK, env=os.environ | {"ALL_PROXY": proxy}).stdout


def test_mcp_extra(install, ollama):
    environment = install("mcp")
    server = {"command": sys.executable, "args": [str(ROOT / "tests/tools/mcp_server.py")], "env": {"KEY": "7f3a"}}
    ollama.replies = [call("key"), repeat_observation]
    flags = ["--mcp", json.dumps({"test": server}), "--tools", "key"]

    assert "7f3a" in environment.planact("run", *flags, "What is the key?").stdout


def test_ocr_extra(install, ollama):
    environment = install("ocr")
    scan = Image.new("L", (600, 120), 255)
    ImageDraw.Draw(scan).text((40, 40), "Pay 4250 by Friday.", font=ImageFont.load_default(26))
    scan.save("bill.png")
    ollama.replies = [call("read_file", path="bill.png"), "Done."]

    environment.planact("run", "--graph", "react", "--tools", "read_file", "Read the bill.")

    assert "Pay 4250 by Friday." in repeat_observation(ollama.requests[-1])


@pytest.mark.xdist_group("databases")
def test_postgres_extra(install, ollama, stack):
    check_stored_run(install("postgres"), ollama, "--database-url", stack.database_url())
    assert not list(Path(os.environ["PLANACT_HOME"]).glob("*.sqlite"))


@pytest.mark.xdist_group("databases")
def test_server_extra(install, ollama, stack, monkeypatch):
    environment = install("server", os.environ.get("SERVER_PYTHON", sys.executable))
    monkeypatch.setenv("PLANACT_DATABASE_URL", stack.database_url())
    monkeypatch.setenv("PLANACT_REDIS_URL", stack.redis_url())

    with serving(environment.programs / "planact", "serve") as client:
        check_served_run(client, ollama)


def test_studio_extra(install, ollama):
    with serving(install("studio").programs / "planact", "studio", "--no-browser") as client:
        check_served_run(client, ollama)


def test_peers_extra(install, ollama, openai, monkeypatch):
    environment = install("peers")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "benchmarks"))
    ollama.replies = [PRODUCT, f"Final Answer: {PRODUCT}"]
    function = {"name": "final_answer", "arguments": json.dumps({"answer": PRODUCT})}
    final_answer = {"tool_calls": [{"id": "1", "type": "function", "function": function}]}
    openai.replies = [completion({"content": PRODUCT}), completion(final_answer)]
    urls = {
        "create_agent": ollama.url,
        "classic_react": ollama.url,
        "pydantic_ai": openai.url,
        "smolagents": openai.url,
    }
    script = f"""
from frameworks import FRAMEWORKS, Setup
for name, url in {urls}.items():
    print(FRAMEWORKS[name]({TASK!r}, [], Setup(url, {ollama.models[0]!r}, steps=2)))
"""
    assert environment.python("-c", script).stdout.split() == [PRODUCT] * len(urls)
