from werkzeug import Response

NAMES = ("search", "wikipedia", "scraper", "weather", "stocks")


def verdicts(out):
    return {words[1]: words[0] for line in out.splitlines() if (words := line.split())[1:] and words[1] in NAMES}


def test_doctor_tries_each_service_only_when_asked(cli, web, dead_url):
    web.hits("", ("Python", web.page("/python", Response("A language.", content_type="text/plain")), "A language."))
    web.article("Earth", "A planet.")
    web.article("地球", "一颗行星。")
    web.weather("London")
    web.quote("ORCL", 200, name="Oracle Corporation")
    flags = ["--base-url", dead_url, *web.flags]
    assert verdicts(cli("doctor", *flags).out) == {} and not web.requests
    assert verdicts(cli("doctor", "--online", *flags).out) == dict.fromkeys(NAMES, "ok")


def test_doctor_names_what_is_broken_and_its_setting(cli, web, dead_url):
    web.weather("London")
    done = cli("doctor", "--online", *web.flags, "--base-url", dead_url, "--stock-url", dead_url)
    assert (done.status, verdicts(done.out)) == (1, dict.fromkeys(NAMES, "broken") | {"weather": "ok"})
    assert "Could not reach Yahoo Finance" in done.out and "stock_url" in done.out
