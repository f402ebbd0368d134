from werkzeug import Response

from planact.testing import call
from tests.services import reply


def test_redirect_leads_to_the_article(run, web):
    web.article("United States", "It is a country.\n\n\n== History ==\nLong.\n\n\n== Notes ==\n", redirects=["USA"])
    (source,) = run(call("wikipedia", query="USA")).sources
    assert (source.title, source.url) == ("United States", f"{web.url}/en/wiki/United_States")
    assert source.quote == "It is a country.\n\n== History ==\nLong."
    assert len(web.requests) == 1


def test_chinese_query_reads_the_chinese_edition_in_simplified_script(use, web):
    web.article("張杰", "张杰的妻子是谢娜。", redirects=["张杰"])
    assert use("wikipedia", "张杰").sources[0].url == f"{web.url}/zh/wiki/張杰"
    assert web.requests[0].args["variant"] == "zh-cn"


def test_language_of_the_task_is_tried_next(use, web):
    web.article("TFBOYS", "中国的一个男子演唱组合。")
    assert use("wikipedia", "TFBOYS", task="这个组合是谁").outcome == "ok"


def test_query_that_is_no_title_opens_the_best_match_and_names_the_others(use, web):
    web.article("Rose", "A red flower.")
    web.article("Poppy", "Another red flower.")
    seen = use("wikipedia", "red flower")
    assert seen.sources[0].title == "Rose" and "Poppy" in seen.text


def test_ambiguous_name_offers_its_meanings(use, web):
    web.article("Mercury", "Mercury may refer to:", disambiguation=True)
    web.article("Mercury (planet)", "The first planet.")
    text = use("wikipedia", "Mercury").text
    assert "several meanings" in text and "Mercury (planet)" in text


def test_text_that_cannot_be_a_title_is_searched_for(use, web):
    web.article("C Sharp", "C# is a language.")
    assert use("wikipedia", "C#").sources[0].title == "C Sharp"
    assert "srsearch" in web.requests[0].args


def test_link_to_an_article_opens_it(use, web):
    web.article("Rote Rose", "Eine Blume.", lang="de")
    assert use("wikipedia", "https://de.wikipedia.org/wiki/Rote_Rose").sources[0].quote == "Eine Blume."


def test_contact_is_sent(use, web):
    use("wikipedia", "Rose", contact="me@a.example")
    assert web.requests[0].user_agent.string.endswith(" (me@a.example)")


def test_error_with_status_200_is_an_error(use, web):
    web.override = reply({"error": {"code": "ratelimited", "info": "You've exceeded your rate limit."}})
    seen = use("wikipedia", "Rose")
    assert seen.outcome == "error" and "rate limit" in seen.text


def test_rate_limit_names_contact_unless_it_is_set(use, web):
    web.override = Response("Too Many Requests", 429, {"Retry-After": "27"})
    without, given = (use("wikipedia", "Rose", contact=contact).text for contact in (None, "me@a.example"))
    assert "`contact`" in without and "27 seconds" in without
    assert "contact" not in given


def test_article_is_fetched_once_until_it_is_stale(use, web, monkeypatch):
    monkeypatch.setattr("planact.tools.builtin.web.encyclopedia.CACHE_SECONDS", 10**12)
    web.article("Rose", "A red flower.")
    titles = [use("wikipedia", query).sources[0].title for query in ("red flower", "Rose", "red flower")]
    assert (titles, len(web.requests)) == (["Rose"] * 3, 3)
    monkeypatch.setattr("planact.tools.builtin.web.encyclopedia.CACHE_SECONDS", 1e-6)
    web.article("Rose", "A white flower.")
    assert use("wikipedia", "Rose").sources[0].quote == "A white flower."
