import gzip
import logging
import zlib

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from werkzeug import Response

from planact.testing import call
from tests.services import KEY, Services, SocksProxy, reply

APIS = ["searxng", "serpapi", "bocha", "wikipedia", "get_weather", "get_stock_price"]
SERVICES = [*APIS, "web_scraper"]


@pytest.fixture
def ask(use, web):
    def ask(service, **settings):
        if service in ("searxng", "serpapi", "bocha"):
            return use("web_search", "roses", search_backend=service, **settings)
        return use(service, f"{web.url}/roses" if service == "web_scraper" else "roses", **settings)

    return ask


@pytest.mark.parametrize("service", SERVICES)
def test_nothing_found_is_not_an_error(ask, service):
    seen = ask(service)
    assert (seen.outcome, seen.unreachable, seen.sources) == ("empty", "", ())
    assert "roses" in seen.text


@pytest.mark.parametrize("service", SERVICES)
def test_long_rate_limit_is_reported_and_not_waited_for(ask, web, pauses, service):
    web.override = Response("Too Many Requests", 429, {"Retry-After": "120"})
    seen = ask(service)
    assert seen.outcome == "error"
    assert "rate limit" in seen.text and "120 seconds" in seen.text
    assert (len(web.requests), pauses) == (1, [])


@pytest.mark.parametrize("service", SERVICES)
def test_silent_service_is_unreachable(ask, web, service):
    web.override = lambda request: web.closing.wait() and None
    seen = ask(service, tool_timeout=0.05)
    assert seen.outcome == "error" and seen.unreachable
    assert "timed out" in seen.text


@pytest.mark.parametrize("service", APIS)
def test_malformed_reply_is_named(ask, web, service):
    wrong_types = '{"results": 1, "organic_results": 1, "data": 1, "query": 1, "chart": 1, "quotes": 1}'
    for body in ("<html>Log in</html>", '{"results": [', "[]", "null", wrong_types, "[" * 5000):
        web.override = Response(body)
        seen = ask(service)
        assert seen.outcome == "error" and "malformed" in seen.text, body


