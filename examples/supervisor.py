"""A supervisor and two subagents that learn from their runs. It needs `halom dev`, and no model, key or network."""

import sys
import uuid
from collections.abc import Callable

from halom import Halom, HalomError, Run

Tool = Callable[..., str]

COMPANIES = ["Acme", "Globex", "Initech"]


def look_up(subject: str, api_version: int | None = None) -> str:
    if api_version is None:
        raise PermissionError("Directory API returned 403")
    return f"{subject} has 120 staff"


def draft(subject: str, max_words: int | None = None) -> str:
    if max_words is None:
        raise ValueError("the draft is too long for the mail gateway")
    return f"We hear that {subject}."


def act(run: Run, tool: Tool, subject: str, needed: dict[str, int]) -> tuple[str, int]:
    """Stands in for a model, which passes the needed argument if its prompt says so, or else after it has failed."""
    system_prompt = "You help with sales leads.\n\n" + run.prompt
    told = {name: value for name, value in needed.items() if name in system_prompt}
    try:
        result, failed_calls = tool(subject, **told), 0
    except (PermissionError, ValueError) as error:
        result, failed_calls = tool(subject, **needed), 1
        run.failure(error, tool=tool.__name__, fix="pass " + ", ".join(f"{k}={v}" for k, v in needed.items()))
    run.finish("success", cost_usd=0.01 * (1 + failed_calls))
    return result, failed_calls


def supervise(memory: Halom, company: str, team: str) -> int:
    with memory.run(f"outreach_{team}") as run:
        run.decision("research before drafting")
        with run.subagent(f"research_{team}") as researcher:
            facts, in_research = act(researcher, look_up, company, {"api_version": 2})
        with run.subagent(f"drafting_{team}") as writer:
            _, in_drafting = act(writer, draft, facts, {"max_words": 80})
        run.finish("success")
    return in_research + in_drafting


def main() -> None:
    # New task types each time, so that the example always starts with an empty memory.
    team = uuid.uuid4().hex[:4]
    # A harness would keep the defaults, and go on without Halom. Here there would be nothing to see.
    with Halom(strict=True, timeout=10) as memory:
        for company in COMPANIES:
            print(f"{company}: {supervise(memory, company, team)} failed calls")
            memory.sync()
        for task_type in (f"research_{team}", f"drafting_{team}"):
            print(f"\nWhat {task_type} now reads:\n{memory.lessons(task_type).prompt}")


if __name__ == "__main__":
    try:
        main()
    except HalomError as error:
        sys.exit(f"{error}\nIs Halom running? Start it with ./halom dev")
