"""Looks up a military code over MCP. Works with version 1.x or 2.x of `pip install mcp`.

Usage: python mcp_client.py 68W
"""

import asyncio
import os
import sys

from mcp import ClientSession, StdioServerParameters, stdio_client


async def look_up(code: str) -> None:
    # The client passes on few variables by itself; dutyref reads DUTYREF_HOME and DUTYREF_TOKEN.
    server = StdioServerParameters(
        command="dutyref", args=["mcp"], env=dict(os.environ)
    )
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        result = await session.call_tool("lookup_crosswalk", {"military_code": code})

    reply = result.model_dump(by_alias=True)["structuredContent"]
    print(reply["outcome"])
    for row in reply["results"]:
        for occupation in row["occupations"]:
            print(
                row["military_title"],
                "->",
                occupation["onet_code"],
                occupation["civilian_title"],
            )


if __name__ == "__main__":
    asyncio.run(look_up(sys.argv[1]))
