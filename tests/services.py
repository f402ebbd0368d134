"""One loopback fake for every web service, with the real wire shapes.

with Services() as web:
    url = web.page("/roses", "A rose costs 25 yuan.", title="Roses")
    web.hits("rose", ("Roses", url, "A rose costs 25 yuan."))
    web.article("张杰", "张杰的妻子是谢娜。")
    web.weather("北京", temperature=3.5, code=0)
    web.quote("AAPL", 254.5, name="Apple Inc.")
    Agent(model, **web.settings).run("...")
"""

import datetime
import html
import json
import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import quote

from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from planact.text.language import language_of

KEY = "sk-standin/0123456789+secret"


def reply(data, status=200, **headers):
    return Response(json.dumps(data), status, headers, content_type="application/json")


class _Quiet(WSGIRequestHandler):
    def log(self, *args):
        pass


class Services:
    """`requests` lists what was asked. `override` is a Response, or a function giving one or None, that comes first."""

    def __init__(self, ssl_context=None):
        self.requests = []
        self.override = None
        self.closing = threading.Event()
        self._hits, self._pages, self._articles, self._redirects, self._quotes = {}, {}, {}, {}, {}
        self._places = []
        app = Request.application(self._answer)
        self._server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet, ssl_context=ssl_context)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self._server.shutdown()

    @property
    def settings(self):
        """For `Agent`. Set `search_backend` to "serpapi" or "bocha" to get the same hits in their shapes."""
        addresses = ("searxng_url", "serpapi_url", "bocha_url", "geocoding_url", "weather_url", "stock_url")
        return dict.fromkeys(addresses, self.url) | {
            "search_backend": "searxng",
            "serpapi_api_key": KEY,
            "bocha_api_key": KEY,
            "wikipedia_url": self.url + "/{lang}",
            "scraper_allow": f"127.0.0.1:{self.port}",
        }

    @property
    def flags(self):
        """The same settings, for the command line."""
        return [f"--{name.replace('_', '-')}={value}" for name, value in self.settings.items()]

    def hits(self, keyword, *hits):
        """Give each (title, url, snippet) to any query that holds `keyword`. With "", to every query."""
        self._hits[keyword.casefold()] = hits

    def page(self, path, content, title="Page"):
        """Serve text as an HTML article, or a Response as it is. Returns the URL."""
        if isinstance(content, str):
            paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in content.splitlines())
            head = f"<head><title>{html.escape(title)}</title></head>"
            body = f"<body><nav><a href='/'>Home</a></nav><article>{paragraphs}</article></body>"
            content = Response(f"<!doctype html><html>{head}{body}</html>", content_type="text/html; charset=utf-8")
        self._pages[path] = content
        return self.url + path

    def article(self, title, text, *, lang=None, redirects=(), disambiguation=False):
        lang = lang or language_of(text)
        page = {"pageid": len(self._articles) + 1, "ns": 0, "title": title, "extract": text}
        self._articles[lang, title] = page | ({"pageprops": {"disambiguation": ""}} if disambiguation else {})
        self._redirects |= {(lang, name): title for name in redirects}
        self.page(f"/{lang}/wiki/{title.replace(' ', '_')}", text, title)

    def weather(self, name, temperature=20.0, code=0, *, aliases=(), **place):
        """`place` takes the geocoder's fields: country, country_code, admin1, population."""
        number = len(self._places) + 1
        found = {"id": number, "name": name, "latitude": float(number), "longitude": 116.4, "feature_code": "PPL"}
        self._places.append((found | place, (name, *aliases), temperature, code))

    def quote(self, symbol, price, *, name=None, currency="USD", previous=None, zone="America/New_York"):
        self._quotes[symbol] = {
            "symbol": symbol,
            "longName": name,
            "currency": currency,
            "regularMarketPrice": price,
            "regularMarketTime": 1766523600,
            "chartPreviousClose": previous or price,
            "exchangeTimezoneName": zone,
        }

    def _answer(self, request):
        request.get_data()
        self.requests.append(request)
        given = self.override if isinstance(self.override, Response | None) else self.override(request)
        if given is not None:
            return given
        if request.path in self._pages:
            return self._pages[request.path]
        routes = {
            "/v1/web-search": self._bocha,
            "/v1/search": self._geocode,
            "/v1/forecast": self._forecast,
            "/v1/finance/search": self._listings,
            "/v8/finance/chart/": self._chart,
            "/w/api.php": self._mediawiki,
            "/search.json": self._serpapi,
            "/search": self._searxng,
        }
        route = next((route for path, route in routes.items() if path in request.path), None)
        return route(request) if route else Response("Not Found", 404)

    def _found(self, query):
        return [hit for keyword, hits in self._hits.items() if keyword in query.casefold() for hit in hits]

    def _searxng(self, request):
        if request.args.get("format") != "json":
            return Response("Forbidden", 403)
        query = request.args["q"]
        results = [
            {"title": t, "url": u, "content": s, "engine": "brave", "score": 1} for t, u, s in self._found(query)
        ]
        rest = {name: [] for name in ("answers", "infoboxes", "suggestions", "corrections", "unresponsive_engines")}
        return reply({"query": query, "results": results} | rest)

    def _serpapi(self, request):
        if request.args.get("api_key") != KEY:
            return reply({"error": "Invalid API key."}, 401)
        results = [{"title": t, "link": u, "snippet": s} for t, u, s in self._found(request.args["q"])]
        nothing = {"error": "Google hasn't returned any results for this query."}
        return reply(
            {"search_metadata": {"status": "Success"}} | ({"organic_results": results} if results else nothing)
        )

    def _bocha(self, request):
        if request.headers.get("Authorization") != f"Bearer {KEY}":
            return reply({"code": "401", "message": "Invalid API KEY"}, 401)
        found = self._found(request.get_json()["query"])
        value = [{"name": t, "url": u, "snippet": s, "summary": s, "datePublished": None} for t, u, s in found]
        return reply({"code": 200, "msg": None, "data": {"webPages": {"value": value}}})

    def _mediawiki(self, request):
        lang = request.path.split("/")[1]
        if "srsearch" in request.args:
            words = request.args["srsearch"].casefold().split()
            search = [
                {"title": title, "pageid": page["pageid"], "snippet": page["extract"][:80]}
                for (edition, title), page in self._articles.items()
                if edition == lang and all(word in f"{title} {page['extract']}".casefold() for word in words)
            ]
            return reply({"batchcomplete": True, "query": {"search": search}})
        asked = request.args["titles"]
        title, query = asked[:1].upper() + asked[1:], {}
        if request.args.get("redirects") and (lang, title) in self._redirects:
            query["redirects"] = [{"from": title, "to": (title := self._redirects[lang, title])}]
        page = self._articles.get((lang, title), {"ns": 0, "title": title, "missing": True})
        return reply({"batchcomplete": True, "query": query | {"pages": [page]}})

    def _geocode(self, request):
        asked = request.args["name"].casefold()
        results = [
            place
            for place, names, *_ in self._places
            if any(name.casefold().startswith(asked) if len(asked) > 2 else name.casefold() == asked for name in names)
        ]
        return reply({"generationtime_ms": 0.5} | ({"results": results} if results else {}))

    def _forecast(self, request):
        *_, temperature, code = self._places[int(float(request.args["latitude"])) - 1]
        today, days = datetime.date.today(), int(request.args["forecast_days"])
        now = {"temperature_2m": temperature, "relative_humidity_2m": 40, "weather_code": code, "wind_speed_10m": 9.4}
        daily = {
            "weather_code": code,
            "temperature_2m_max": temperature + 3,
            "temperature_2m_min": temperature - 5,
            "precipitation_probability_max": 10,
        }
        return reply(
            {
                "current": {"time": f"{today}T14:00", "interval": 900}
                | {name: now[name] for name in request.args["current"].split(",")},
                "daily": {"time": [str(today + datetime.timedelta(day)) for day in range(days)]}
                | {name: [daily[name]] * days for name in request.args["daily"].split(",")},
            }
        )

    def _listings(self, request):
        asked = request.args["q"]
        if quote(asked, safe=" &'") != asked:
            return reply({"finance": {"result": None, "error": {"code": "Bad Request"}}}, 400)
        quotes = [
            {"symbol": symbol, "longname": meta["longName"], "quoteType": "EQUITY"}
            for symbol, meta in self._quotes.items()
            if asked.casefold() in f"{symbol} {meta['longName']}".casefold()
        ]
        return reply({"count": len(quotes), "quotes": quotes, "news": []})

    def _chart(self, request):
        if not (meta := self._quotes.get(request.path.rpartition("/")[2])):
            error = {"code": "Not Found", "description": "No data found, symbol may be delisted"}
            return reply({"chart": {"result": None, "error": error}}, 404)
        bars = {"quote": [{"close": [meta["regularMarketPrice"]]}]}
        result = {"meta": meta, "timestamp": [meta["regularMarketTime"]], "indicators": bars}
        return reply({"chart": {"result": [result], "error": None}})


class SocksProxy(socketserver.ThreadingTCPServer):
    """Leads every connection to one loopback port, and lists the `hosts` asked for. With no port, it hangs up."""

    daemon_threads = True

    def __init__(self, port=None):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.hosts = port, []
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def finish_request(self, client, address):
        client.recv(257)
        if not self.port:
            return
        client.sendall(b"\5\0")
        self.hosts.append(client.recv(262)[5:-2].decode())
        client.sendall(b"\5\0\0\1" + bytes(6))
        with socket.create_connection(("127.0.0.1", self.port)) as server, suppress(OSError):
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(65536):
                (server if ready is client else client).sendall(data)