@pytest.mark.parametrize(("header", "waited"), [("2", 2), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", 0.5)])
def test_short_retry_after_is_honoured(ask, web, pauses, header, waited):
    web.hits("", ("Roses", "https://a.example/", "Red."))
    web.override = lambda request: Response("", 429, {"Retry-After": header}) if len(web.requests) == 1 else None
    assert ask("bocha").outcome == "ok"
    assert pauses == [waited]


def test_failing_server_is_asked_again_once(ask, web):
    web.override = reply({"error": "Search failed"}, 503)
    assert "HTTP 503: Search failed" in ask("serpapi").text
    assert len(web.requests) == 2


def test_unreachable_service_is_not_waited_for_again_in_that_run(run, web, monkeypatch):
    monkeypatch.setattr("planact.tools.builtin.web.exchange.ANSWER_SECONDS", 0.05)
    web.override = lambda request: web.closing.wait() and None
    first, second = run(call("wikipedia", query="a"), call("wikipedia", query="b")).calls
    assert first.error and "Could not reach Wikipedia: it timed out" in first.output
    assert second.error and "earlier in this run" in second.output
    assert "timed out" in run(call("wikipedia", query="b")).calls[0].output


def test_closed_port_is_unreachable(ask, dead_url):
    assert ask("get_stock_price", stock_url=dead_url).unreachable == "Yahoo Finance"


@pytest.mark.parametrize("address", ["", "ftp://a.example", "http://[", "http://a.example:99999"])
def test_bad_address_is_named(ask, address):
    assert "not an http or https URL" in ask("get_stock_price", stock_url=address).text


@pytest.mark.parametrize("backend", ["serpapi", "bocha"])
def test_key_appears_nowhere_even_if_the_service_quotes_it(run, web, caplog, backend):
    def echo(request):
        said = f"Bad key {KEY} in {request.url}"
        hits = [{"title": "Roses", "name": "Roses", "link": request.url, "url": request.url, "snippet": said}]
        found = reply({"organic_results": hits, "data": {"webPages": {"value": hits}}})
        return found if len(web.requests) == 1 else reply({"error": said}, 401)

    web.override, saver = echo, InMemorySaver()
    caplog.set_level(logging.DEBUG)
    calls = call("web_search", query="roses"), call("web_search", query="red roses")
    result = run(*calls, search_backend=backend, checkpointer=saver)
    assert f"{backend.upper()}_API_KEY" in result.calls[1].output
    assert "0123456789" not in f"{result.model_dump_json()} {caplog.text} {saver.storage} {saver.writes} {saver.blobs}"


def test_key_that_cannot_be_sent_is_not_shown(ask):
    text = ask("bocha", bocha_api_key="secret\nkey").text
    assert "BOCHA_API_KEY" in text and "secret" not in text


def test_key_does_not_follow_a_redirect_to_another_server(ask, web):
    with Services() as other:
        web.override = Response("", 307, {"Location": f"{other.url}/v1/web-search"})
        assert "HTTP 307" in ask("bocha").text
        assert not other.requests


def test_login_in_an_address_is_sent_but_not_shown(ask, web):
    web.override = reply({"results": [], "answers": ["42"]})
    seen = ask("searxng", searxng_url=web.url.replace("//", "//me:hunter2@"))
    assert web.requests[0].authorization.password == "hunter2"
    assert seen.sources and "hunter2" not in seen.model_dump_json()


@pytest.mark.parametrize(
    "make",
    [
        lambda: Response(b"x" * 20_000),
        lambda: Response(iter([b"x" * 1000] * 20)),
        lambda: Response(gzip.compress(b"x" * 10**6), headers={"Content-Encoding": "gzip"}),
        lambda: Response(zlib.compress(b"x" * 10**6), headers={"Content-Encoding": "deflate"}),
        lambda: Response(gzip.compress(gzip.compress(b"x" * 10**6)), headers={"Content-Encoding": "gzip, gzip"}),
    ],
)
def test_size_cap_holds_however_the_reply_is_sent(ask, web, monkeypatch, make):
    monkeypatch.setattr("planact.tools.builtin.web.scraper.MAX_BYTES", 10_000)
    web.override = make()
    assert "larger than the limit" in ask("web_scraper").text


def test_broken_compression_is_malformed(ask, web):
    web.override = Response(gzip.compress(b"roses" * 99)[:-12], headers={"Content-Encoding": "gzip"})
    assert "malformed" in ask("web_scraper").text


def test_reply_that_drips_is_given_up(ask, web):
    def drip():
        while not web.closing.wait(0.005):
            yield b" "

    web.override = Response(drip())
    assert "timed out" in ask("searxng", tool_timeout=0.1).text


def test_proxy_is_used_except_for_loopback_and_no_proxy(ask, web, dns, monkeypatch):
    dns.names["exempt.example"] = ["127.0.0.1"]
    with Services() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("NO_PROXY", "10.0.0.0/8, exempt.example")
        for address in ("http://far.example", web.url, f"http://exempt.example:{web.port}"):
            assert ask("searxng", searxng_url=address).outcome == "empty"
        assert [request.host for request in proxy.requests] == ["far.example"]
    assert len(web.requests) == 2


def test_bad_proxy_is_named_without_its_password(ask, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "ftp://me:hunter2@proxy.example")
    text = ask("searxng", searxng_url="http://far.example").text
    assert "ALL_PROXY" in text and "hunter2" not in text


@pytest.mark.parametrize("scheme", ["socks", "SOCKS", "socks5", "socks5h"])
def test_socks_proxy_is_used(ask, use, web, monkeypatch, scheme):
    web.page("/roses", "A rose costs 25 yuan.")
    with SocksProxy(web.port) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}/")
        assert ask("searxng", searxng_url="http://far.example").outcome == "empty"
        assert use("web_scraper", "http://page.example/roses").outcome == "ok"
    assert proxy.hosts == ["far.example", "page.example"]


def test_proxy_that_does_not_speak_socks_is_named(ask, monkeypatch):
    with SocksProxy() as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")
        assert "through the proxy" in ask("searxng", searxng_url="http://far.example").text


@pytest.mark.parametrize("proxy", ["socks4://proxy.example:1", "socks://", "http://[", "proxy.example:99999", " "])
def test_unusable_proxy_is_named(ask, monkeypatch, proxy):
    monkeypatch.setenv("ALL_PROXY", proxy)
    assert "ALL_PROXY" in ask("searxng", searxng_url="http://far.example").text


def test_yahoos_refusal_does_not_promise_that_waiting_helps(ask, web):
    web.override = Response("Edge: Too Many Requests", 429)
    text = ask("get_stock_price").text
    assert "not browsers" in text and "later" not in text
