#!/usr/bin/env python3
"""Time one user's pages beside each of several heavy loads, and follow the memory of a huge case's worksheet.

    bench/fairness.py PROGRAM [--home DIR] [--only LOAD ...]

It runs in a scratch home, on loopback, and every load stops by itself. It needs Linux.
The status is 1 if a target is missed.
"""

import argparse
import itertools
import json
import multiprocessing
import resource
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import inputs
from harness import Bench, Client, milliseconds, report
from interfaces import FORM, account, browser, open_case
from neighbours import LOADS, Office

MAX_SLOWDOWN = 3
MAX_GROWTH = 0.10
MEMORY_CAP = 512 << 20
PASSAGES_A_DOCUMENT = 1000
# A person's clicks are apart, so each page finds the server as the load left it.
PAUSE_SECONDS = 0.01


def fill_case(client: Client, lines: list[str]) -> str:
    case = open_case(client)
    for start in range(0, len(lines), PASSAGES_A_DOCUMENT):
        text = "\n\n".join(lines[start : start + PASSAGES_A_DOCUMENT])
        client.post(f"/v1{case}/documents", {"name": f"notes {start}", "text": text, "basis": "self_reported"})
    return case


def furnish(bench: Bench, passages: int) -> Office:
    """Adds the accounts, their cases, and a library a tenth the size of the huge case."""
    sentences = [duty.rstrip(".") for duty in inputs.duties(bench, passages) if not {".", ";"} & set(duty[:-1])]
    lines = [f"{duty} for team {number}." for number, duty in zip(range(passages), itertools.cycle(sentences))]
    roles = {"busy": "counselor", "other": "counselor", "reviewer": "reviewer"}
    tokens = {name: account(bench, name, role) for name, role in roles.items()}
    with bench.serve() as server:
        busy = Client(server.port, tokens["busy"])
        reference = {"title": "Handbook", "text": "\n\n".join(lines[: passages // 10])}
        item = json.loads(busy.post("/v1/library/references", reference))["id"]
        Client(server.port, tokens["reviewer"]).post(f"/v1/library/items/{item}/approve", {})
        return Office(
            home=bench.home,
            tokens=tokens,
            usual_case=fill_case(busy, lines[:280]),
            huge_case=fill_case(busy, lines),
            others_case=fill_case(Client(server.port, tokens["other"]), lines[:30]),
            occupation=inputs.occupations(bench, 1)[0],
        )


def median_pages(bench: Bench, office: Office, client: Client, seconds: float) -> dict[str, float]:
    pages: dict[str, Callable[[str], object]] = {
        "home": lambda _: client.ok("/"),
        "results": lambda duty: client.ok("/search", urlencode({"question": duty, "csrf": csrf}).encode(), FORM),
        "worksheet": lambda _: client.ok(office.worksheet(office.others_case)),
    }
    csrf = client.ok("/").split(b'name="csrf" value="')[1].split(b'"')[0].decode()
    times: dict[str, list[float]] = {name: [] for name in pages}
    duties, end = itertools.cycle(inputs.duties(bench, 1000)), time.monotonic() + seconds
    while not times["home"] or time.monotonic() < end:
        for name, page in pages.items():
            time.sleep(PAUSE_SECONDS)
            times[name] += milliseconds(page, [next(duties)])
    return {name: statistics.median(each) for name, each in times.items()}


def compare(bench: Bench, office: Office, name: str, seconds: float) -> bool:
    """The load has a process of its own, so that Python's lock does not slow the timed client."""
    load = LOADS[name]
    with bench.serve(load.settings) as server:
        other = browser(server.port, "other")
        median_pages(bench, office, other, seconds / 5)
        quiet = median_pages(bench, office, other, seconds)
        loading = multiprocessing.Process(target=load.run, args=(office, server.port, seconds + 3), daemon=True)
        loading.start()
        time.sleep(2)
        loaded = median_pages(bench, office, other, seconds)
        loading.join(120)
    ratios = {page: loaded[page] / quiet[page] for page in quiet}
    for page, ratio in ratios.items():
        report(f"{name}: {page}", f"quiet {quiet[page]:8.2f} ms   loaded {loaded[page]:8.2f} ms   {ratio:6.2f}x")
    if loading.exitcode != 0:
        raise RuntimeError(f"the load {name} failed")
    return max(ratios.values()) <= MAX_SLOWDOWN


def follow_memory(bench: Bench, office: Office, reloads: int) -> bool:
    with bench.serve() as server:
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        client, fields, sizes = browser(server.port, "busy"), ("VmRSS", "VmData"), []
        for _ in range(reloads):
            client.ok(office.worksheet(office.huge_case))
            sizes.append([server.megabytes(field) for field in fields])
    growths = []
    for field, tenth, last in zip(fields, sizes[9], sizes[-1], strict=True):
        growths.append(last / tenth - 1)
        report(f"memory: {field}", f"{tenth} MB after 10 reloads, {last} MB after {reloads}   {growths[-1]:+.1%}")
    return max(growths) <= MAX_GROWTH


def main() -> None:
    parts = [*LOADS, "memory"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--home", type=Path, help="copy this home's release, in place of using the sample")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seconds", type=float, default=10, help="of timing, when quiet and under each load")
    parser.add_argument("--passages", type=int, default=20_000, help="in the huge case")
    parser.add_argument("--reloads", type=int, default=100, help="of its worksheet; at least 10")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.program.resolve(), Path(scratch), data=Path(), before=None)
        if options.home:
            shutil.copytree(options.home / "index", bench.home / "index")
        (bench.home / "config.toml").touch()
        bench.run("search", "fetch the model first")
        office = furnish(bench, options.passages)
        missed = [name for name in LOADS if name in options.only and not compare(bench, office, name, options.seconds)]
        if "memory" in options.only and not follow_memory(bench, office, max(options.reloads, 10)):
            missed.append("memory")
    if missed:
        sys.exit(f"Missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
