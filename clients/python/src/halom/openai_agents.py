"""Memory for the OpenAI Agents SDK. Needs the ``openai-agents`` extra."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from agents import (
    Agent,
    RunConfig,
    RunContextWrapper,
    RunErrorDetails,
    RunItem,
    RunResult,
    RunResultStreaming,
    ToolErrorFormatterArgs,
    default_tool_error_function,
)
from agents.run_config import CallModelData, ModelInputData, ToolErrorFormatter
from agents.tool_context import ToolContext

from halom._run import BaseRun
from halom._wire import Error, describe

__all__ = ["HalomAdapter", "reporting"]

T = TypeVar("T")
_ErrorFunction = Callable[[RunContextWrapper[Any], Exception], str | Awaitable[str]]

# As many as Halom mines from one transcript.
_MAX_FAILED_CALLS = 1_000


class HalomAdapter:
    """Adds a run's lessons to the instructions, reports failed tools, and appends the known fix to their results.

    Args:
        subagents: Task types by agent name. These agents, handed off to or called as tools, get runs and lessons of
            their own. All others share ``run``.
    """

    def __init__(self, run: BaseRun, *, subagents: Mapping[str, str] | None = None) -> None:
        self.run = run
        self.subagent_runs: dict[str, BaseRun] = {}
        """By agent name, once that agent has been called. Give one an outcome with its ``finish``."""
        self._task_types = dict(subagents or {})
        self._errors: dict[str, object] = {}

    def run_config(self, base: RunConfig | None = None) -> RunConfig:
        """For ``Runner``. The input filter and error formatter of ``base`` still run, first."""
        config = base or RunConfig()
        own_filter = config.call_model_input_filter

        async def add_lessons(call: CallModelData[Any]) -> ModelInputData:
            data = await _resolved(own_filter(call)) if own_filter else call.model_data
            await self._start_subagent(call.agent)
            prompt = self._run_of(call.agent).prompt
            if prompt in (data.instructions or ""):
                return data
            return replace(data, instructions=_joined(data.instructions, prompt))

        formatter = _Formatter(self, config.tool_error_formatter)
        return replace(config, call_model_input_filter=add_lessons, tool_error_formatter=formatter)

    def record(self, result: RunResult | RunResultStreaming | RunErrorDetails) -> None:
        """Reports tokens, and the transcript from which fixes are mined. Also takes an exception's ``run_data``."""
        request = _request(result.input)
        transcripts: dict[BaseRun, list[object]] = {self.run: [*request]}
        for item in result.new_items:
            if item.type != "tool_approval_item":
                transcripts.setdefault(self._run_of(item.agent), [*request]).append(self._step(item))
        tokens = result.context_wrapper.usage.total_tokens or None
        for run, transcript in transcripts.items():
            run._report(transcript, tokens=tokens if run is self.run else None)

    def _step(self, item: RunItem) -> object:
        step: dict[str, Any] = dict(item.to_input_item())
        if item.type == "tool_call_output_item" and step.get("call_id") in self._errors:
            # The model was told only that something went wrong.
            step.update(output=self._errors[step["call_id"]], is_error=True)
        return step

    def _run_of(self, agent: object) -> BaseRun:
        return self.subagent_runs.get(getattr(agent, "name", ""), self.run)

    async def _start_subagent(self, agent: Agent[Any]) -> None:
        if agent.name in self._task_types and agent.name not in self.subagent_runs:
            run = self.run._child(self._task_types[agent.name], None, {})
            run.answer = await run._read()
            if self.subagent_runs.setdefault(agent.name, run) is run:
                run._report()

    async def _failed(self, context: RunContextWrapper[Any], tool: str, call_id: str, error: Error) -> str:
        run = self._run_of(getattr(context, "agent", None))
        run.failure(error, tool=tool)
        if len(self._errors) < _MAX_FAILED_CALLS:
            self._errors[call_id] = describe(error)
        return await run._hint(error, tool)


@dataclass
class _Formatter:
    adapter: HalomAdapter
    inner: ToolErrorFormatter | None

    async def __call__(self, call: ToolErrorFormatterArgs[Any]) -> str | None:
        hint = ""
        if call.kind != "approval_rejected":
            error = call.default_message if call.error is None else call.error
            hint = await self.adapter._failed(call.run_context, call.tool_name, call.call_id, error)
        message = await _resolved(self.inner(call)) if self.inner else None
        return _joined(message or call.default_message, hint) if hint else message


def reporting(error_function: _ErrorFunction = default_tool_error_function) -> _ErrorFunction:
    """Wraps a ``failure_error_function`` or ``timeout_error_function``, whose errors the SDK shows to nobody else.

    Outside an adapter's ``run_config`` it changes nothing.
    """

    async def report(context: RunContextWrapper[Any], error: Exception) -> str:
        hint = ""
        if isinstance(context, ToolContext) and context.run_config:
            formatter = context.run_config.tool_error_formatter
            if isinstance(formatter, _Formatter):
                hint = await formatter.adapter._failed(context, context.tool_name, context.tool_call_id, error)
        message = await _resolved(error_function(context, error))
        return _joined(message, hint) if hint else message

    return report


def _request(given: str | list[Any]) -> list[Any]:
    """The last user message alone: earlier turns were other runs, whose failures must not count again."""
    if isinstance(given, str):
        return [{"role": "user", "content": given}]
    return [item for item in given if isinstance(item, dict) and item.get("role") == "user"][-1:]


def _joined(text: str | None, addition: str) -> str:
    return f"{text}\n\n{addition}" if text else addition


async def _resolved(value: T | Awaitable[T]) -> T:
    return await value if inspect.isawaitable(value) else value
