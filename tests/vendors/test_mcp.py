"""The official MCP client, on both transports. It is run with version 1.x and with the current one."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import mcp
import pytest
from mcp.client.streamable_http import streamable_http_client

EXAMPLE = Path(__file__).parents[2] / "examples" / "mcp_client.py"


@pytest.fixture(params=["stdio", "http"])
def transport(request: pytest.FixtureRequest, url: str) -> Any:
    if request.param == "http":
        return streamable_http_client(f"{url}/mcp")
    server = mcp.StdioServerParameters(
        command="dutyref", args=["mcp"], env=dict(os.environ)
    )
    return mcp.stdio_client(server, errlog=subprocess.DEVNULL)


async def use_tools(client: Any) -> None:
    tools = (await client.list_tools()).model_dump(by_alias=True)["tools"]
    names = {tool["name"] for tool in tools}
    assert "lookup_crosswalk" in names
    assert not names & {"check_evidence", "execute_query"}
    assert all(tool["annotations"]["readOnlyHint"] for tool in tools)

    found, refused = [
        (await client.call_tool("search_references", arguments)).model_dump(
            by_alias=True
        )
        for arguments in (
            {"query": "repair engines", "limit": "2"},
            {"query": "a", "limit": 0},
        )
    ]
    assert [result["layer"] for result in found["structuredContent"]["results"]] == [
        "reference_passage"
    ] * 2
    assert "quoted_text" in found["content"][0]["text"]
    assert (found["isError"], refused["isError"]) == (False, True)


def test_handshake(transport: Any) -> None:
    async def connect() -> None:
        async with transport as streams, mcp.ClientSession(*streams[:2]) as session:
            await session.initialize()
            await use_tools(session)

    asyncio.run(connect())


if hasattr(mcp, "Client"):

    def test_2026_revision(transport: Any) -> None:
        async def connect() -> None:
            async with mcp.Client(transport) as client:
                assert client.protocol_version == "2026-07-28"
                await use_tools(client)

        asyncio.run(connect())


def test_example() -> None:
    printed = subprocess.check_output([sys.executable, EXAMPLE, "68W"], text=True)
    assert printed == "matched\nCombat Medic Specialist -> 29-2043.00 Paramedics\n"
