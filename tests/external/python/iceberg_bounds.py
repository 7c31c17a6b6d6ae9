"""Prints each manifest's statistics by column, as PyIceberg reads them. It first writes one with every type."""

import json
import sys
import uuid
from decimal import Decimal

import fastavro
from pyiceberg import types as t
from pyiceberg.conversions import from_bytes, to_bytes
from pyiceberg.io.fsspec import FsspecFileIO
from pyiceberg.manifest import DataFile, DataFileContent, FileFormat, ManifestEntry, ManifestEntryStatus, write_manifest
from pyiceberg.partitioning import PartitionSpec
from pyiceberg.schema import Schema
from pyiceberg.typedef import Record
from pyiceberg.utils import datetime as times

COLUMNS = [
    (t.BooleanType(), False, True),
    (t.IntegerType(), -(2**31), 12594),
    (t.LongType(), -(2**63), 2**53 + 1),
    (t.FloatType(), -0.5, 1024.25),
    (t.DoubleType(), -1e300, 0.1),
    (t.DateType(), -1, 19875),
    (t.TimeType(), 1, 86399999999),
    (t.TimestampType(), -1, 1717243200000000),
    (t.TimestamptzType(), 0, 1717243200123456),
    (t.StringType(), "0x12", "Zürich\u0001"),
    (t.UUIDType(), uuid.UUID(int=1), uuid.UUID("3f6c1b52-8d0a-4e77-9b41-c2a5d7e90f13")),
    (t.DecimalType(9, 2), Decimal("-0.01"), Decimal("125.94")),
    (t.DecimalType(38, 10), Decimal("0E-10"), Decimal("123456789012345678.0123456789")),
]


def write(path):
    fields = [t.NestedField(id, f"c{id}", kind) for id, (kind, *_) in enumerate(COLUMNS, 1)]
    inner = t.StructType(fields.pop())
    schema = Schema(*fields, t.NestedField(100, "outer", inner))
    lower, upper = ({id: to_bytes(each[0], each[side]) for id, each in enumerate(COLUMNS, 1)} for side in (1, 2))
    file = DataFile.from_args(
        content=DataFileContent.DATA, file_path="a.parquet", file_format=FileFormat.PARQUET, partition=Record(),
        record_count=9, file_size_in_bytes=99, value_counts={id: id for id in lower}, lower_bounds=lower, upper_bounds=upper,
    )
    with write_manifest(2, PartitionSpec(), schema, FsspecFileIO({}).new_output(path), 1, "deflate") as writer:
        writer.add_entry(ManifestEntry.from_args(status=ManifestEntryStatus.ADDED, snapshot_id=1, data_file=file))


def typed(kind, raw):
    value = from_bytes(kind, raw)
    for known, convert in [
        (t.DateType, times.days_to_date), (t.TimeType, times.micros_to_time),
        (t.TimestampType, times.micros_to_timestamp), (t.TimestamptzType, times.micros_to_timestamptz),
    ]:
        if isinstance(kind, known):
            return convert(value).isoformat().replace("+00:00", "Z")
    if isinstance(kind, t.UUIDType):
        return str(uuid.UUID(bytes=raw))
    return format(value, "f") if isinstance(value, Decimal) else value if isinstance(value, (bool, float)) else str(value)


def statistics(path):
    reader = fastavro.reader(open(path, "rb"))
    schema = Schema.model_validate_json(reader.metadata["schema"])
    for entry in reader:
        yield {
            name: {
                schema.find_column_name(pair["key"]): typed(schema.find_type(pair["key"]), pair["value"])
                if name.endswith("bounds") else str(pair["value"])
                for pair in pairs
            }
            for name, pairs in entry["data_file"].items()
            if pairs and name.endswith(("_bounds", "_counts", "column_sizes"))
        }


write(sys.argv[1])
json.dump([list(statistics(path)) for path in sys.argv[1:]], sys.stdout)
