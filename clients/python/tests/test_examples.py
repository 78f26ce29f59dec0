from support import FIX, ROOT


def test_the_supervisors_subagents_stop_repeating_their_mistakes(server):
    output = server.python(ROOT / "examples/supervisor.py", HALOM_NAMESPACE="example").stdout
    failed_calls = [int(line.split()[-3]) for line in output.splitlines() if line.endswith("failed calls")]
    assert failed_calls == [2, 0, 0]
    research, drafting = output.split("<halom-lessons>")[1:]
    assert ("api_version" in research, "max_words" in research) == (True, False)
    assert ("api_version" in drafting, "max_words" in drafting) == (False, True)


def test_the_manuals_first_example(server):
    example = (ROOT / "docs/python.md").read_text().split("```python")[1].split("```")[0]
    server.python("-c", example, HALOM_NAMESPACE="manual")
    assert FIX in server.get("/v1/lessons", task_type="lead_enrichment", namespace="manual")["prompt"]
