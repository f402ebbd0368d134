"""The get_weather tool, on Open-Meteo."""

import datetime

from pydantic import Field

from planact.errors import ToolError, one_line
from planact.prompts import Text
from planact.state import Observation, Source
from planact.text.language import Language, language_of
from planact.tools.base import ToolContext
from planact.tools.builtin.web.failures import Malformed, notes_outages
from planact.tools.builtin.web.places import locate
from planact.tools.builtin.web.service import Service, Shape

_SKIES = {
    0: Text("clear", "晴"),
    1: Text("mainly clear", "晴间多云"),
    2: Text("partly cloudy", "多云"),
    3: Text("overcast", "阴"),
    45: Text("fog", "雾"),
    48: Text("rime fog", "冻雾"),
    51: Text("light drizzle", "小毛毛雨"),
    53: Text("drizzle", "毛毛雨"),
    55: Text("dense drizzle", "浓毛毛雨"),
    56: Text("light freezing drizzle", "小冻毛毛雨"),
    57: Text("dense freezing drizzle", "浓冻毛毛雨"),
    61: Text("light rain", "小雨"),
    63: Text("moderate rain", "中雨"),
    65: Text("heavy rain", "大雨"),
    66: Text("light freezing rain", "小冻雨"),
    67: Text("heavy freezing rain", "强冻雨"),
    71: Text("light snow", "小雪"),
    73: Text("moderate snow", "中雪"),
    75: Text("heavy snow", "大雪"),
    77: Text("snow grains", "米雪"),
    80: Text("light rain showers", "小阵雨"),
    81: Text("rain showers", "阵雨"),
    82: Text("violent rain showers", "强阵雨"),
    85: Text("light snow showers", "小阵雪"),
    86: Text("heavy snow showers", "强阵雪"),
    95: Text("thunderstorm", "雷雨"),
    96: Text("severe thunderstorm, hail possible", "强雷雨，可能有冰雹"),
    99: Text("severe thunderstorm, heavy hail possible", "强雷雨，可能有大冰雹"),
}
_TITLE = Text("Weather in {place} (Open-Meteo)", "{place} 的天气（Open-Meteo）")
_NOW = Text("Now in {place} ({time} local time)", "{place} 现在（当地时间 {time}）")
_TEMPERATURE = Text("{value:g}°C", "气温 {value:g}°C")
_HUMIDITY = Text("humidity {value:g}%", "湿度 {value:g}%")
_WIND = Text("wind {value:g} km/h", "风速 {value:g} km/h")
_LOW = Text("low {value:g}°C", "最低 {value:g}°C")
_HIGH = Text("high {value:g}°C", "最高 {value:g}°C")
_RAIN = Text("chance of precipitation {value:g}%", "降水概率 {value:g}%")
_NEAR_DAYS = (Text("Today", "今天"), Text("Tomorrow", "明天"))
_WEEKDAYS = Text("Monday Tuesday Wednesday Thursday Friday Saturday Sunday", "周一 周二 周三 周四 周五 周六 周日")


class _Now(Shape):
    time: str = ""
    temperature_2m: float | None = None
    relative_humidity_2m: float | None = None
    weather_code: int | None = None
    wind_speed_10m: float | None = None


class _Days(Shape):
    time: list[datetime.date] = Field(default=[])
    weather_code: list[int | None] = Field(default=[])
    temperature_2m_min: list[float | None] = Field(default=[])
    temperature_2m_max: list[float | None] = Field(default=[])
    precipitation_probability_max: list[float | None] = Field(default=[])


class _Forecast(Shape):
    current: _Now = Field(default_factory=_Now)
    daily: _Days = Field(default_factory=_Days)


@notes_outages
def get_weather(city: str, context: ToolContext) -> Observation:
    """Get a city's weather and forecast.

    Args:
        city: Its name.
    """
    if not city.strip():
        raise ToolError("The city is empty. Give its name.")
    place, namesakes = locate(city[:100], context)
    if place is None:
        hint = (
            f"There are: {'; '.join(map(str, namesakes))}." if namesakes else "Try its English name or a city nearby."
        )
        return Observation(text=f'No place called "{one_line(city, 100)}" was found. {hint}', outcome="empty")
    service = Service("Open-Meteo", context.settings.weather_url, context)
    spot = {"latitude": str(place.latitude), "longitude": str(place.longitude)}
    wanted = {
        "timezone": "auto",
        "current": ",".join(name for name in _Now.model_fields if name != "time"),
        "daily": ",".join(name for name in _Days.model_fields if name != "time"),
        "forecast_days": 7,
    }
    forecast = service.get("/v1/forecast", _Forecast, spot | wanted)
    language: Language = "zh" if "zh" in (language_of(city), language_of(context.task)) else "en"
    lines = [_now(forecast.current, str(place), language), *_days(forecast.daily, language)]
    if not any(lines):
        raise Malformed(service.name)
    url = service.link("/v1/forecast", **spot, current_weather="true")
    source = Source(title=_TITLE(language, place=place), url=url, quote="\n".join(filter(None, lines)))
    return Observation(sources=(source,))


def _now(now: _Now, place: str, language: Language) -> str:
    values = {_TEMPERATURE: now.temperature_2m, _HUMIDITY: now.relative_humidity_2m, _WIND: now.wind_speed_10m}
    return _line(_NOW(language, place=place, time=now.time.replace("T", " ")), now.weather_code, values, language)


def _days(days: _Days, language: Language) -> list[str]:
    columns = (days.weather_code, days.temperature_2m_min, days.temperature_2m_max, days.precipitation_probability_max)
    lines = []
    for index, day in enumerate(days.time):
        code, low, high, rain = (column[index] if index < len(column) else None for column in columns)
        near = _NEAR_DAYS[index](language) if index < len(_NEAR_DAYS) else ""
        label = f"{near} {day} {_WEEKDAYS(language).split()[day.weekday()]}".strip()
        lines.append(_line(label, code, {_LOW: low, _HIGH: high, _RAIN: rain}, language))
    return lines


def _line(label: str, code: float | None, values: dict[Text, float | None], language: Language) -> str:
    facts = [_SKIES[int(code)](language)] if code is not None and code in _SKIES else []
    facts += [text(language, value=value) for text, value in values.items() if value is not None]
    return f"{label}: {('，' if language == 'zh' else ', ').join(facts)}" if facts else ""
