"""Answers each case on standard input with protoc and Google's Python runtime."""

import json
import math
import pathlib
import sys
import tempfile

import grpc_tools
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory
from google.protobuf.message import DecodeError
from grpc_tools import protoc


def compiled(texts):
    """The class `Order` of each text. Each has a package of its own, so one run of protoc does for all."""
    with tempfile.TemporaryDirectory() as folder:
        for index, text in enumerate(texts):
            pathlib.Path(folder, f"{index}.proto").write_text(text)
        names = [f"{index}.proto" for index in range(len(texts))]
        included = pathlib.Path(grpc_tools.__file__).parent / "_proto"
        options = [f"-I{folder}", f"-I{included}", "--include_imports", f"--descriptor_set_out={folder}/set"]
        assert protoc.main(["protoc", *options, *names]) == 0
        files = descriptor_pb2.FileDescriptorSet.FromString(pathlib.Path(folder, "set").read_bytes()).file
    pool = descriptor_pool.DescriptorPool()
    for file in files:
        pool.Add(file)
    return [message_factory.GetMessageClass(pool.FindFileByName(it).message_types_by_name["Order"]) for it in names]


def is_map(field):
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def is_same_item(written, read, value, other):
    if (written.message_type is None) != (read.message_type is None):
        return False
    if written.message_type is not None:
        kinds = {it.message_type.name for it in (written, read) if it.message_type.file.package == "google.protobuf"}
        has_other_meaning = len(kinds) == 2 and bool(kinds & {"Timestamp", "Duration", "FieldMask"})
        return not has_other_meaning and not has_changed(value, other)
    if written.enum_type and read.enum_type:
        own, theirs = (it.enum_type.values_by_number.get(value) for it in (written, read))
        if own and own.name in read.enum_type.values_by_name:
            return read.enum_type.values_by_name[own.name].number == other
        if theirs and theirs.name in written.enum_type.values_by_name:
            return False
    if isinstance(value, float) != isinstance(other, float):
        return False
    if isinstance(value, float) and math.isnan(value):
        return math.isnan(other)
    return value == other or isinstance(value, str) and value.encode() == other


def items(field, value):
    """A map's entries are a list of messages too."""
    if is_map(field):
        return [value.GetEntryClass()(key=key, value=value[key]) for key in sorted(value)]
    return list(value) if field.is_repeated else [value]


def has_changed(message, other):
    """Whether a program that asks `other` for a field of `message` gets another value. A dropped field is none."""
    given, taken = ({field.number for field, _ in it.ListFields()} for it in (message, other))
    is_entry = message.DESCRIPTOR.GetOptions().map_entry
    for written in message.DESCRIPTOR.fields:
        read, namesake = other.DESCRIPTOR.fields_by_number.get(written.number), other.DESCRIPTOR.fields_by_name.get(written.name)
        is_set = written.number in given or is_entry
        if is_set and namesake and namesake.number != written.number:
            return True
        if not read:
            continue
        value, gotten = getattr(message, written.name), getattr(other, read.name)
        if not is_set:
            is_plain = all(not it.is_repeated and it.message_type is None for it in (written, read))
            if is_plain and (value or gotten) and not is_same_item(written, read, value, gotten):
                return True
            continue
        if is_map(read) and not is_map(written):
            return True
        own, theirs = items(written, value), items(read, gotten)
        if read.has_presence and read.number not in taken and not other.DESCRIPTOR.GetOptions().map_entry:
            return True
        if is_map(written) and not is_map(read):
            if len(own) != len(theirs) or not all(any(is_same_item(written, read, a, b) for b in theirs) for a in own):
                return True
        elif len(own) != len(theirs) or not all(is_same_item(written, read, *pair) for pair in zip(own, theirs)):
            return True
    return False


def as_json(message):
    """None for a value that has no JSON form, such as a proto2 string that is not UTF-8."""
    try:
        text = json_format.MessageToJson(message, preserving_proto_field_name=True, indent=None)
        return None if "b'" in text or 'b\\"' in text else text
    except (json_format.Error, ValueError, TypeError, AttributeError):
        return None


def parsed(kind, data):
    try:
        message = kind.FromString(data)
        return message if message.IsInitialized() else None
    except DecodeError:
        return None


def answer(writer, reader, record, ours):
    message = json_format.Parse(record, writer())
    data = bytes.fromhex(ours)
    own = message.SerializeToString(deterministic=True)
    result = {"hex": own.hex(), "isSameMessage": writer.FromString(data).SerializeToString(deterministic=True) == own}
    other = parsed(reader, data)
    if other is None:
        return {**result, "fails": True}
    returned = parsed(writer, other.SerializeToString())
    try:
        is_changed = has_changed(message, other)
    except UnicodeDecodeError:
        is_changed = True
    return {**result, "resolved": as_json(other), "isChanged": is_changed, "returned": returned and as_json(returned)}


cases = json.load(sys.stdin)
writers, readers = (compiled([case[side] for case in cases]) for side in ("writer", "reader"))
answers = [[answer(*sides, *each) for each in case["records"]] for case, *sides in zip(cases, writers, readers)]
json.dump(answers, sys.stdout)
