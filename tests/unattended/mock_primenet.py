"""Stands in for PrimeNet. It poses as an HTTPS proxy on loopback, answers everything itself and forwards nothing."""

import hashlib
import json
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

HOSTS = ("v5.mersenne.org", "www.mersenne.org", "www.mersenne.ca")
NO_WORK = {"pnErrorResult": 40, "pnErrorDetail": "No assignment"}
REGISTERED_KEY = "E" * 32


class MockPrimeNet(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.work = []  # the replies to requests for work, in turn
        self.cert_work = []
        self.cert_start = b""
        self.requests = []  # the fields of each
        self.uploads = b""
        self.certificate = folder / "mock.pem"
        key = folder / "mock.key"
        names = "subjectAltName=" + ",".join(f"DNS:{host}" for host in HOSTS)
        make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=mock", "-addext", names]
        subprocess.run([*make, "-keyout", key, "-out", self.certificate], check=True, capture_output=True)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(self.certificate, key)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def environment(self):
        return {"HTTPS_PROXY": f"http://127.0.0.1:{self.server_port}", "REQUESTS_CA_BUNDLE": str(self.certificate)}

    def received(self, transaction):
        return [fields for fields in self.requests if fields.get("t") == transaction]

    def transact(self, fields):
        if fields["t"] == "uc":
            return {"g": fields["g"], "u": "ANONYMOUS", "un": "ANONYMOUS", "cn": "test", "od": 0}
        if fields["t"] == "ra":
            return {"k": REGISTERED_KEY}
        if fields["t"] == "ga":
            queue = self.cert_work if "cert" in fields else self.work
            return queue.pop(0) if queue else NO_WORK
        return {}

    def answer(self, path, fields):
        self.requests.append(fields)
        if path == "/v5server/":
            reply = {"pnErrorResult": 0, "pnErrorDetail": "SUCCESS", **self.transact(fields)}
            return "".join([*(f"{name}={value}\n" for name, value in reply.items()), "==END==\n"]).encode()
        if path == "/proof_get_data/":
            return hashlib.md5(self.cert_start).hexdigest().encode() + self.cert_start
        if path == "/proof_upload/":
            need = {"0": int(fields["FileSize"]) - 1}
            return json.dumps({"URLToUse": "https://www.mersenne.org/upload/", "need": need}).encode()
        return b"{}"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_CONNECT(self):
        if self.path.partition(":")[0] not in HOSTS:
            self.send_error(403)
            return
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as tunnel:
            Handler(tunnel, self.client_address, self.server)
        self.close_connection = True

    def do_GET(self):
        address = urlsplit(self.path)
        self.reply(self.server.answer(address.path, dict(parse_qsl(address.query, keep_blank_values=True))))

    def do_POST(self):
        self.server.uploads += self.rfile.read(int(self.headers["Content-Length"]))
        self.reply(b'{"FileUploaded":1}')

    def reply(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
