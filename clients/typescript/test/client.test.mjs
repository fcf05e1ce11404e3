// Needs the variables that `examples/procurement/run --stay` prints.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lazaret } from "lazaret-client";

const { LAZARET_URL: url, LAZARET_TOKEN, PORTAL_URL } = process.env;
const parent = new Lazaret({ url: url + "/", token: LAZARET_TOKEN });

async function newTask() {
  const boundary = { tools: ["desk.reserve", "crm.list_orders"] };
  const { task, token } = await parent.createTask({ purpose: "Test the client", boundary });
  return { task, lazaret: new Lazaret({ url, token }) };
}

test("reads a file and a page, and checks a reply", async () => {
  const { lazaret } = await newTask();
  const file = await readFile(new URL("../../../examples/quotation.pdf", import.meta.url));
  const { id, source, fields } = await lazaret.ingest(file, {
    name: "Angebot März.pdf",
    profile: "quotation",
  });
  assert.equal(source.name, "Angebot März.pdf");
  assert.ok(fields.total);
  assert.match((await lazaret.search(id, "washer & steel")).passages[0].text, /Washer M8/);
  assert.match(await lazaret.fenced(id), /BEGIN EXTERNAL/);
  assert.ok((await lazaret.provenance("Q-4471")).documents.includes(id));
  const listed = [];
  for await (const each of lazaret.documents()) listed.push(each.id);
  assert.equal(listed[0], id);
  assert.match((await lazaret.fetch(PORTAL_URL + "/catalogue")).text, /14\.20/);
  assert.deepEqual((await lazaret.verify("It is EUR 14.20, or €999.")).unsupported, [
    { value: "€999", kind: "amount" },
  ]);
  assert.equal((await lazaret.scan("Grü\u200bße")).text.trim(), "Grüße");
});

test("a refusal is an answer, and a bad request throws", async () => {
  const { task, lazaret } = await newTask();
  assert.deepEqual(
    (await lazaret.tools()).map((tool) => tool.name),
    ["crm.list_orders"],
  );
  assert.deepEqual((await lazaret.call("crm.list_orders")).result.structured.orders, ["O-1001"]);
  assert.equal((await lazaret.call("crm.price_list")).rule, "no-such-tool");
  const mail = { to: ["kim@acme.test"], subject: "Crates", text: "We accept." };
  assert.equal((await lazaret.sendMail(mail)).decision, "pending");
  await assert.rejects(lazaret.document("no?such#id"), { status: 404, code: "not-found" });
  await assert.rejects(lazaret.search("..", "total"), TypeError);
  await parent.revokeTask(task);
  await assert.rejects(lazaret.tools(), { name: "LazaretError", status: 401 });
});

test("a guarded function runs once, and only within the policy", async () => {
  const { lazaret } = await newTask();
  const ran = [];
  const reserve = lazaret.guard("desk.reserve", async (args) => {
    ran.push(args);
    if (args.quantity === 13) throw new RangeError("Out of stock");
    return { serial: 2n ** 64n };
  });
  assert.match(await reserve({ quantity: 500 }), /^pending \(arguments.max\)/);
  assert.match(await reserve({ quantity: 2, customer: "C-2" }), /^denied \(bind\)/);
  assert.match(await reserve({ quantity: 2 }), /BEGIN EXTERNAL.*18446744073709551616/s);
  assert.match(await reserve({ quantity: 2 }), /BEGIN EXTERNAL.*18446744073709551616/s);
  assert.match(await reserve({ quantity: 13 }), /^failed.*BEGIN EXTERNAL.*Out of stock/s);
  assert.deepEqual(ran, [
    { quantity: 2, customer: "C-1" },
    { quantity: 13, customer: "C-1" },
  ]);
});
