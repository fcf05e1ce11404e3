"""Usage: drive.py STEPS COMMAND...

Runs the steps, [[METHOD, PARAMS], ...], through the official Python client,
and prints a line for each.
"""

import asyncio
import json
import os
import sys
from typing import Any

from mcp import Client, MCPError, StdioServerParameters


async def main(steps: str, command: str, *args: str) -> None:
    server = StdioServerParameters(command=command, args=list(args), env=dict(os.environ))
    async with Client(server, read_timeout_seconds=300) as client:
        methods: dict[str, Any] = {
            "tools/list": client.list_tools,
            "tools/call": client.call_tool,
            "resources/list": client.list_resources,
            "resources/read": client.read_resource,
            "prompts/list": client.list_prompts,
            "prompts/get": client.get_prompt,
        }
        for method, params in json.loads(steps):
            try:
                result = await methods[method](**params)
                print(result.model_dump_json(by_alias=True, exclude_none=True))
            except MCPError as fault:
                print(json.dumps({"fault": str(fault)}))


asyncio.run(main(*sys.argv[1:]))
