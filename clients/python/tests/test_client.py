"""Needs the variables that `examples/procurement/run --stay` prints."""

import asyncio
import inspect
import os
import runpy
import unittest
from decimal import Decimal
from pathlib import Path

from lazaret_client import Lazaret, LazaretError, guard
from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

CLIENT = Path(__file__).parents[1]
PAGE = os.environ["PORTAL_URL"] + "/catalogue"


class ClientTest(unittest.TestCase):
    def setUp(self) -> None:
        self.task = Lazaret().create_task("Test the client", {"tools": ["desk.reserve", "crm.list_orders"]})
        self.lazaret = Lazaret(token=self.task["token"] + "\r\n")

    def test_reads_a_file_and_checks_a_reply(self) -> None:
        document = self.lazaret.ingest(CLIENT / "../../examples/quotation.pdf", profile="quotation", main=False)
        self.assertEqual(document["source"]["name"], "quotation.pdf")
        self.assertIn("total", document["fields"])
        self.assertIn("Washer M8", self.lazaret.search(document["id"], "washer & steel")["passages"][0]["text"])
        self.assertIn("BEGIN EXTERNAL", self.lazaret.fenced(document["id"]))
        self.assertIn(document["id"], self.lazaret.provenance("Q-4471")["documents"])
        self.assertEqual(next(self.lazaret.documents())["id"], document["id"])
        self.assertEqual(self.lazaret.verify("It is €999.")["unsupported"], [{"value": "€999", "kind": "amount"}])
        self.assertEqual(self.lazaret.scan("Grü\u200bße")["text"].strip(), "Grüße")

    def test_a_refusal_is_an_answer_and_a_bad_request_raises(self) -> None:
        self.assertEqual(self.lazaret.fetch("ftp://127.0.0.1/")["reason"]["code"], "egress-scheme")
        self.assertEqual([tool["name"] for tool in self.lazaret.tools()], ["crm.list_orders"])
        self.assertEqual(self.lazaret.call("crm.list_orders")["result"]["structured"]["orders"], ["O-1001"])
        self.assertEqual(self.lazaret.call("crm.price_list")["rule"], "no-such-tool")
        with self.assertRaisesRegex(LazaretError, "404 not-found"):
            self.lazaret.document("no?such#id")
        Lazaret().revoke_task(self.task["task"])
        with self.assertRaisesRegex(LazaretError, "401 unauthorized"):
            self.lazaret.tools()

    def test_a_guarded_function_runs_once_and_only_within_the_policy(self) -> None:
        ran = []

        @guard(self.lazaret, "desk.reserve", bound=["customer"])
        def reserve(customer: str, item: str, quantity: float = 500) -> list[Decimal]:
            ran.append((customer, item, repr(quantity)))
            return [Decimal("12.50")]

        self.assertEqual(list(inspect.signature(reserve).parameters), ["item", "quantity"])
        self.assertRegex(reserve("crate"), r"^pending \(arguments.max\)")
        for _ in range(2):
            self.assertRegex(reserve("crate", 100.0), r"(?s)BEGIN EXTERNAL.*12\.50")
        self.assertEqual(ran, [("C-1", "crate", "100.0")])

    def test_an_exception_comes_back_fenced(self) -> None:
        @guard(self.lazaret, "desk.reserve", bound=["customer"])
        async def reserve(customer: str, quantity: int) -> None:
            raise LookupError("Ask night.desk@elsewhere.test")

        self.assertRegex(asyncio.run(reserve(1)), r"(?s)^failed.*BEGIN EXTERNAL.*LookupError")
        self.assertTrue(self.lazaret.provenance("night.desk@elsewhere.test")["external"])

    def test_the_pydantic_ai_example(self) -> None:
        turns = [
            ToolCallPart("read_page", {"url": PAGE}),
            ToolCallPart("reserve", {"item": "crate", "quantity": 5000}),
            ToolCallPart("reserve", {"item": "crate", "quantity": 40}),
            TextPart("Reserved as R-5001, at EUR 9.99 each."),
            TextPart("Reserved as R-5001, at EUR 14.20 each."),
        ]
        told = []

        def model(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
            self.assertEqual(list(info.function_tools[1].parameters_json_schema["properties"]), ["item", "quantity"])
            told.append(str(getattr(messages[-1].parts[-1], "content", "")))
            return ModelResponse([turns.pop(0)])

        buyer = runpy.run_path(str(CLIENT / "examples/pydantic_ai_buyer.py"))["buyer"]
        reply = buyer(FunctionModel(model), self.lazaret).run_sync("Reserve crates.").output

        self.assertEqual(reply, "Reserved as R-5001, at EUR 14.20 each.")
        for text, expected in zip(told[1:], ["BEGIN EXTERNAL", "pending", "C-1", "EUR 9.99"], strict=True):
            self.assertIn(expected, text)


if __name__ == "__main__":
    unittest.main()
