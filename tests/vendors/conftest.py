"""The `dutyref` on PATH, in a scratch home that holds the built-in sample."""

import json
import os
import subprocess
import urllib.request
from collections.abc import Callable, Iterator
from typing import Any

import pytest

Api = Callable[..., Any]


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory) -> None:
    folder = tmp_path_factory.mktemp("home")
    (folder / "config.toml").touch()
    os.environ |= {
        "DUTYREF_HOME": str(folder),
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    for name in ("DUTYREF_TOKEN", "DUTYREF_CONFIG"):
        os.environ.pop(name, None)


@pytest.fixture(scope="session")
def url() -> Iterator[str]:
    command = ["dutyref", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="session")
def post(url: str) -> Api:
    def send(path: str, body: Any) -> Any:
        with urllib.request.urlopen(url + path, json.dumps(body).encode()) as response:
            return json.load(response)

    return send
