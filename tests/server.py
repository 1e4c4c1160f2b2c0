"""A real HTTP server on loopback, standing in for the download sources.

    with serving({volume_path(267): b"@InProceedings{..."}) as server:
        server.use(monkeypatch)

A route is the body as bytes, a function that is given the `Exchange`, or a list of routes that
answer one request each, the last one for good. Any other path gets a 404.
"""

import gzip
import socket
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import parse_qsl, urlsplit

ANTHOLOGY_FOLDER = "/rbnyng/mlanthology/main/data/papers"
ACL_FOLDER = "/acl-org/acl-anthology/master/data/xml"
ARXIV_PATH = "/api/query"
DOI_FOLDER, CROSSREF_FOLDER, S2_FOLDER = "/doi", "/crossref", "/s2"
VOLUME_LIST_PATH = "/proceedings.yaml"


def volume_path(number):
    return f"/v{number}/assets/bib/bibliography.bib"


def anthology_path(venue, year):
    return f"{ANTHOLOGY_FOLDER}/{venue}-{year}.json.gz"


def legacy_path(venue):
    return f"/rbnyng/mlanthology/main/data/legacy/{venue}-legacy.jsonl.gz"


def acl_path(collection):
    return f"{ACL_FOLDER}/{collection}.xml"


def site_path(venue, year, ending="orals-posters"):
    return f"/static/virtual/data/{venue}-{year}-{ending}.json"


class Exchange(BaseHTTPRequestHandler):
    """One request, with its `path`, `query`, `headers` and `time`, and the means to answer it."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.close_connection = True
        self.time = time.time()
        target = urlsplit(self.path)
        self.query = dict(parse_qsl(target.query))
        self.server.site.requests.append(self)
        route = self.server.site.routes.get(target.path, reply(b"Not found", 404))
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        with suppress(ConnectionError):  # the client may hang up, and often should
            (route if callable(route) else reply(route))(self)

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def start(self, status=200, headers=None):
        self.send_response(status)
        for name, value in {"Connection": "close", **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def pause(self, seconds):
        """Wait, and say whether the server is still running."""
        return not self.server.site.stopped.wait(seconds)

    def log_message(self, *_):
        pass


def reply(body=b"", status=200, headers=None):
    def route(exchange):
        exchange.start(status, {"Content-Length": len(body), **(headers or {})})
        exchange.wfile.write(body)

    return route


def redirect(location):
    return reply(status=302, headers={"Location": location})


def raw(data):
    """Exactly these bytes, status line and headers included."""
    return lambda exchange: exchange.wfile.write(data)


def without_length(body):
    return raw(b"HTTP/1.0 200 OK\r\n\r\n" + body)


def cut_off(body):
    """Announces the whole body and sends half."""
    return reply(body[: len(body) // 2], headers={"Content-Length": len(body)})


def trickle(start=b"HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n\r\n", piece=b" "):
    """Sends `start`, and then piece after piece without end."""

    def route(exchange):
        exchange.wfile.write(start)
        while exchange.pause(0.01):
            exchange.wfile.write(piece)

    return route


@dataclass
class Site:
    url: str
    routes: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    stopped: threading.Event = field(default_factory=threading.Event)

    @property
    def environment(self):
        return {
            "READER_PMLR_URL": self.url,
            "READER_ANTHOLOGY_URL": self.url + ANTHOLOGY_FOLDER,
            "READER_ARXIV_URL": self.url + ARXIV_PATH,
            "READER_ACL_URL": self.url + ACL_FOLDER,
            "READER_SITES_URL": self.url,
            "READER_DOI_URL": self.url + DOI_FOLDER,
            "READER_CROSSREF_URL": self.url + CROSSREF_FOLDER,
            "READER_S2_URL": self.url + S2_FOLDER,
        }

    @property
    def paths(self):
        return [urlsplit(request.path).path for request in self.requests]

    def use(self, monkeypatch):
        """Send every download here, past any proxy, in this process and those that it starts."""
        for name, value in (self.environment | {"no_proxy": "*"}).items():
            monkeypatch.setenv(name, value)


class _Server(ThreadingHTTPServer):
    # HTTPServer's own would look the host's name up.
    server_bind = TCPServer.server_bind


@contextmanager
def serving(routes=None, tls=None):
    with _Server(("127.0.0.1", 0), Exchange) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        scheme = "https" if tls else "http"
        server.site = Site(f"{scheme}://127.0.0.1:{server.server_address[1]}", dict(routes or {}))
        thread = threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True)
        thread.start()
        try:
            yield server.site
        finally:
            server.site.stopped.set()
            server.shutdown()
            thread.join()


def offline():
    """A site at a loopback port on which nothing listens."""
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return Site(f"http://127.0.0.1:{listener.getsockname()[1]}")


def serving_services(real_data):
    """Serve the recorded replies: ICML 2025 from both sources, UAI 2024, and arXiv's feeds."""
    folder = real_data / "services"
    icml = (folder / "pmlr/v267-rebuilt-bibliography.bib.gz").read_bytes()

    def arxiv(exchange):
        pages = {"0": "page1", "10": "page2"}
        ids = {"1605.08386": "one-id", "astro-ph/0601001": "old-style-id"}
        if "id_list" in exchange.query:
            name = ids.get(exchange.query["id_list"], "empty")
        else:
            name = pages.get(exchange.query.get("start", "0"), "empty")
        reply((folder / f"arxiv/{name}.atom.xml").read_bytes())(exchange)

    return serving(
        {
            volume_path(267): gzip.decompress(icml),
            volume_path(244): (folder / "pmlr/v244-editors.bib").read_bytes(),
            anthology_path("icml", 2025): (folder / "ml-anthology/icml-2025.json.gz").read_bytes(),
            ARXIV_PATH: arxiv,
        }
    )
