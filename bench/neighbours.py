"""Loads that one caller puts on the server. Each lasts the given seconds, and reports what it got done."""

import json
import socket
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from harness import Client, report, report_times
from interfaces import FORM, PASSWORD, browser, open_case


@dataclass
class Office:
    home: Path
    tokens: dict[str, str]
    usual_case: str
    huge_case: str
    others_case: str
    occupation: str

    def worksheet(self, case: str) -> str:
        return f"{case}/worksheets/{self.occupation}"


@dataclass
class Load:
    run: Callable[[Office, int, float], None]
    settings: str = ""


def repeat(port: int, clients: int, seconds: float, ask: Callable[[Client], int], expected: set[int]) -> None:
    end = time.monotonic() + seconds

    def keep_asking(_: int) -> Counter[int]:
        client, statuses = Client(port), Counter[int]()
        while time.monotonic() < end:
            statuses[ask(client)] += 1
        return statuses

    with ThreadPoolExecutor(clients) as threads:
        statuses = sum(threads.map(keep_asking, range(clients)), Counter[int]())
    report("the load's replies, by status", str(dict(statuses)))
    assert set(statuses) <= expected


def stalled_posts(_: Office, port: int, seconds: float) -> None:
    """Beside them goes the request that they could block most easily: a look-up of undeclared size."""
    head = "POST /login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 22000000\r\n"
    start = f"{head}Content-Type: multipart/form-data; boundary=cut\r\n\r\n--cut\r\n".encode()

    def look_up(client: Client) -> int:
        time.sleep(0.1)
        client.http.request("POST", "/v1/tools/lookup_crosswalk", iter([b'{"military_code":"88M"}']))
        with client.http.getresponse() as reply:
            reply.read()
            return reply.status

    with ExitStack() as connections:
        for _count in range(5):
            connections.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(start)
        repeat(port, 1, seconds, look_up, {200})


def view(port: int, seconds: float, page: str) -> None:
    cookie = {"Cookie": browser(port, "busy").headers["Cookie"]}
    repeat(port, 17, seconds, lambda client: client.send(page, headers=cookie)[0], {200})


def case_views(office: Office, port: int, seconds: float) -> None:
    view(port, seconds, office.usual_case)


def worksheet_reloads(office: Office, port: int, seconds: float) -> None:
    view(port, seconds, office.worksheet(office.huge_case))


def long_pastes(office: Office, port: int, seconds: float) -> None:
    """Unlike a page, a paste is spread over the cores."""
    paste = json.dumps({"duty": "\n".join(f"Repaired {count} diesel trucks in the field." for count in range(120))})
    token = {"Authorization": f"Bearer {office.tokens['busy']}"}
    repeat(
        port, 17, seconds, lambda client: client.send("/v1/tools/match_occupations", paste.encode(), token)[0], {200}
    )


def wrong_passwords(_: Office, port: int, seconds: float) -> None:
    """Each guess has a new name, so that no account's lockout spares the server a hash."""

    def guess(client: Client) -> int:
        form = urlencode({"name": f"guess{time.monotonic_ns()}", "password": "not the password"})
        return client.send("/login", form.encode(), FORM)[0]

    repeat(port, 64, seconds, guess, {401, 429})


def approvals(office: Office, port: int, seconds: float) -> None:
    author, reviewer = ({"Authorization": f"Bearer {office.tokens[name]}"} for name in ("busy", "reviewer"))

    def approve(client: Client) -> int:
        time.sleep(0.02)
        term = {"term": f"ZQ{time.monotonic_ns()}", "meaning": "an invented vehicle"}
        item = json.loads(client.ok("/v1/library/terms", json.dumps(term).encode(), author))["id"]
        return client.send(f"/v1/library/items/{item}/approve", b"{}", reviewer)[0]

    repeat(port, 1, seconds, approve, {200})


def waiting_deletion(office: Office, port: int, seconds: float) -> None:
    """The other user also logs in meanwhile, which is a write."""
    client = Client(port, office.tokens["busy"])
    case, times = open_case(client), list[float]()

    def log_in(other: Client) -> int:
        time.sleep(0.5)
        form, started = urlencode({"name": "other", "password": PASSWORD}), time.perf_counter()
        status, _ = other.send("/login", form.encode(), FORM)
        times.append((time.perf_counter() - started) * 1e3)
        return status

    with closing(sqlite3.connect(office.home / "records.db")) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
        client.http.request("DELETE", f"/v1{case}", headers=client.headers)
        repeat(port, 1, seconds, log_in, {303})
    report_times("logins beside the deletion", times)
    report("the deletion's status", str(client.http.getresponse().status))


LOADS = {
    "stalled-posts": Load(stalled_posts),
    "case-views": Load(case_views),
    "long-pastes": Load(long_pastes),
    "wrong-passwords": Load(wrong_passwords),
    # There no address is locked out, so every guess is hashed.
    "wrong-passwords-by-proxy": Load(wrong_passwords, "server.hosts = ['dutyref.example']"),
    "worksheet-reloads": Load(worksheet_reloads),
    "glossary-approvals": Load(approvals),
    "waiting-deletion": Load(waiting_deletion),
}
