"""Serves a text on loopback, well and badly, and writes its port to the file that is named."""

import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

TEXT = b"Once upon a time. " * 10_000
PORT_FILE = Path(sys.argv[1])
REDIRECTS = {"/moved": "/text", "/loop": "/loop", "/to-file": PORT_FILE.as_uri()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path in REDIRECTS:
            self.send_response(302)
            self.send_header("Location", REDIRECTS[self.path])
            self.end_headers()
        elif self.path in ("/text", "/cut"):
            self.send_response(200)
            self.send_header("Content-Length", str(len(TEXT)))
            self.end_headers()
            self.wfile.write(TEXT if self.path == "/text" else TEXT[:100])
        else:
            self.send_error(404)


server = HTTPServer(("127.0.0.1", 0), Handler)
draft = PORT_FILE.with_suffix(".draft")
draft.write_text(str(server.server_port))
draft.rename(PORT_FILE)
server.serve_forever()
