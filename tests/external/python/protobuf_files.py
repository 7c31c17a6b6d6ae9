"""What protoc makes of .proto texts, and what confluent-kafka's own Protobuf serializer writes."""

import importlib
import json
import pathlib
import sys
import tempfile

import grpc_tools
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import json_format
from google.type import date_pb2
from grpc_tools import protoc

INCLUDED = [pathlib.Path(grpc_tools.__file__).parent / "_proto", pathlib.Path(date_pb2.__file__).parents[2]]


def compiles(folder, name, text):
    pathlib.Path(folder, name).write_text(text)
    return protoc.main(["protoc", f"-I{folder}", *(f"-I{it}" for it in INCLUDED), f"--python_out={folder}", name]) == 0


def validity(folder, texts):
    return [compiles(folder, "case.proto", text) for text in texts]


def originals(_, paths):
    """Google's own text of each file, where these packages have it."""
    found = {path: root / path for path in paths for root in INCLUDED if (root / path).exists()}
    return {path: file.read_text() for path, file in found.items()}


def messages(folder, request):
    assert compiles(folder, "topic.proto", request["schema"])
    sys.path.append(folder)
    module, registry = importlib.import_module("topic_pb2"), SchemaRegistryClient.new_client({"url": "mock://"})
    printed = []
    for name, record in request["records"]:
        kind = module
        for part in name.split("."):
            kind = getattr(kind, part)
        message = json_format.ParseDict(record, kind())
        data = ProtobufSerializer(kind, registry)(message, SerializationContext("topic", MessageField.VALUE))
        printed.append({"id": registry.get_latest_version("topic-value").schema_id, "texts": [data.hex(), repr(data)]})
    return printed


with tempfile.TemporaryDirectory() as scratch:
    json.dump(globals()[sys.argv[1]](scratch, json.load(sys.stdin)), sys.stdout)
