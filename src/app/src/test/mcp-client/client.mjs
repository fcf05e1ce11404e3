// Relays calls from McpTest to a server through the official TypeScript client, one JSON line each way.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [target, ...rest] = process.argv.slice(2);
const client = new Client({ name: "lazaret-test", version: "1" });
const patience = { timeout: 300_000 };
await client.connect(
  target.startsWith("http")
    ? new StreamableHTTPClientTransport(new URL(target), {
        requestInit: { headers: { Authorization: `Bearer ${rest[0]}` } },
      })
    : new StdioClientTransport({ command: target, args: rest, env: process.env }),
  patience,
);
// After this, the client checks each result against its tool's output schema.
console.log(JSON.stringify(await client.listTools()));
for await (const line of createInterface({ input: process.stdin })) {
  const result = await client
    .callTool(JSON.parse(line), undefined, patience)
    .catch((fault) => ({ fault: fault.message }));
  console.log(JSON.stringify(result));
}
await client.close();
