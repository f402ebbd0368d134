"""The get_stock_price tool, on Yahoo Finance."""

from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from urllib.parse import quote
from zoneinfo import ZoneInfo

from pydantic import Field

from planact.errors import ToolError, one_line
from planact.prompts import Text
from planact.state import Observation, Source
from planact.text.keywords import keywords
from planact.text.language import Language, language_of
from planact.tools.base import ToolContext
from planact.tools.builtin.web.failures import Malformed, notes_outages
from planact.tools.builtin.web.service import Rejected, Service, Shape
from planact.tools.builtin.web.symbols import as_symbol, known_symbol, tidy

_PRICE = Text("{name}: {price}", "{name}：{price}")
_TIME = Text(" at {time}", "，时间 {time}")
_CHANGE = Text(
    ". Previous close {close}, change {change} ({percent:+.2f}%)",
    "。前收盘价 {close}，涨跌 {change}（{percent:+.2f}%）",
)
_REFUSAL = "Yahoo also gives this reply to programs that are not browsers, and then waiting does not help."
_MINOR_UNITS = {"GBp": "GBp (pence)", "ZAc": "ZAc (cents)", "ILA": "ILA (agorot)"}


class _Quote(Shape):
    symbol: str
    long_name: str = ""
    short_name: str = ""
    currency: str = ""
    regular_market_price: float | None = None
    regular_market_time: datetime | None = None
    chart_previous_close: float | None = None
    exchange_timezone_name: str = "UTC"


class _Result(Shape):
    meta: _Quote


class _Problem(Shape):
    code: str = ""
    description: str = ""


class _Chart(Shape):
    result: list[_Result] = Field(default=[])
    error: _Problem | None = None


class _ChartReply(Shape):
    chart: _Chart


class _Listing(Shape):
    symbol: str = ""
    shortname: str = ""
    longname: str = ""


class _SearchReply(Shape):
    quotes: list[_Listing]


@notes_outages
def get_stock_price(symbol: str, context: ToolContext) -> Observation:
    """Get a stock's latest price.

    Args:
        symbol: Its ticker, such as MSFT.
    """
    if not (text := tidy(symbol)):
        raise ToolError("The symbol is empty. Give a ticker, such as MSFT.")
    service = Service("Yahoo Finance", context.settings.stock_url, context, if_limited=_REFUSAL)
    for candidate in _candidates(service, text):
        if (found := _quote(service, candidate)) and found.regular_market_price is not None:
            url = f"https://finance.yahoo.com/quote/{quote(found.symbol)}"
            facts = _describe(found, found.regular_market_price, language_of(context.task or text))
            return Observation(sources=(Source(title=f"{found.symbol} (Yahoo Finance)", url=url, quote=facts),))
    return Observation(
        text=f'No price was found for "{one_line(text, 100)}". Give the ticker, such as MSFT, 0700.HK or 600519.SS.',
        outcome="empty",
    )


def _candidates(service: Service, text: str) -> Iterator[str]:
    if known := known_symbol(text):
        yield known
        return
    symbol = as_symbol(text)
    # "Target" is a name before it is a symbol.
    is_name = text.isalpha() and text.istitle() and len(text) > 1
    if symbol and not is_name:
        yield symbol
    if (listed := _search(service, text)) and (is_name or listed != symbol):
        yield listed
    if symbol and is_name and symbol != listed:
        yield symbol


def _search(service: Service, text: str) -> str | None:
    """The first listing that bears the name. Yahoo also offers loose matches, whose price would be a wrong answer."""
    try:
        reply = service.get("/v1/finance/search", _SearchReply, {"q": text, "quotesCount": 6, "newsCount": 0})
    except Rejected as error:
        if error.status in (400, 404):
            return None
        raise
    wanted = set(keywords(text, keep_common=True))
    for listing in reply.quotes:
        names = set(keywords(f"{listing.symbol} {listing.shortname} {listing.longname}", keep_common=True))
        if listing.symbol and wanted and wanted <= names:
            return listing.symbol
    return None


def _quote(service: Service, symbol: str) -> _Quote | None:
    # Only with a range of one day is the chart's previous close that of the last session.
    params = {"range": "1d", "interval": "1d"}
    chart = service.get(f"/v8/finance/chart/{quote(symbol, safe='')}", _ChartReply, params, also=[404]).chart
    if not chart.model_fields_set:
        raise Malformed(service.name)
    if chart.error and chart.error.code != "Not Found":
        raise ToolError(f"{service.name} failed: {one_line(chart.error.description or chart.error.code, 160)}")
    return chart.result[0].meta if chart.result else None


def _describe(found: _Quote, price: float, language: Language) -> str:
    company = found.long_name or found.short_name
    name = f"{company} ({found.symbol})" if company else found.symbol
    currency = _MINOR_UNITS.get(found.currency, found.currency)
    text = _PRICE(language, name=name, price=f"{_number(price)} {currency}".strip())
    if found.regular_market_time:
        zone = _zone(found.exchange_timezone_name)
        text += _TIME(language, time=f"{found.regular_market_time.astimezone(zone):%Y-%m-%d %H:%M} {zone}")
    if close := found.chart_previous_close:
        change = ("+" if price >= close else "") + _number(price - close)
        text += _CHANGE(language, close=_number(close), change=change, percent=(price / close - 1) * 100)
    return text


def _number(value: float) -> str:
    whole, _, decimals = f"{value:.{4 if abs(value) >= 0.01 else 10}f}".partition(".")
    return f"{whole}.{decimals.rstrip('0'):0<2}"


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return UTC
