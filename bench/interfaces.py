"""Each feature through each interface, one call at a time."""

import itertools
import json
import re
import subprocess
from collections.abc import Callable
from urllib.parse import quote, urlencode

import inputs
from harness import Bench, Client, report, time_each

PASSWORD = "a long benchmark password"
LINES_A_PAGE = 28
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def commands(bench: Bench) -> None:
    def cold(command: str) -> Callable[[str], object]:
        return lambda text: subprocess.run(bench.command(command, "--", text), stdout=subprocess.DEVNULL, check=True)

    def start(_: int) -> None:
        with bench.serve() as server:
            Client(server.port).ok("/health")

    time_each("cold `lookup`", cold("lookup"), inputs.codes(bench, 50))
    time_each("cold `occupation`", cold("occupation"), inputs.titles(bench, 50))
    for command in ("search", "match"):
        time_each(f"cold `{command}`", cold(command), inputs.duties(bench, 15))
    time_each("server start and stop", start, range(5))


def http(bench: Bench) -> None:
    duties, codes = iter(inputs.duties(bench, 10_000)), inputs.codes(bench, 500)

    def some(count: int) -> list[str]:
        return list(itertools.islice(duties, count))

    def mcp(name: str, **arguments: object) -> None:
        call = {"name": name, "arguments": arguments}
        client.post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})

    with bench.serve() as server:
        client = Client(server.port)
        for what, tool, argument, texts in [
            ("look-up", "lookup_crosswalk", "military_code", codes),
            ("occupation by title", "get_occupation", "occupation", inputs.titles(bench, 300)),
            ("search", "search_references", "query", some(500)),
            ("match", "match_occupations", "duty", some(500)),
            ("leads for a code", "match_occupations", "military_code", codes[:100]),
            ("ask, with a duty", "ask", "question", some(200)),
            ("match, 2,000 words", "match_occupations", "duty", ["\n".join(some(120)) for _ in range(10)]),
        ]:
            time_each(f"HTTP {what}", lambda body: client.tool(tool, **body), [{argument: text} for text in texts])  # noqa: B023
        time_each("MCP look-up", lambda code: mcp("lookup_crosswalk", military_code=code), codes)
        time_each("MCP search", lambda duty: mcp("search_references", query=duty), some(300))

        time_each("page: home", client.ok, ["/"] * 100)
        time_each(
            "page: results", lambda duty: client.ok("/search", urlencode({"question": duty}).encode(), FORM), some(200)
        )
        time_each(
            "page: suggestions",
            lambda title: client.ok("/suggestions", urlencode({"typed": title[:4]}).encode(), FORM),
            inputs.titles(bench, 200),
        )
        time_each("page: code", client.send, [f"/codes/{quote(code, safe='')}" for code in codes[:100]])
        time_each("page: occupation", client.ok, [f"/occupations/{code}" for code in inputs.occupations(bench, 200)])
        report("memory after those", f"{server.megabytes()} MB")


def account(bench: Bench, name: str, role: str = "counselor") -> str:
    """Adds the account, and returns its token."""
    command = bench.command("--json", "user", "add", name, "--role", role, "--password")
    added = subprocess.run(command, input=PASSWORD.encode(), capture_output=True, check=True)
    return str(json.loads(added.stdout)["token"])


def browser(port: int, name: str) -> Client:
    client = Client(port)
    client.ok("/login", urlencode({"name": name, "password": PASSWORD}).encode(), FORM)
    client.headers["Cookie"] = re.sub(";.*", "", client.reply_headers["Set-Cookie"])
    return client


def open_case(client: Client) -> str:
    return f"/cases/{json.loads(client.post('/v1/cases', {'label': 'benchmark'}))['id']}"


def cases(bench: Bench) -> None:
    token, duties = account(bench, "one"), inputs.duties(bench, 10_000)
    pages = (duties[start : start + LINES_A_PAGE] for start in range(100, len(duties), LINES_A_PAGE))

    def upload(case: str, page_count: int) -> None:
        part = b'--cut\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
        file = inputs.pdf(list(itertools.islice(pages, page_count)))
        form = part % (b"basis", b"", b"rater_attested") + part % (b"file", b'; filename="a.pdf"', file) + b"--cut--"
        client.ok(f"/v1{case}/documents", form, {"Content-Type": "multipart/form-data; boundary=cut"})

    with bench.serve() as server:
        client, pages_client = Client(server.port, token), browser(server.port, "one")
        time_each("upload of a 50-page PDF", lambda case: upload(case, 50), [open_case(client) for _ in range(3)])
        case = open_case(client)
        upload(case, 10)
        time_each(
            "evidence check, 10-page case", lambda duty: client.post(f"/v1{case}/check", {"duty": duty}), duties[:50]
        )
        time_each("page: 10-page case", pages_client.ok, [case] * 5)
        time_each(
            "page: worksheet, 10-page case",
            pages_client.ok,
            [f"{case}/worksheets/{code}" for code in inputs.occupations(bench, 20)],
        )
