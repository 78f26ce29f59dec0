"""Reports a run straight to Kafka, with confluent-kafka. It needs `halom dev`, or HALOM_BOOTSTRAP_SERVERS."""

import json
import os
import sys
import uuid

from confluent_kafka import Producer

run = {
    "task_type": "invoice_sync",
    "run_id": str(uuid.uuid4()),
    "outcome": "success",
    "failures": [{"tool": "ledger", "error": "Ledger API returned 429", "fix": "wait for Retry-After"}],
}

servers = os.environ.get("HALOM_BOOTSTRAP_SERVERS", "127.0.0.1:9092")
producer = Producer({"bootstrap.servers": servers, "enable.idempotence": True})
errors: list[object] = []
# Any key will do, and any partitioner: Halom routes each record again by its task type.
producer.produce("halom.runs", json.dumps(run), on_delivery=lambda error, _: errors.append(error))
producer.flush(10)
if errors != [None]:
    sys.exit(f"Kafka at {servers} did not take the run: {errors[0] if errors else 'no answer in 10 s'}")
print("Sent. See it with: ./halom lessons invoice_sync")
