import html
import json
import os
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import lxml.html
import pytest

from planact import Agent, PlanactError, tool
from planact.runs.page.render import render_page
from planact.state import Observation, Source
from planact.testing import ScriptedModel, call
from tests.planning.test_plans import search, step, worker

MARKUP = (
    "</pre></details></title></svg>\"'><script>document.title='ran'</script>"
    "<img src=x onerror=\"document.title='ran'\">{{ 6*7 }} 北极熊"
)
ADDRESSES = [
    "javascript:document.title='ran'",
    " JaVaScript://http://a",
    "data:text/html,a",
    "http://127.0.0.1/\"a'<b>",
]


@pytest.fixture
def show(cli):
    def page():
        assert cli("runs", "show", "t", "--html", "run.html").status == 0
        return lxml.html.fromstring(Path("run.html").read_text("utf-8"))

    return page


def texts(element, path):
    return [" ".join(found.text_content().split()) for found in element.xpath(path)]


def run_with_markup_everywhere():
    @tool(changes=False)
    def fetch(query: str) -> Observation:
        sources = tuple(Source(title=MARKUP, url=url, location=MARKUP, quote=MARKUP) for url in ADDRESSES)
        return Observation(text=MARKUP, sources=sources)

    tasks = {MARKUP: MARKUP, "第二步": "调查气候变化对北极熊种群的影响，" * 9, "w": "W" * 200}
    plan = [step(name, task, tool="fetch", args={"query": task}) for name, task in tasks.items()]
    model = ScriptedModel([f"Found [1][2][3][4]. {MARKUP}", call("write_file", path="a", content=MARKUP)])
    agent = Agent(model, tools=[fetch, "write_file"])
    agent.run(MARKUP, plan=plan, thread="t")
    agent.run("Save it.", thread="t")


def test_page_gives_each_calls_input_output_and_tokens_for_every_turn(show):
    agent = Agent(ScriptedModel([call("nope"), call("calculator", expression="6*7"), "It is 42.", "Yes."]))
    usage = agent.run("What is 6*7?", thread="t").usage
    agent.run("Sure?", thread="t")
    first, second = show().xpath("//article")
    assert [texts(turn, "h1 | .//*[@class='answer']") for turn in (first, second)] == [
        ["What is 6*7?", "It is 42."],
        ["Sure?", "Yes."],
    ]
    assert texts(first, ".//*[@class='actor']") == ["code", "model", "model", "tool", "model"]
    _, unusable, corrected, tool, last = (texts(row, ".//pre") for row in first.xpath(".//details"))
    assert (unusable[0], corrected[0]) == ("What is 6*7?", unusable[-1])
    assert (tool, last) == (['{ "expression": "6*7" }', "42"], ["42", "It is 42."])
    assert texts(first, ".//dd")[1:] == ["3", "1", f"{usage.input_tokens:,}", f"{usage.output_tokens:,}"]
    tokens = texts(first, ".//details[@class='model']//*[@class='tokens']")
    assert sum(int(pair.split("/")[1]) for pair in tokens) == usage.output_tokens


@pytest.mark.parametrize("chain", ["bc", "bcdef"])
def test_diagram_puts_each_step_beyond_what_it_waits_for(show, chain):
    names = "a" + chain
    plan = [step(name, None, *names[:place]) for place, name in enumerate(names)]
    Agent(worker(), tools=[search]).run("Study it.", plan=plan[::-1], thread="t")
    page = show()
    corners = {box[2].text: sum(map(float, box.get("transform")[10:-1].split())) for box in page.xpath("//g")}
    assert (sorted(corners, key=corners.get), len(set(corners.values()))) == (list(names), len(names))
    assert len(page.xpath("//path")) == sum(len(entry["after"]) for entry in plan)


def test_mended_plan_shows_its_failure_its_replacement_and_its_sources(show):
    agent = Agent(worker([step("x", "另一种办法" * 8)]), tools=[search])
    result = agent.run("Study it.", plan=[step("a", "Find nothing"), step("b", "Use it", "a")], thread="t")
    page = show()
    assert texts(page, "//*[@class='status']") == ["✕ failed", "✓ done", "✓ done"]
    lines = texts(page, "//g[2]/text[not(@class)]")
    assert (len(lines) > 1, "".join(lines)) == (True, "另一种办法" * 8)
    assert "Replaced by x" in texts(page, "//p")
    assert "Find nothing" in texts(page, "//details[summary//b='replan']//pre")[1]
    assert page.xpath("//a/@href") == [source.url for source in result.sources] != []
    assert texts(page, "//ol//blockquote") == [source.quote for source in result.sources]


