"""Yahoo's symbol for a share, from the ways in which people and models write one."""

import re
import unicodedata

# Yahoo's search does not take Chinese, and some names are another company's symbol, or not the company's name at all.
_NAMES = {
    "AAPL": "苹果 蘋果 apple",
    "MSFT": "微软 microsoft",
    "GOOGL": "谷歌 google alphabet",
    "AMZN": "亚马逊 amazon",
    "NVDA": "英伟达 nvidia",
    "TSLA": "特斯拉 tesla",
    "META": "脸书 facebook",
    "NFLX": "奈飞 网飞",
    "INTC": "英特尔",
    "F": "福特 ford",
    "KO": "可口可乐",
    "TSM": "台积电 台積電 tsmc",
    "BABA": "阿里巴巴 阿里",
    "BIDU": "百度",
    "JD": "京东",
    "PDD": "拼多多",
    "NTES": "网易",
    "NIO": "蔚来",
    "0700.HK": "腾讯 騰訊 tencent",
    "1810.HK": "小米 xiaomi",
    "3690.HK": "美团",
    "600519.SS": "贵州茅台 茅台 moutai",
    "601318.SS": "中国平安",
    "601398.SS": "工商银行",
    "600036.SS": "招商银行",
    "000001.SZ": "平安银行",
    "000858.SZ": "五粮液",
    "002594.SZ": "比亚迪",
    "300750.SZ": "宁德时代 catl",
    "000001.SS": "上证 上证综指",
    "399001.SZ": "深证成指",
    "000300.SS": "沪深300",
    "^HSI": "恒生 恒指 hangseng",
    "^GSPC": "标普500 s&p500 sp500",
    "^IXIC": "纳斯达克 纳指 nasdaq",
    "^DJI": "道琼斯 道指 dowjones",
    "BTC-USD": "比特币 bitcoin",
}
_KNOWN = {name: symbol for symbol, names in _NAMES.items() for name in names.split()}
_LEGAL_FORM = re.compile(r"(?i)(?:[ ,]+(?:inc|corp|corporation|co|ltd)\.?|公司|集团|控股|指数)+$")
_EXCHANGES = {"SH": "SS", "SS": "SS", "SSE": "SS", "SHA": "SS", "SZ": "SZ", "SZSE": "SZ", "SHE": "SZ", "BJ": "BJ"}
_EXCHANGES |= dict.fromkeys(("HK", "HKG", "HKEX"), "HK")
_MARKET = "|".join(_EXCHANGES)
_CODE = re.compile(rf"(?:({_MARKET})[:. ]*)?(\d{{3,6}}|\d+(?=\.HK))(?:[:. ]?({_MARKET}))?")
_SYMBOL = re.compile(r"\^?[A-Z0-9][A-Z0-9&]{0,11}(?:[-.=][A-Z0-9]{1,4}){0,2}")


def tidy(text: str) -> str:
    """The name or the symbol alone. From "Apple (AAPL)", the symbol."""
    text = " ".join(unicodedata.normalize("NFKC", text[:100]).split()).strip("\"'`“”$ ")
    if inner := re.search(r"\(\$?([A-Z0-9^][A-Z0-9.:= -]*)\)", text):
        text = inner[1]
    text = _LEGAL_FORM.sub("", text)
    return re.sub(r"(?i)^(?:NASDAQ|NYSE|AMEX|US) ?[:.] ?|[.: ](?:US|NASDAQ|NYSE)$", "", text).strip()


def known_symbol(text: str) -> str | None:
    """The symbol for a well-known name, or for a Chinese exchange's number."""
    if code := _CODE.fullmatch(text.upper()):
        number = code[2]
        market = _EXCHANGES.get(code[1] or code[3]) or _market_of(number)
        return f"{int(number):04}.HK" if market == "HK" else f"{number}.{market}"
    return _KNOWN.get(text.casefold().replace(" ", ""))


def as_symbol(text: str) -> str | None:
    """The text as a symbol, if it has the form of one. Yahoo writes a class of shares with a dash: BRK-B."""
    symbol = re.sub(r"^([A-Z]+)[./ ]([AB])$", r"\1-\2", text.upper())
    return symbol if _SYMBOL.fullmatch(symbol) else None


def _market_of(number: str) -> str:
    if len(number) < 6:
        return "HK"
    if number.startswith(("4", "8", "92")):
        return "BJ"
    return "SS" if number[0] in "569" else "SZ"
