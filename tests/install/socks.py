"""A SOCKS5 proxy on loopback that takes every connection to one fake server, whichever host was asked for."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


@contextmanager
def socks_proxy(url):
    class Relay(BaseRequestHandler):
        def handle(self):
            client = self.request
            # The greeting, which needs no password, and then the request to connect.
            for reply in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                client.recv(512)
                client.sendall(reply)
            with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as server, suppress(ConnectionError):
                other = {client: server, server: client}
                while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                    other[source].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"socks5://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
