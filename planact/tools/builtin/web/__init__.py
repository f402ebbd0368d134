"""The tools that reach the web."""

from planact.tools.builtin.web.encyclopedia import wikipedia
from planact.tools.builtin.web.scraper import web_scraper
from planact.tools.builtin.web.search import web_search
from planact.tools.builtin.web.stocks import get_stock_price
from planact.tools.builtin.web.weather import get_weather

__all__ = ["get_stock_price", "get_weather", "web_scraper", "web_search", "wikipedia"]
