"""Puts the call and the result of a plain function through the gateway."""

import asyncio
import functools
import inspect
import json
from collections.abc import Callable, Collection, Coroutine
from dataclasses import dataclass
from typing import Any, cast, overload

from .answers import Decision
from .client import Lazaret


def for_model(decision: Decision) -> str:
    """What to tell a model: the fenced result, or why there is none."""
    text = decision.get("result", {}).get("text", "")
    if decision.get("outcome") == "done":
        return text or decision["message"]
    state = decision.get("outcome", decision["decision"])
    approval = f" Approval: {decision['approval']}" if decision["decision"] == "pending" else ""
    return f"{state} ({decision['rule']}): {decision['message']}{approval}\n{text}".rstrip()


@dataclass(frozen=True)
class guard:
    """A decorator. The function runs only if the gateway allows the call, and then returns for_model's text.

    The tool is SERVER.TOOL of a server with `client: true`. Arguments are JSON values. Those in `bound` leave the
    signature, so that no model sees them, and the gateway fills them in. An exception is cleaned as a result is.
    """

    lazaret: Lazaret
    tool: str
    bound: Collection[str] = ()

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, function: Callable[..., Coroutine[Any, Any, object]]
    ) -> Callable[..., Coroutine[Any, Any, str]]: ...

    @overload
    def __call__(self, function: Callable[..., object]) -> Callable[..., str]: ...

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        signature = self._visible(inspect.signature(function))

        def begin(*args: Any, **kwargs: Any) -> Any:
            call = signature.bind(*args, **kwargs)
            # The policy must see a default too, since the function will use it.
            call.apply_defaults()
            return self.lazaret.request("POST", "/v1/calls", {"tool": self.tool, "arguments": call.arguments})

        def plain(*args: Any, **kwargs: Any) -> str:
            begun = begin(*args, **kwargs)
            if begun.get("outcome") != "running":
                return for_model(begun)
            try:
                value = function(**begun["result"]["arguments"])
            except Exception as fault:
                value = fault
            return self._finish(begun["result"]["call"], value)

        async def awaited(*args: Any, **kwargs: Any) -> str:
            begun = await asyncio.to_thread(lambda: begin(*args, **kwargs))
            if begun.get("outcome") != "running":
                return for_model(begun)
            try:
                value = await function(**begun["result"]["arguments"])
            except Exception as fault:
                value = fault
            return await asyncio.to_thread(self._finish, begun["result"]["call"], value)

        wrapper: Any = functools.wraps(function)(awaited if inspect.iscoroutinefunction(function) else plain)
        # Frameworks build a tool's schema from these two.
        wrapper.__signature__ = signature
        hints = {name: hint for name, hint in wrapper.__annotations__.items() if name not in self.bound}
        wrapper.__annotations__ = {**hints, "return": str}
        return cast(Callable[..., Any], wrapper)

    def _visible(self, signature: inspect.Signature) -> inspect.Signature:
        parameters = signature.parameters.values()
        if any(each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) for each in parameters):
            raise TypeError("A policy names arguments, so a guarded function takes no *args, **kwargs or /.")
        if unknown := set(self.bound) - set(signature.parameters):
            raise TypeError(f"'bound' must list parameters of the function, which has none of {sorted(unknown)}.")
        return inspect.Signature([each for each in parameters if each.name not in self.bound], return_annotation=str)

    def _finish(self, call: str, value: object) -> str:
        report: dict[str, Any]
        if isinstance(value, Exception):
            report = {"text": f"{type(value).__name__}: {value}", "error": True}
        elif isinstance(value, str):
            report = {"text": value}
        else:
            # The function has acted by now, so a date or a Decimal must not lose its result.
            text = json.dumps(value, default=str, ensure_ascii=False)
            report = {"text": text, "structured": json.loads(text, parse_constant=str)}
        return for_model(self.lazaret.request("POST", f"/v1/calls/{call}", report))
