"""Just enough of the Hugging Face Hub's HTTP interface to receive an upload."""

import base64
import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def serve(handler):
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    server.url = f"http://127.0.0.1:{server.server_port}"
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Hub(Handler):
    def repository(self):
        name = "/".join(self.path.split("?")[0].split("/")[3:5])
        return name, self.server.repositories[name]

    def do_GET(self):
        name, repository = self.repository()
        if "/tree/" in self.path:
            self.reply(200, [{"type": "file", "path": path, "size": 1, "oid": "0"} for path in repository["files"]])
        else:
            self.reply(200, {"id": name, "private": repository["private"], "sha": "0" * 40})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/api/repos/create":
            self.create(json.loads(body))
        elif "/preupload/" in self.path:
            files = json.loads(body)["files"]
            self.reply(200, {"files": [file | {"uploadMode": "regular", "shouldIgnore": False} for file in files]})
        elif "/commit/" in self.path:
            self.commit([json.loads(line) for line in body.splitlines()])
        else:
            self.reply(200, {})

    def create(self, request):
        name = f"{request['organization']}/{request['name']}"
        exists = name in self.server.repositories
        private = request.get("private") or request.get("visibility") == "private"
        self.server.repositories.setdefault(name, {"private": private, "files": {}})
        self.reply(409 if exists else 200, {"url": f"{self.server.url}/{name}"})

    def commit(self, operations):
        name, repository = self.repository()
        if self.server.hang_up:
            return
        if self.server.refuse_commits:
            self.reply(403, {"error": "over quota"})
            return
        for operation in operations:
            if operation["key"] == "file":
                repository["files"][operation["value"]["path"]] = base64.b64decode(operation["value"]["content"])
            elif operation["key"] == "deletedFile":
                del repository["files"][operation["value"]["path"]]
        self.reply(200, {"commitUrl": f"{self.server.url}/{name}/commit/{'1' * 40}", "commitOid": "1" * 40})


@contextmanager
def fake_hub():
    with serve(Hub) as server:
        server.repositories, server.refuse_commits, server.hang_up = {}, False, False
        yield server
