"""Imports, and the server under load."""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable

import inputs
from harness import Bench, Client, Server, milliseconds, report, report_times


def timed_import(bench: Bench, what: str, *paths: object) -> None:
    started = time.perf_counter()
    imported = bench.run("import", *paths)
    seconds = time.perf_counter() - started
    report(what, f"{seconds:.1f} s, {imported['embedded']} texts embedded ({imported['embedded'] / seconds:.0f}/s)")


def first_import(bench: Bench) -> None:
    bench.run("search", "fetch the model first")
    timed_import(bench, "full import", bench.data)


def upgrade(bench: Bench) -> None:
    if bench.before:
        bench.run("import", bench.before)
        release = next(bench.data.rglob("Task Statements.*")).parent
        timed_import(bench, "import of the next O*NET release", release)


def crowd(
    server: Server, clients: int, seconds: float, ask: Callable[[Client, int], None], meanwhile: Callable[[], None]
) -> None:
    """Has each client ask over and over, with a number that no other call gets."""
    end = time.monotonic() + seconds

    def keep_asking(number: int) -> None:
        client = Client(server.port)
        while time.monotonic() < end:
            ask(client, number)
            number += clients

    threads = [threading.Thread(target=keep_asking, args=(number,)) for number in range(clients)]
    for thread in threads:
        thread.start()
    meanwhile()
    for thread in threads:
        thread.join()


def search(client: Client, duty: str) -> tuple[int, bytes]:
    return client.send("/v1/tools/search_references", json.dumps({"query": duty}).encode())


def swap(bench: Bench) -> None:
    """200 clients search for a minute, while an import switches the release."""
    duties, seen, memory = inputs.duties(bench, 10_000), list[str](), list[int]()

    def ask(client: Client, number: int) -> None:
        try:
            status, reply = search(client, duties[number % len(duties)])
            seen.append(json.loads(reply)["release"] if status == 200 else f"status {status}")
        except OSError as error:
            seen.append(type(error).__name__)

    def import_meanwhile() -> None:
        time.sleep(10)
        memory.append(server.megabytes())
        bench.run("import")

    with bench.serve() as server:
        crowd(server, 200, 60, ask, import_meanwhile)
        memory.append(server.megabytes())
    report(
        "200 clients during a switch of release", f"{dict(Counter(seen))}; {memory[0]} MB before, {memory[1]} MB after"
    )


def overload(bench: Bench) -> None:
    """More clients than the queue holds: refusals should be quick, and look-ups unharmed."""
    duties, codes = inputs.duties(bench, 10_000), inputs.codes(bench, 500)
    times: dict[int, list[float]] = {200: [], 503: []}

    def ask(client: Client, number: int) -> None:
        started = time.perf_counter()
        status, _ = search(client, duties[number % len(duties)])
        times[status].append((time.perf_counter() - started) * 1e3)
        if status == 503:
            time.sleep(1)

    def look_up_meanwhile() -> None:
        time.sleep(1)
        client = Client(server.port)
        report_times(
            "overload: look-ups", milliseconds(lambda code: client.tool("lookup_crosswalk", military_code=code), codes)
        )

    with bench.serve("[server]\nmax_queued = 32") as server:
        crowd(server, 100, 8, ask, look_up_meanwhile)
    report_times("overload: searches answered", times[200])
    report_times("overload: searches refused with 503", times[503])