def test_stopped_run_shows_its_work_and_no_answer(show):
    model = ScriptedModel([call("calculator", expression="6*7"), ValueError("down")])
    with pytest.raises(PlanactError):
        Agent(model).run("Do it.", plan=[step("a"), step("b", None, "a")], thread="t")
    page = show()
    assert texts(page, "//*[@class='facts']/*[1] | //*[@class='status']") == ["○ unfinished", "◐ started", "○ pending"]
    assert ("42" in texts(page, "//pre"), texts(page, "//h2")[-1]) == (True, "No answer yet")


def test_waiting_call_is_previewed_and_days_of_waiting_do_not_squash_the_timeline(show, monkeypatch):
    agent = Agent(ScriptedModel([call("write_file", path="a.txt", content="new line"), "Saved."]))
    agent.run("Save it.", thread="t")
    assert "+new line" in texts(show(), "//*[@class='added']")
    approved = time.time()
    agent.resume("t", approve=True)

    def delay(snapshot):
        def later(log):
            return [w.model_copy(update={"started": w.started + 3 * 86400 * (w.started > approved)}) for w in log]

        state = snapshot.state.model_copy(update={n: later(getattr(snapshot.state, n)) for n in ("moves", "calls")})
        return render_page(replace(snapshot, state=state))

    monkeypatch.setattr("planact.runs.page.render.render_page", delay)
    page = show()
    assert "paused for 3.0 days" in texts(page, "//*[@class='pause']")
    assert texts(page, "//*[@class='row head']/*[@class='track']")[0].endswith(("ms", " s"))


def test_all_text_stays_text_and_only_web_addresses_are_links(show):
    run_with_markup_everywhere()
    page = show()
    assert not page.xpath("//script | //img | //link | //@src | //@onerror | //@style")
    assert page.xpath("//@href") == ADDRESSES[-1:]
    for place in ("h1", "blockquote", "a", "h3", "details[@class='tool']//pre", "*[@class='added']"):
        assert any(MARKUP in text for text in texts(page, f"//{place}")), place
    assert page.xpath("//meta[@http-equiv='Content-Security-Policy']/@content")[0].startswith("default-src 'none';")


def test_control_characters_and_lone_surrogates_are_spelled_out(show, monkeypatch):
    def spoil(snapshot):
        turn = snapshot.state.turn.model_copy(update={"task": "a\x00\x1b[2J\u202e\ud800b"})
        return render_page(replace(snapshot, state=snapshot.state.model_copy(update={"turns": [turn]})))

    Agent(ScriptedModel(["Done."])).run("Do it.", thread="t")
    monkeypatch.setattr("planact.runs.page.render.render_page", spoil)
    assert texts(show(), "//h1") == [r"a\x00\x1b[2J\u202e\ud800b"]


# The page has no script of its own, so a frame around it does the measuring.
FRAME = """<!doctype html><meta charset="utf-8"><body><script>
function measure(frame) {
  const page = frame.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
  const closed = !all(".tool pre")[1].checkVisibility();
  all("summary").forEach((summary) => summary.click());
  document.querySelector("output").textContent = JSON.stringify({
    ran: page.title === "ran",
    elements: all("script, img").length,
    links: all("a").map((link) => link.protocol),
    styled: frame.contentWindow.getComputedStyle(all(".row")[0]).display === "grid",
    opens: closed && all(".tool pre")[1].checkVisibility(),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    spilled: all("g text").filter((text) => {
      const box = text.getBBox();
      return box.x + box.width > text.parentNode.querySelector("rect").getBBox().width;
    }).length,
    output: all(".tool pre")[1].innerText,
  });
}
</script><output></output><iframe width="%d" height="800" onload="measure(this)" srcdoc="%s"></iframe>"""


@pytest.mark.real
@pytest.mark.parametrize(("width", "policy"), [(360, True), (1100, False)])
def test_browser_shows_markup_as_text_with_or_without_the_policy(show, tmp_path, monkeypatch, width, policy):
    browser = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert browser, "Install Chromium, and put it on PATH."
    monkeypatch.setenv("PLANACT_HOME", str(tmp_path / "home"))
    run_with_markup_everywhere()
    show()
    page = Path("run.html").read_text("utf-8")
    frame = tmp_path / "frame.html"
    frame.write_text(FRAME % (width, html.escape(page if policy else page.replace("Content-Security", "No"))), "utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    command = [browser, *(f"--{flag}" for flag in flags.split()), "--disable-sync", f"--user-data-dir={tmp_path}/own"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    dom = subprocess.run([*command, "--dump-dom", frame.as_uri()], capture_output=True, check=True, timeout=120).stdout
    seen = json.loads(lxml.html.fromstring(dom.decode()).findtext(".//output"))
    assert seen.pop("output").endswith(MARKUP)
    assert seen == {
        "ran": False,
        "elements": 0,
        "links": ["http:"],
        "styled": True,
        "opens": True,
        "overflows": False,
        "spilled": 0,
    }
