import gzip
from ipaddress import ip_address

import httpx
import pytest
from werkzeug import Response

from planact.errors import ToolError
from planact.testing import call
from planact.tools.builtin.web.guard import is_public, route_to
from tests.services import Services

TEXT = "A dozen roses cost 25 yuan at the market on Saturdays, and a little more on other days."


def plain(text=TEXT, **headers):
    return Response(text, headers=headers, content_type="text/plain")


def redirect(to, **headers):
    return Response("", 302, {"Location": to, **headers})


def test_page_gives_its_main_text_as_a_source(run, web):
    url = web.page("/roses", TEXT, title="Roses")
    (source,) = run(call("web_scraper", url=url)).sources
    assert (source.title, source.url, source.quote) == ("Roses", url, TEXT)


def test_compressed_page_is_read_in_its_declared_charset(use, web):
    body = gzip.compress("玫瑰每束五十元。".encode("gbk"))
    url = web.page("/a", Response(body, 200, {"Content-Encoding": "gzip"}, content_type="text/plain; charset=GB2312"))
    assert use("web_scraper", url).sources[0].quote == "玫瑰每束五十元。"


def test_long_page_is_cut_to_what_bears_on_the_task(use, web):
    url = web.page("/a", plain("Tulips grow in spring.\n" * 2000 + TEXT))
    seen = use("web_scraper", url, task="What do roses cost?")
    assert "25 yuan" in seen.sources[0].quote and seen.page and seen.text


def test_redirects_are_followed_with_their_cookies(use, web):
    web.page("/b", Response('<meta http-equiv="refresh" content="0; URL=\'/c\'">', content_type="text/html"))
    final = web.page("/c", plain())
    assert use("web_scraper", web.page("/a", redirect("b", **{"Set-Cookie": "seen=1"}))).sources[0].url == final
    assert web.requests[-1].cookies["seen"] == "1"


def test_redirect_loop_ends(use, web):
    assert "redirects more than" in use("web_scraper", web.page("/a", redirect("/a"))).text


def test_url_is_read_as_models_write_it(use, web):
    url = web.page("/a", plain())
    for form in (f" <{url}> ", f"[Roses]({url})", f"{url}#top", url.replace("http", "HTTP")):
        assert use("web_scraper", form).sources[0].url == url


def test_refusing_site_is_an_error(use, web):
    assert "HTTP 403" in use("web_scraper", web.page("/a", Response("", 403))).text


def test_only_http_and_https_are_opened(use, web, tmp_path):
    (tmp_path / "note.txt").write_text(TEXT)
    for url in ((tmp_path / "note.txt").as_uri(), f"ftp://127.0.0.1:{web.port}/", "data:text/plain,hi"):
        assert "only http and https" in use("web_scraper", url).text
        assert "only http and https" in use("web_scraper", web.page("/a", redirect(url))).text


def test_nonsense_url_is_a_clear_error(use):
    for url in ("", "http://", "http://[", "http://a.example:99999", "two words", "http://a..example", "http://xn--"):
        assert use("web_scraper", url).outcome == "error"


def test_own_machine_is_refused_in_every_spelling(use, web, dns):
    dns.names["inside.example"] = ["127.0.0.1"]
    hosts = (
        "127.0.0.1 127.1 2130706433 0x7f000001 0x7f.0.0.1 017700000001 127.0.0.1. [::ffff:127.0.0.1] [::ffff:7f00:1]"
    )
    for host in [*hosts.split(), "localhost", "LOCALHOST.", "a.localhost", "inside.example", "a.example@127.0.0.1"]:
        text = use("web_scraper", f"http://{host}:{web.port}/", scraper_allow="").text
        assert "scraper_allow" in text and "--scraper-allow" in text, host
    for host in ("0177.0.0.1", "%31%32%37.0.0.1", "127。0。0。1", "１２７.0.0.1"):
        assert use("web_scraper", f"http://{host}:{web.port}/", scraper_allow="").outcome == "error"
    assert not web.requests


def test_special_addresses_are_not_public():
    special = """
        0.0.0.0 10.1.2.3 100.64.0.1 169.254.1.1 172.16.0.1 192.168.1.1 192.0.0.99 198.18.0.1 224.0.0.1 255.255.255.255
        :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::10.1.2.3 ::ffff:10.1.2.3 ::ffff:0:10.1.2.3 64:ff9b::10.1.2.3
        64:ff9b:1::1 2002:a01:203:: 2001::1
    """
    assert [address for address in special.split() if is_public(ip_address(address))] == []
    assert all(is_public(ip_address(address)) for address in ("11.1.2.3", "2600::1", "64:ff9b::11.1.2.3"))


def test_every_redirect_is_checked(use, web, dns):
    dns.names |= {"site.example": ["127.0.0.1"], "inside.example": ["127.0.0.1"]}
    web.page("/a", redirect("/b"))
    web.page("/b", redirect(f"http://inside.example:{web.port}/secret"))
    seen = use("web_scraper", f"http://site.example:{web.port}/a", scraper_allow="site.example")
    assert "Refused: inside.example (127.0.0.1)" in seen.text
    assert [request.path for request in web.requests] == ["/a", "/b"]


def test_name_is_looked_up_once_and_that_address_is_connected_to(use, web, dns):
    dns.names["site.example"] = ["127.0.0.1"]
    web.page("/a", plain())
    assert use("web_scraper", f"http://site.example:{web.port}/a").sources[0].url.startswith("http://site.example")
    assert dns.asked == ["site.example"]
    assert web.requests[0].host == f"site.example:{web.port}"


@pytest.mark.parametrize(
    ("allow", "opens"),
    [
        *((allow, True) for allow in ("127.0.0.0/8", "127.0.0.1", "Site.Example", "*.example", "site.example:{port}")),
        *((allow, False) for allow in ("10.0.0.0/8", "example", "site.example:1", "127.0.0.1/99")),
    ],
)
def test_user_can_allow_a_host_an_address_or_a_range(use, web, dns, allow, opens):
    dns.names["site.example"] = ["127.0.0.1"]
    web.page("/a", plain())
    seen = use("web_scraper", f"http://site.example:{web.port}/a", scraper_allow=allow.format(port=web.port))
    assert (seen.outcome == "ok", bool(web.requests)) == (opens, opens)


def test_route_holds_only_addresses_that_passed(dns):
    url = httpx.URL("http://site.example/")
    dns.names["site.example"] = ["11.1.2.3"]
    assert route_to(url, []).addresses == ["11.1.2.3"]
    dns.names["site.example"] = ["11.1.2.3", "198.18.0.7", "fc00::7"]
    with pytest.raises(ToolError, match=r"--scraper-allow 198\.18\.0\.0/15"):
        route_to(url, [])
    assert route_to(url, ["198.18.0.0/15"]).addresses == ["198.18.0.7"]


def test_guard_holds_behind_a_proxy(use, web, dns, monkeypatch):
    dns.names["inside.example"] = ["127.0.0.1"]
    with Services() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        proxy.page("/a", plain())
        for host in ("inside.example", "127.1", "intranet", "printer.local"):
            assert "scraper_allow" in use("web_scraper", f"http://{host}:{web.port}/a", scraper_allow="").text
        assert use("web_scraper", "http://far.example/a").outcome == "ok"
        assert use("web_scraper", web.page("/a", plain())).outcome == "ok"
        assert [request.host for request in proxy.requests] == ["far.example"]


def test_unknown_host_is_unreachable(use):
    assert use("web_scraper", "nowhere.example/a").unreachable == "nowhere.example"
