"""librdkafka partitions by CRC32 and Java by murmur2, so memory must not depend on where a record lands."""

import json

import pytest
from confluent_kafka import Producer

from support import FIX, ROOT


def produce(server, records, **settings):
    producer = Producer({"bootstrap.servers": server.kafka, "enable.idempotence": True, **settings})
    partitions = []
    for topic, key, event in records:
        value = event if isinstance(event, bytes) else json.dumps(event)
        producer.produce(
            topic, value, key, on_delivery=lambda error, sent: partitions.append(error or sent.partition())
        )
    assert producer.flush(30) == 0
    assert all(isinstance(partition, int) for partition in partitions), partitions
    return set(partitions)


@pytest.mark.parametrize(("partitioner", "compression"), [("consistent_random", "zstd"), ("fnv1a", "lz4")])
def test_pieces_of_a_run_meet_whatever_their_keys(server, memory, task, partitioner, compression):
    records = [("halom.failures", None, b"not json")]
    for number in range(12):
        run = {"task_type": task, "run_id": f"r{number}"}
        records += [
            ("halom.runs", f"run {number}", {**run, "outcome": "success" if number < 9 else "failure"}),
            ("halom.decisions", None, {**run, "content": "enrich before draft"}),
            ("halom.failures", task, {**run, "tool": "apollo", "error": f"Apollo 403 for ann{number}@example.com"}),
        ]
    assert len(produce(server, records, partitioner=partitioner, **{"compression.type": compression})) > 1
    # One of the same runs over HTTP, which takes Java's partitioner.
    memory.run(task, run_id="r0").failure("Apollo 403 for bo@example.com", tool="apollo", fix=FIX)
    memory.flush()

    items = {item["origin"]: item for item in server.items(task)}
    assert (items["failure"]["runs"], items["failure"]["fix"]) == (12, FIX)
    assert (items["decision"]["successes"], items["decision"]["failures"]) == (9, 3)
    assert "example.com" not in json.dumps(items)


def test_the_example_produces_a_lesson(server):
    server.python(ROOT / "examples/produce_to_kafka.py", HALOM_BOOTSTRAP_SERVERS=server.kafka)
    assert "Retry-After" in server.get("/v1/lessons", task_type="invoice_sync")["prompt"]
