"""The tools that reach the web."""

from planact.tools.web.encyclopedia import wikipedia
from planact.tools.web.scraper import web_scraper
from planact.tools.web.search import web_search
from planact.tools.web.stocks import get_stock_price
from planact.tools.web.weather import get_weather

__all__ = ["get_stock_price", "get_weather", "web_scraper", "web_search", "wikipedia"]
