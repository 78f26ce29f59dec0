"""Memory for LangChain agents and LangGraph graphs. Needs the ``langchain`` extra."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any, cast

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.runtime import Runtime
from langgraph.types import Command
from typing_extensions import NotRequired, TypedDict, Unpack

from halom._answer import Answer, ReadOptions, filters
from halom._client import AsyncHalom, Halom
from halom._run import BaseRun, Outcome, as_current, current_run, is_failure

__all__ = ["HalomMiddleware", "HalomState", "awrap_tool_call", "wrap_tool_call"]

_ToolResult = ToolMessage | Command[Any]


def wrap_tool_call(request: ToolCallRequest, handler: Callable[[ToolCallRequest], _ToolResult]) -> _ToolResult:
    """For a ``ToolNode``: reports a failed tool to the current run, and appends the known fix to its result."""
    run = current_run()
    try:
        result = handler(request)
    except Exception as error:
        _report(run, request, error)
        raise
    if run:
        for message in _failures(result, request):
            run.failure(message.text, tool=request.tool_call["name"])
            message.content = _appended(message, run._hint(message.text, request.tool_call["name"]).wait())
    return result


async def awrap_tool_call(
    request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_ToolResult]]
) -> _ToolResult:
    """``wrap_tool_call`` for a graph that is run with ``ainvoke`` or ``astream``."""
    run = current_run()
    try:
        result = await handler(request)
    except Exception as error:
        _report(run, request, error)
        raise
    if run:
        for message in _failures(result, request):
            run.failure(message.text, tool=request.tool_call["name"])
            message.content = _appended(message, await run._hint(message.text, request.tool_call["name"]))
    return result


def _report(run: BaseRun | None, request: ToolCallRequest, error: Exception) -> None:
    if run and is_failure(error):
        run.failure(error, tool=request.tool_call["name"])


def _failures(result: object, request: ToolCallRequest) -> list[ToolMessage]:
    """A tool may answer with a message, a command that holds it, or a list of those."""
    if isinstance(result, ToolMessage):
        return [result] if result.status == "error" and result.tool_call_id == request.tool_call["id"] else []
    if isinstance(result, Command):
        return _failures(list(result.update.values()) if isinstance(result.update, dict) else result.update, request)
    if isinstance(result, list):
        return [message for part in result for message in _failures(part, request)]
    return []


def _appended(message: BaseMessage, text: str) -> str | list[str | dict[Any, Any]]:
    if not text:
        return message.content
    if isinstance(message.content, str):
        return f"{message.content}\n\n{text}" if message.content else text
    return [*message.content, {"type": "text", "text": text}]


class _SavedRun(TypedDict):
    """Plain values, so that a run goes on from a checkpoint, in another process too."""

    id: str
    root_run_id: str | None
    subject_id: str | None
    prompt: str
    held_out: bool
    began_at_message: str | None


class HalomState(AgentState[Any]):
    halom_run: NotRequired[Annotated[_SavedRun, PrivateStateAttr]]


class HalomMiddleware(AgentMiddleware[HalomState, Any]):
    """Adds the lessons to the system prompt, reports failed tools, and appends the known fix to their results.

    Each invocation is a run. Inside a run of the same task type it is part of that run, and inside one of another it
    is a subagent. List it first, so that it sees tool results as the model will.

    Args:
        outcome: Judges the final state. Without it the outcome is unknown, or the enclosing run's to give.
        transcript: Whether to send the messages, from which Halom mines fixes.
    """

    state_schema = HalomState

    def __init__(
        self,
        memory: Halom | AsyncHalom,
        task_type: str,
        *,
        outcome: Callable[[HalomState], Outcome | None] | None = None,
        transcript: bool = True,
        **options: Unpack[ReadOptions],
    ) -> None:
        super().__init__()
        self._session = memory._session
        self._task_type = task_type
        self._judge = outcome
        self._sends_transcript = transcript
        self._options = filters(options)

    def before_agent(self, state: HalomState, runtime: Runtime[Any]) -> dict[str, Any]:
        run = self._joined()
        if run is None:
            run = self._new_run()
            _begin(run, run._read().wait())
        return _saved(run, state)

    async def abefore_agent(self, state: HalomState, runtime: Runtime[Any]) -> dict[str, Any]:
        run = self._joined()
        if run is None:
            run = self._new_run()
            _begin(run, await run._read())
        return _saved(run, state)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return handler(self._with_lessons(request))

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        return await handler(self._with_lessons(request))

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _ToolResult]
    ) -> _ToolResult:
        with as_current(self._run_of(request.state)):
            return wrap_tool_call(request, handler)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_ToolResult]]
    ) -> _ToolResult:
        with as_current(self._run_of(request.state)):
            return await awrap_tool_call(request, handler)

    def after_agent(self, state: HalomState, runtime: Runtime[Any]) -> None:
        run = self._run_of(state)
        if run is None or "halom_run" not in state:
            return
        messages = _since(state["halom_run"]["began_at_message"], state["messages"])
        replies = [message for message in messages if isinstance(message, AIMessage)]
        if self._judge:
            run._outcome = self._judge(state) or run._outcome
        run._report(
            [_chat_message(message) for message in messages] if self._sends_transcript else None,
            tokens=sum(reply.usage_metadata["total_tokens"] for reply in replies if reply.usage_metadata) or None,
            model=replies[-1].response_metadata.get("model_name") if replies else None,
        )

    async def aafter_agent(self, state: HalomState, runtime: Runtime[Any]) -> None:
        self.after_agent(state, runtime)

    def _enclosing(self) -> BaseRun | None:
        """Another client's run may be another tenant's."""
        run = current_run()
        return run if run and run._session is self._session else None

    def _joined(self) -> BaseRun | None:
        run = self._enclosing()
        return run if run and _words(run.task_type) == _words(self._task_type) else None

    def _new_run(self) -> BaseRun:
        if supervisor := self._enclosing():
            return supervisor._child(self._task_type, None, self._options)
        return BaseRun(self._session, self._task_type, options=self._options)

    def _run_of(self, state: AgentState[Any]) -> BaseRun | None:
        saved = cast(HalomState, state).get("halom_run")
        if (joined := self._joined()) or not saved:
            return joined
        run = BaseRun(self._session, self._task_type, saved["id"], saved["root_run_id"], saved["subject_id"])
        run.answer = Answer(saved["prompt"], held_out=saved["held_out"])
        return run

    def _with_lessons(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        run = self._run_of(request.state)
        system = request.system_message or SystemMessage("")
        if run is None or run.prompt in system.text:
            return request
        return request.override(system_message=system.model_copy(update={"content": _appended(system, run.prompt)}))


def _words(task_type: str) -> list[str]:
    return re.findall(r"[^\s_-]+", task_type.casefold())


def _begin(run: BaseRun, answer: Answer) -> None:
    run.answer = answer
    # No hook sees an agent that crashes, and an experiment must count those runs too.
    run._report()


def _saved(run: BaseRun, state: HalomState) -> dict[str, Any]:
    saved = _SavedRun(
        id=run.id,
        root_run_id=run.root_run_id,
        subject_id=run.subject_id,
        prompt=run.prompt,
        held_out=run.answer.held_out,
        began_at_message=state["messages"][-1].id if state["messages"] else None,
    )
    return {"halom_run": saved}


def _since(message_id: str | None, messages: Sequence[AnyMessage]) -> Sequence[AnyMessage]:
    """A thread's earlier turns were other runs, whose failures must not count again."""
    for index, message in enumerate(messages):
        if message.id == message_id:
            return messages[index if isinstance(message, HumanMessage) else index + 1 :]
    return messages


def _chat_message(message: AnyMessage) -> dict[str, object]:
    """LangChain's own converter drops a tool's status, keeps images, and raises on blocks that it does not know."""
    chat: dict[str, object] = {"role": "system" if isinstance(message, SystemMessage) else "user"}
    if isinstance(message, AIMessage):
        calls = [
            {"id": call["id"], "type": "function", "function": {"name": call["name"], "arguments": call["args"]}}
            for call in message.tool_calls
        ]
        chat = {"role": "assistant", "tool_calls": calls}
    elif isinstance(message, ToolMessage):
        chat = {"role": "tool", "tool_call_id": message.tool_call_id, "name": message.name}
        if message.status == "error":
            chat["is_error"] = True
    return {**chat, "content": message.text}
