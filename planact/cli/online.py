"""The checks of `planact doctor --online`: one real call through each web tool."""

from collections.abc import Callable
from contextlib import suppress

from planact.errors import PlanactError, ToolError, one_line
from planact.settings import Settings
from planact.state import Observation, Source
from planact.tools.base import ToolContext
from planact.tools.builtin.web import get_stock_price, get_weather, web_scraper, web_search, wikipedia
from planact.tools.builtin.web.engines import backend_of


class OnlineChecks:
    """Each method returns what it saw, or raises PlanactError. The scraper opens a page that an earlier check found."""

    def __init__(self) -> None:
        self.pages: list[str] = []

    def search(self, settings: Settings) -> str:
        hits = _try(web_search, "Python programming language", settings, "search_backend")
        self.pages += [hit.url for hit in hits[:2]]
        return f"{backend_of(settings)} found {hits[0].url}"

    def wikipedia(self, settings: Settings) -> str:
        articles = [_try(wikipedia, name, settings, "wikipedia_url")[0] for name in ("Earth", "地球")]
        self.pages.append(articles[0].url)
        return "read " + " and ".join(article.title for article in articles)

    def scraper(self, settings: Settings) -> str:
        if not self.pages:
            raise PlanactError("There is no page to try. Fix the search or Wikipedia first.")
        # Any one site may turn robots away.
        for url in self.pages[1:]:
            with suppress(PlanactError):
                return f"read {_try(web_scraper, url, settings, 'scraper_allow')[0].url}"
        return f"read {_try(web_scraper, self.pages[0], settings, 'scraper_allow')[0].url}"

    def weather(self, settings: Settings) -> str:
        return _try(get_weather, "London", settings, "geocoding_url and weather_url")[0].quote.splitlines()[0]

    def stocks(self, settings: Settings) -> str:
        # By name, so that the search for symbols is tried too.
        return _try(get_stock_price, "Oracle", settings, "stock_url")[0].quote


def _try(
    tool: Callable[[str, ToolContext], Observation], argument: str, settings: Settings, setting: str
) -> list[Source]:
    try:
        observation = tool(argument, ToolContext(settings))
    except ToolError as error:
        observation = Observation(text=str(error))
    if not observation.sources:
        problem = one_line(observation.text.removeprefix("Error: "), 400)
        raise PlanactError(f"{problem} Check the network, the proxy and {setting}.")
    return list(observation.sources)
