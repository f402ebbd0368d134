"""Finding the place that a name most likely means."""

import re
import unicodedata
from collections.abc import Iterator

from pydantic import Field

from planact.text.language import HAN
from planact.tools.base import ToolContext
from planact.tools.builtin.web.service import Service, Shape

_BIG_CITY = 1_000_000


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.strip().split("=") for pair in text.split(","))


# The geocoder knows some large cities only by their English names, and offers villages for the Chinese ones.
_ENGLISH_NAMES = _pairs("""
北京=Beijing, 上海=Shanghai, 天津=Tianjin, 重庆=Chongqing, 广州=Guangzhou, 深圳=Shenzhen, 成都=Chengdu, 杭州=Hangzhou,
武汉=Wuhan, 西安=Xi'an, 南京=Nanjing, 香港=Hong Kong, 澳门=Macau, 台北=Taipei, 东京=Tokyo, 首尔=Seoul, 纽约=New York,
伦敦=London, 巴黎=Paris, 洛杉矶=Los Angeles, 旧金山=San Francisco, 悉尼=Sydney, 新加坡=Singapore, 莫斯科=Moscow
""")
_SHORT_FORMS = _pairs("""
usa=us, america=us, united states of america=us, uk=gb, britain=gb, great britain=gb, uae=ae, prc=cn, korea=kr,
al=alabama, ak=alaska, az=arizona, ar=arkansas, ca=california, co=colorado, ct=connecticut, de=delaware,
dc=district of columbia, fl=florida, ga=georgia, hi=hawaii, id=idaho, il=illinois, in=indiana, ia=iowa, ks=kansas,
ky=kentucky, la=louisiana, me=maine, md=maryland, ma=massachusetts, mi=michigan, mn=minnesota, ms=mississippi,
mo=missouri, mt=montana, ne=nebraska, nv=nevada, nh=new hampshire, nj=new jersey, nm=new mexico, ny=new york,
nc=north carolina, nd=north dakota, oh=ohio, ok=oklahoma, or=oregon, pa=pennsylvania, ri=rhode island,
sc=south carolina, sd=south dakota, tn=tennessee, tx=texas, ut=utah, vt=vermont, va=virginia, wa=washington,
wv=west virginia, wi=wisconsin, wy=wyoming, on=ontario, bc=british columbia, qc=quebec, ab=alberta, nsw=new south wales
""")
_UNIT = re.compile(r"(?<=..)(?:特别行政区|自治区|[省市区县州])$| (?:province|state|city)$")


class Place(Shape):
    name: str
    latitude: float
    longitude: float
    population: int = 0
    country: str = ""
    country_code: str = ""
    admin1: str = ""
    admin2: str = ""

    def __str__(self) -> str:
        return ", ".join(dict.fromkeys(part for part in (self.name, self.admin1, self.country) if part))

    def lies_in(self, region: str) -> bool:
        own = {_bare(part) for part in (self.country, self.country_code, self.admin1, self.admin2) if part}
        return not own.isdisjoint({_bare(region), _SHORT_FORMS.get(_bare(region))})


class _Reply(Shape):
    results: list[Place] = Field(default=[])


def locate(text: str, context: ToolContext) -> tuple[Place | None, list[Place]]:
    """The place, or else its namesakes outside the region that was asked for."""
    service = Service("Open-Meteo's geocoder", context.settings.geocoding_url, context)
    text = " ".join(unicodedata.normalize("NFKC", text).split()).strip(" ,.?。\"'")
    namesakes: list[Place] = []
    for name, regions in _readings(text):
        places = _search(service, name, regions)
        if fitting := [place for place in places if not regions or any(map(place.lies_in, regions))]:
            return max(fitting, key=lambda place: sum(map(place.lies_in, regions))), []
        namesakes = namesakes or places
    return None, namesakes[:3]


def _readings(text: str) -> Iterator[tuple[str, list[str]]]:
    """The ways to read the text as a name and the regions around it, likeliest first."""
    parts = [part.strip() for part in re.split("[,()]", text) if part.strip()]
    if len(parts) > 1:
        yield parts[0], parts[1:]
        # Chinese puts the region first.
        if _is_chinese(text):
            yield parts[-1], parts[:-1]
    elif _is_chinese(text):
        text = re.sub("^中国(?=..)", "", text.replace(" ", ""))
        yield text, []
        if units := re.findall(r".{2,}?(?:自治区|[省市])(?=..)|.+", text)[:-1]:
            yield text.removeprefix("".join(units)), units
            if units[-1].endswith("市"):
                yield units[-1], units[:-1]
        else:
            yield from ((text[cut:], [text[:cut]]) for cut in (2, 3) if len(text) >= cut + 2)
    elif parts:
        yield parts[0], []
        words = parts[0].split()
        yield from ((" ".join(words[:-cut]), [" ".join(words[-cut:])]) for cut in (1, 2) if len(words) > cut)


def _search(service: Service, name: str, regions: list[str]) -> list[Place]:
    """Places of that name, likeliest first."""
    bare, chinese = _bare(name), _is_chinese(name)
    spellings = [name, bare, f"{bare}市", _ENGLISH_NAMES.get(bare, name)] if chinese else [name]
    places: list[Place] = []
    for spelling in dict.fromkeys(spellings):
        params = {"name": spelling, "count": 100 if regions else 10, "language": "zh" if chinese else "en"}
        places += service.get("/v1/search", _Reply, params).results
        if any(place.population >= _BIG_CITY for place in places):
            break
    # Prefixes and former names match too. Bath should beat Bathinda, but no village called Bombay should beat Mumbai.
    return sorted(places, key=lambda place: -(place.population + 1) * (20 if _bare(place.name) == bare else 1))


def _is_chinese(text: str) -> bool:
    return bool(re.search(f"[{HAN}]", text))


def _bare(name: str) -> str:
    """A name without case, accents, or the kind of unit that it is."""
    plain = re.sub("[\u0300-\u036f.]", "", unicodedata.normalize("NFD", name.casefold()))
    return _UNIT.sub("", plain.removeprefix("the "))
