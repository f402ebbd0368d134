import pytest
from ddgs.engines import ENGINES
from ddgs.exceptions import DDGSException, TimeoutException
from werkzeug import Response

from planact.testing import call
from tests.services import reply

URL = "https://a.example/page"


@pytest.mark.parametrize("backend", ["searxng", "serpapi", "bocha", "ddgs"])
def test_hits_become_sources(run, web, ddgs, backend):
    web.hits("人口", ("中国人口", URL, "约 <b>14.1</b> 亿"), ("人口", "javascript:void(0)", "x"))
    ddgs.result = [{"title": "中国人口", "href": URL, "body": "约 14.1 亿"}]
    result = run(call("web_search", query="中国人口"), search_backend=backend)
    assert [(s.n, s.title, s.url, s.quote) for s in result.sources] == [(1, "中国人口", URL, "约 14.1 亿")]


def test_region_follows_the_language_of_the_query(use, web, ddgs):
    for query in ("玫瑰价格", "price of roses"):
        for backend in ("ddgs", "searxng", "serpapi"):
            use("web_search", query, search_backend=backend)
    assert [made["region"] for made in ddgs.calls if made["engine"] == "brave"] == ["cn-zh", "us-en"]
    assert [r.args.get("language") or r.args["gl"] for r in web.requests] == ["zh-CN", "cn", "en", "us"]


def test_auto_takes_a_configured_backend_and_else_ddgs(use, web, ddgs):
    use("web_search", "roses", search_backend="auto", searxng_url="", serpapi_api_key="")
    use("web_search", "roses", search_backend="auto", searxng_url="", serpapi_api_key="", bocha_api_key="")
    assert ([request.path for request in web.requests], len(ddgs.calls)) == (["/v1/web-search"], len(ENGINES["text"]))


@pytest.mark.parametrize(
    ("result", "outcome", "words", "unreachable"),
    [
        ([], "empty", "Nothing was found", False),
        (TimeoutException("timed out"), "error", "BOCHA_API_KEY", True),
        (DDGSException("ConnectError: via http://me:hunter2@proxy"), "error", "mainland China", True),
        (KeyError("title"), "error", "malformed", False),
    ],
)
def test_ddgs_failures_are_told_apart(use, ddgs, result, outcome, words, unreachable):
    ddgs.result = result
    seen = use("web_search", "roses", search_backend="ddgs")
    assert (seen.outcome, bool(seen.unreachable), seen.searched) == (outcome, unreachable, outcome == "empty")
    assert words in seen.text and "hunter2" not in seen.text


def test_ddgs_has_an_overall_deadline(use, web, ddgs):
    ddgs.result = web.closing.wait
    assert use("web_search", "roses", search_backend="ddgs", tool_timeout=0.05).unreachable


def roses(count, site="a"):
    return [{"title": "Roses", "href": f"https://{site}.example/{n}", "body": "Red."} for n in range(count)]


def test_ddgs_keeps_the_hits_that_arrived_before_the_deadline(use, web, ddgs):
    ddgs.result, ddgs.engines["mojeek"] = lambda: web.closing.wait() and None, roses(7)
    seen = use("web_search", "roses", search_backend="ddgs", tool_timeout=3)
    assert (seen.outcome, len(seen.sources), seen.unreachable) == ("ok", 5, "")


def test_ddgs_does_not_wait_for_slow_engines_once_it_has_enough(use, web, ddgs, monkeypatch):
    monkeypatch.setattr("planact.tools.builtin.web.engines.answer_seconds", lambda context: float("inf"))
    ended = []
    ddgs.result, ddgs.engines["mojeek"] = lambda: ended.append(web.closing.wait(30)), roses(10)
    assert (use("web_search", "roses", search_backend="ddgs").outcome, ended) == ("ok", [])


def test_ddgs_puts_each_engines_best_hit_first(use, ddgs):
    ddgs.engines = {"brave": roses(3, "b"), "mojeek": roses(3, "m"), "wikipedia": roses(1, "w")}
    urls = [source.url for source in use("web_search", "roses", search_backend="ddgs").sources]
    assert (urls[0], [url[-1] for url in urls]) == ("https://w.example/0", list("00011"))


@pytest.mark.parametrize(
    ("one", "others", "outcome", "words"),
    [
        (DDGSException("ConnectError: refused"), [], "empty", "Nothing was found"),
        (KeyError("title"), [], "empty", "Nothing was found"),
        ([], TimeoutException("timed out"), "error", "engines are silent"),
    ],
)
def test_ddgs_stays_on_for_the_run_while_any_engine_replies(use, ddgs, one, others, outcome, words):
    ddgs.engines["brave"], ddgs.result = one, others
    seen = use("web_search", "roses", search_backend="ddgs")
    assert (seen.outcome, seen.unreachable) == (outcome, "") and words in seen.text


@pytest.mark.parametrize("variable", ["ALL_PROXY", "DDGS_PROXY"])
def test_ddgs_takes_a_socks_proxy_and_names_a_bad_one(use, ddgs, monkeypatch, dead_url, variable):
    ddgs.result = roses(1)
    monkeypatch.setenv(variable, dead_url.replace("http", "socks"))
    assert use("web_search", "roses", search_backend="ddgs").outcome == "ok"
    monkeypatch.setenv(variable, dead_url.replace("http://", "ftp://me:hunter2@"))
    text = use("web_search", "roses", search_backend="ddgs").text
    assert variable in text and "hunter2" not in text


def test_hit_in_other_words_than_the_query_is_kept(use, web):
    web.hits("", ("Flowers", URL, "How much you pay for a bouquet"))
    assert use("web_search", "price of roses").sources[0].title == "Flowers"


def test_direct_answer_joins_the_hit_that_it_came_from(use, web):
    box = {"type": "organic_result", "title": "China", "link": URL, "answer": "1.41 billion"}
    hits = [{"title": "China", "link": URL, "snippet": "Its population fell."}]
    web.override = reply({"answer_box": [box], "organic_results": hits})
    (source,) = use("web_search", "population", search_backend="serpapi").sources
    assert source.quote == "1.41 billion Its population fell."


def test_many_long_hits_are_cut_to_what_bears_on_the_query(use, web):
    text = "Nothing to see. " * 200 + "Roses cost 5."
    web.hits("", *((f"Shop {n}", f"{URL}{n}", text) for n in range(9)))
    sources = use("web_search", "roses").sources
    assert len(sources) == 5
    assert all("Roses cost 5" in source.quote and len(source.quote) < 1000 for source in sources)


def test_searxng_outage_is_not_nothing_found(use, web):
    web.override = reply({"results": [], "unresponsive_engines": [["google", "timeout"]]})
    seen = use("web_search", "roses")
    assert seen.outcome == "error" and "google: timeout" in seen.text


def test_searxng_without_json_names_the_remedy(use, web):
    web.override = reply({}, 403)
    assert "search.formats" in use("web_search", "roses").text


def test_searxng_limiter_is_named(use, web):
    web.override = lambda request: None if request.accept_languages else Response("Too Many Requests", 429)
    text = use("web_search", "roses").text
    assert "server.limiter: false" in text and "later" not in text


def test_query_gives_searxng_no_commands(use, web):
    use("web_search", "!!g roses :fr <3 a:b")
    assert web.requests[0].args["q"] == "g roses fr 3 a:b"
