// Usage: drive.mjs STEPS COMMAND...
// Runs the steps, [[METHOD, PARAMS], …], through the official TypeScript client, and prints a line for each.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [steps, command, ...args] = process.argv.slice(2);
const client = new Client({ name: "lazaret-test", version: "1" });
const patience = { timeout: 300_000 };
await client.connect(new StdioClientTransport({ command, args, env: process.env }), patience);
const methods = {
  "tools/list": (params) => client.listTools(params, patience),
  "tools/call": (params) => client.callTool(params, undefined, patience),
  "resources/list": (params) => client.listResources(params, patience),
  "resources/read": (params) => client.readResource(params, patience),
  "prompts/list": (params) => client.listPrompts(params, patience),
  "prompts/get": (params) => client.getPrompt(params, patience),
};
for (const [method, params] of JSON.parse(steps)) {
  console.log(JSON.stringify(await methods[method](params).catch((e) => ({ fault: e.message }))));
}
await client.close();
