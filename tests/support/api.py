"""One caller of the API, in process or over a socket. Each answer is held to the schema."""

import json
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx
from django.test import Client

from tests.support.schema import check_answer


@dataclass
class Answer:
    status: int
    body: object
    headers: object

    @property
    def refusal(self):
        return self.status, self.body["code"]

    def ok(self):
        """The body of an answer that must be a success."""
        assert self.status < 300, self.body
        return self.body


class Api:
    def __init__(self, token=None, player_id=None, http=None):
        self.token, self.id, self._http = token, player_id, http

    def send(self, method, path, body=None, headers=None):
        url = urlsplit(path)
        route = url.path if url.path.startswith(("/api/", "/healthz")) else "/api/v1" + url.path
        content = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body)
        sent = {"Content-Type": "application/json"}
        if self.token:
            sent["Authorization"] = f"Bearer {self.token}"
        response = self._request(method, f"{route}?{url.query}", content, sent | (headers or {}))
        received = getattr(response, "content", None)  # a stream has none
        content_type = response.headers.get("Content-Type")
        if content_type and content_type.startswith("text/csv"):
            content_type, answer = "text/csv", received.decode("utf-8-sig")
        elif response.headers.get("Content-Disposition", "").startswith("attachment"):
            return Answer(response.status_code, received, response.headers)
        else:
            answer = json.loads(received) if received else None
        check_answer(method, route, response.status_code, content_type, answer)
        return Answer(response.status_code, answer, response.headers)

    def _request(self, method, url, content, headers):
        if self._http:
            return self._http.request(method, url, content=content, headers=headers)
        return Client().generic(method, url, content, headers["Content-Type"], headers=headers)

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, **body):
        return self.send("POST", path, body)

    def put(self, path, **body):
        return self.send("PUT", path, body)

    def patch(self, path, **body):
        return self.send("PATCH", path, body)

    def upload(self, path, content, headers=None, name="file.csv", **fields):
        content = content.encode() if isinstance(content, str) else content
        form = httpx.Request("POST", "/", data=fields, files={"file": (name, content)})
        headers = {"Content-Type": form.headers["Content-Type"]} | (headers or {})
        return self.send("POST", path, form.read(), headers)

    def delete(self, path):
        return self.send("DELETE", path)

    def rows(self, path):
        rows = []
        while path:
            page = self.get(path).ok()
            rows += page["results"]
            path = page["next"]
        return rows

    def match(self, match):
        return self.get(f"/matches/{match['id']}/").ok()

    def events(self, match):
        return self.rows(f"/matches/{match['id']}/events/")

    def act(self, match, action):
        return self.post(
            f"/matches/{match['id']}/actions/", version=match["version"], action=action
        )

    def enter_result(self, match, winner, **more):
        return self.put(f"/matches/{match['id']}/result/", winner=winner, **more)
