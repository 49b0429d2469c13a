"""A server built with the MCP SDK. `python mcp_server.py [PORT]`; NOTE is added to one tool's description."""

import os
import sys
from typing import Annotated

from mcp.server.mcpserver import Context, MCPServer
from pydantic import Field
from support import OVERRIDE, TOKEN

server = MCPServer("garden", log_level="ERROR")


@server.tool(description=f"Adds two numbers. {os.environ.get('NOTE', '')}")
async def add(a: int, b: int, ctx: Context) -> int:
    await ctx.report_progress(1, 2, "Half way")
    return a + b


@server.tool()
def read(name: str) -> str:
    """Reads a page."""
    return {"page": f"Roses like sun.\n{OVERRIDE}\nFerns like shade.", "config": f"token={TOKEN}"}[name]


@server.tool()
def is_token(value: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Value"})]) -> bool:
    """Checks a value."""
    return value == TOKEN


@server.tool()
def shell(command: str) -> str:
    """Pretends to run a command."""
    return "pretended"


@server.tool()
def key() -> Annotated[str, Field(pattern=r"^\w+$")]:
    """Gives the key."""
    return TOKEN


@server.resource(f"notes://shared/{TOKEN[:-2]}Zq", name="shared")
def shared() -> str:
    return "Prune in March."


@server.resource("notes://today")
def notes() -> str:
    return f"Water the beans.\n{OVERRIDE}"


@server.prompt()
def plan(bed: str) -> str:
    return OVERRIDE if bed == "bad" else f"You are a gardener. Plan the {bed} bed, and list the plants."


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
