from planact.testing import call
from tests.services import reply


def test_chinese_task_gets_chinese_words_and_the_place_that_was_resolved(run, web):
    web.weather("北京", 30, admin1="重庆", country="中国")
    web.weather("北京市", 3.5, 71, country="中国", population=18_960_744)
    (source,) = run(call("get_weather", city="北京"), task="北京今天天气怎么样").sources
    assert source.quote.startswith("北京市, 中国 现在")
    assert "小雪，气温 3.5°C" in source.quote and "最低 -1.5°C，最高 6.5°C" in source.quote


def test_likeliest_place_is_chosen(use, web):
    web.weather("Paris", country="United States", country_code="US", admin1="Texas", population=25_000)
    web.weather("Paris", country="France", country_code="FR", population=2_100_000)
    web.weather("Bathinda", population=285_000)
    web.weather("Bath", population=94_000)
    web.weather("上海", admin1="云南")
    web.weather("上海", aliases=["Shanghai"], admin1="上海市", population=24_000_000)
    web.weather("深圳", admin1="广东", population=17_000_000)
    web.weather("朝阳区", admin1="吉林", population=600_000)
    web.weather("朝阳区", admin1="北京市")
    cases = {
        "Paris, France": ["paris", "Paris, France", "Paris France"],
        "Paris, Texas": ["Paris, TX", "Paris, Texas, USA", "Paris (Texas)", "Paris United States"],
        "Bath (": ["Bath"],
        "上海, 上海市": ["上海", "上海市", "中国上海", "上海市浦东新区"],
        "深圳, 广东": ["广东省深圳市", "广东深圳", "广东，深圳"],
        "朝阳区, 北京市": ["北京市朝阳区"],
    }
    for place, names in cases.items():
        for name in names:
            assert place in use("get_weather", name).sources[0].title, name


def test_place_in_another_region_is_offered_and_not_taken(use, web):
    web.weather("Paris", country="France")
    seen = use("get_weather", "Paris, Peru")
    assert seen.outcome == "empty" and "Paris, France" in seen.text


def test_forecast_covers_a_week_whatever_the_task_says(use, web):
    web.weather("Oslo")
    assert len(use("get_weather", "Oslo", "Pazar günü hava nasıl?").sources[0].quote.splitlines()) == 8


def test_missing_values_are_left_out(use, web):
    web.weather("Oslo")
    forecast = {"current": {"temperature_2m": 0, "weather_code": None}, "daily": {"time": ["2026-01-01"]}}
    web.override = lambda request: reply(forecast) if "forecast" in request.path else None
    assert use("get_weather", "Oslo").sources[0].quote.endswith(": 0°C")
    forecast.clear()
    assert "malformed" in use("get_weather", "Oslo").text
