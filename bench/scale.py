"""Ten times the size: 300,000 passages, and 10,000 cases."""

import dataclasses
import json
import random
import shutil

import inputs
import interfaces
import load
from harness import Bench, Client, report, time_each

PASSAGES = 300_000
CASES = 10_000
COUNSELORS = 10


def passages(bench: Bench) -> None:
    """Makes up tasks from the halves of real ones, so that their words are as common as in real text."""
    tasks = [task.split() for task in inputs.column(bench, "SELECT text FROM tasks", 100_000)]
    occupations, duties, chance = inputs.occupations(bench, 1000), inputs.duties(bench, 1000), random.Random(1)
    large = dataclasses.replace(bench, home=bench.home / "large")
    shutil.copytree(bench.home / "index", large.home / "index")
    made_up = large.home / "Made-up tasks.txt"
    with made_up.open("w", encoding="utf-8") as file:
        file.write("O*NET-SOC Code\tTask ID\tTask\n")
        for number in range(PASSAGES - bench.run("status")["releases"][0]["passages"]):
            start, end = chance.sample(tasks, 2)
            words = start[: len(start) // 2 + 1] + end[len(end) // 2 :]
            file.write(f"{chance.choice(occupations)}\t{10**6 + number}\t{' '.join(words)}\n")
    load.timed_import(large, f"import of {PASSAGES:,} passages", bench.data, made_up)

    with large.serve() as server:
        client = Client(server.port)
        time_each("large: search", lambda duty: client.tool("search_references", query=duty), duties[:500])
        time_each("large: match", lambda duty: client.tool("match_occupations", duty=duty), duties[500:])
        report("large: memory", f"{server.megabytes()} MB")
    shutil.rmtree(large.home)


def cases(bench: Bench) -> None:
    tokens, duties = [interfaces.account(bench, f"many{n}") for n in range(COUNSELORS)], inputs.duties(bench, 10_000)

    def add(number: int) -> None:
        client = clients[number % COUNSELORS]
        case = interfaces.open_case(client)
        text = "\n".join(duties[(number * 3 + line) % len(duties)] for line in range(3))
        client.post(f"/v1{case}/documents", {"name": "notes", "text": text, "basis": "self_reported"})

    with bench.serve() as server:
        clients = [Client(server.port, token) for token in tokens]
        time_each(f"{CASES:,} cases: open one and add a note", add, range(CASES))
        client = clients[0]
        own = [f"/v1/cases/{case['id']}" for case in json.loads(client.ok("/v1/cases"))][:50]
        time_each(f"{CASES:,} cases: list a counselor's", client.ok, ["/v1/cases"] * 20)
        time_each(
            f"{CASES:,} cases: evidence check", lambda case: client.post(f"{case}/check", {"duty": duties[0]}), own
        )
        time_each(f"{CASES:,} cases: backup", lambda name: bench.run("backup", bench.home / name), ["backup.db"])
