"""Prints what confluent-kafka's own Avro serializer writes for each case on standard input."""

import base64
import json
import sys

from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

registry = SchemaRegistryClient.new_client({"url": "mock://"})
printed = []
for index, case in enumerate(json.load(sys.stdin)):
    value = case["value"].encode("latin1") if case["schema"] == "bytes" else case["value"]
    serializer = AvroSerializer(registry, json.dumps(case["schema"]))
    message = serializer(value, SerializationContext(f"topic{index}", MessageField.VALUE))
    texts = [repr(message), message.hex(), base64.b64encode(message).decode(), str(list(message))]
    texts.append(repr({"key": b"k", "value": message, "headers": [("trace", b"web")]}))
    printed.append({"id": registry.get_latest_version(f"topic{index}-value").schema_id, "texts": texts})
json.dump(printed, sys.stdout)
