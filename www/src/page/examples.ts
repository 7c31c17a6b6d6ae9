// Cases that teach, each with two sentences on what to notice.
import type { Case } from "../../wasm/full.js";
import type { Tab } from "../message/context.js";
import { field, record } from "../ui/schema-text.js";

export interface Example {
  title: string;
  notice: string;
  case: Case;
  tab?: Tab;
}

const optional = (name: string, type: string) =>
  field(name, `["null", "${type}"]`, '\n      "default": null');
const json = (...members: string[]) => `{\n  ${members.join(",\n  ")}\n}`;

const [id, customer, total] = [field("id", "long"), field("customer", "string"), field("total", "long")];
const discount = field("discount", "int", '"default": 0');
const order = ['"id": 1337', '"customer": "Martin"'];
const stage = (symbols: string) =>
  field(
    "stage",
    `{\n      "type": "enum",\n      "name": "Stage",\n      "symbols": [${symbols}]\n    }`,
    '"default": "UNKNOWN"',
  );
const money = '{\n      "type": "bytes", "logicalType": "decimal",\n      "precision": 10, "scale": 2\n    }';
const time = (unit: string) => `{\n      "type": "long",\n      "logicalType": "timestamp-${unit}"\n    }`;
const children = field("children", '{\n      "type": "array", "items": "Category"\n    }');
const customerWithAddress = record("Customer", field("name", "string"), field("address", "Address"));

export const OPENING: Case = {
  writer: record(
    "shop.Order",
    id,
    customer,
    field("qty", "int"),
    field("placedAt", time("millis")),
    optional("coupon", "string"),
  ),
  reader: record(
    "shop.Order",
    id,
    field("buyer", "string", '\n      "aliases": ["customer"]'),
    field("qty", "long"),
    field("placedAt", time("millis")),
    discount,
  ),
  record: json(...order, '"qty": 3', '"placedAt": "2024-06-01T12:00:00Z"', '"coupon": "SPRING"'),
};

const proto = (version: number, ...fields: string[]) =>
  `syntax = "proto${version}";\n\nmessage Order {\n  ${fields.join(";\n  ")};\n}`;

export const EXAMPLES: Example[] = [
  {
    title: "Start empty",
    notice: "Paste the schema that writes your data as the writer. Undo returns to what you had.",
    case: { writer: "" },
  },
  {
    title: "A tour of resolution",
    notice:
      "The reader renames one field by alias, widens one, adds one and drops one. Point at any byte or value to see where it comes from.",
    case: OPENING,
  },
  {
    title: "Add a field with a default",
    notice:
      "Orders gain a discount, and the old finance reader carries on by skipping it. The default is what lets new code read old orders too.",
    case: {
      writer: record("Order", id, customer, total, discount),
      reader: record("Order", id, customer, total),
      record: json(...order, '"total": 4999', '"discount": 500'),
      newer: "writer",
    },
  },
  {
    title: "Remove a field that is still read",
    notice:
      "The discount has no default and the total is gone, so the old finance reader stops. Neither side can read the other, which leaves no safe order.",
    case: {
      writer: record("Order", id, customer, field("discount", "int")),
      reader: record("Order", id, customer, total),
      record: json(...order, '"discount": 500'),
      newer: "writer",
    },
  },
  {
    title: "Server upgrades first: requests",
    notice:
      "Old clients write requests and the new server reads them, so requests need backward compatibility. The new field's default provides it.",
    case: {
      writer: record("SearchRequest", field("query", "string")),
      reader: record("SearchRequest", field("query", "string"), field("limit", "int", '"default": 20')),
      record: json('"query": "bolts"'),
      newer: "reader",
    },
  },
  {
    title: "Server upgrades first: responses",
    notice:
      "The new server writes responses and old clients read them, so responses need forward compatibility. A new field needs no default here, since old clients skip it.",
    case: {
      writer: record("SearchResponse", field("hits", "int"), field("millis", "long")),
      reader: record("SearchResponse", field("hits", "int")),
      record: json('"hits": 42', '"millis": 87'),
      newer: "writer",
    },
  },
  {
    title: "Rename without an alias",
    notice:
      "A registry accepts this, yet every email address is read as null. Choose Fix it to add the alias.",
    case: {
      writer: record("User", id, optional("email", "string")),
      reader: record("User", id, optional("emailAddress", "string")),
      record: json('"id": 7', '"email": "sam@example.com"'),
      newer: "reader",
    },
  },
  {
    title: "A new enum symbol",
    notice:
      "The old reader has a default, but on the field, where it covers only a missing field. To cover an unknown symbol it must be on the enum.",
    case: {
      writer: record("Parcel", stage('"UNKNOWN", "SENT", "RETURNED"')),
      reader: record("Parcel", stage('"UNKNOWN", "SENT"')),
      record: json('"stage": "RETURNED"'),
      newer: "writer",
    },
  },
  {
    title: "Precision lost in a promotion",
    notice:
      "Avro lets a long be read as a double, and no registry objects. Look at the last digit of the resolved id.",
    case: {
      writer: record("Payment", id),
      reader: record("Payment", field("id", "double")),
      record: json('"id": 9007199254740993'),
      newer: "reader",
    },
  },
  {
    title: "Read, modify, write",
    notice:
      "An old service reads a new profile and saves it back. Both directions are compatible, and the phone number is still lost.",
    case: {
      writer: record("Profile", field("name", "string"), optional("phone", "string")),
      reader: record("Profile", field("name", "string")),
      record: json('"name": "Sam"', '"phone": "+1 555 0100"'),
      newer: "writer",
    },
    tab: "round-trip",
  },
  {
    title: "A recursive type",
    notice:
      "A Category holds further categories by naming itself. One new field with a default applies at every level.",
    case: {
      writer: record("Category", field("name", "string"), children),
      reader: record(
        "Category",
        field("name", "string"),
        field("hidden", "boolean", '"default": false'),
        children,
      ),
      record: json('"name": "Tools"', '"children": [\n    {"name": "Saws", "children": []}\n  ]'),
      newer: "reader",
    },
  },
  {
    title: "A referenced type changes",
    notice:
      "Customer is the same on both sides, but the reader's Address gained a field with no default. Click the finding to open the reference at that field.",
    case: {
      writer: customerWithAddress,
      reader: customerWithAddress,
      references: [record("Address", field("city", "string"))],
      readerReferences: [record("Address", field("city", "string"), field("country", "string"))],
      record: json('"name": "Sam"', '"address": {"city": "Lisbon"}'),
      newer: "reader",
    },
  },
  {
    title: "A message from Kafka",
    notice:
      "These bytes were printed by a Python consumer, and begin with a Confluent header. The 19-digit id and the decimal come out exactly.",
    case: {
      writer: record("Invoice", id, field("total", money), field("paidAt", time("micros"))),
      bytes: String.raw`b'\x00\x00\x00\x02\xe6\xd6\x97\xbd\xfa\xf7\xe0\x89\xfb\xca\x01\x04\x13\x87\x80\xc0\xee\xee\xda\xf4\x8c\x06'`,
    },
  },
  {
    title: "One record in six formats",
    notice:
      "This is the Person record from Designing Data-Intensive Applications. Avro is the smallest because its bytes hold no field names or tags.",
    case: {
      writer: record(
        "Person",
        field("userName", "string"),
        optional("favoriteNumber", "long"),
        field("interests", '{\n      "type": "array", "items": "string"\n    }'),
      ),
      record: json(
        '"userName": "Martin"',
        '"favoriteNumber": 1337',
        '"interests": ["daydreaming", "hacking"]',
      ),
    },
    tab: "sizes",
  },
  {
    title: "Protobuf: int64 to int32",
    notice:
      "Both types are varints, so the reader takes the bytes and keeps their low 32 bits. Nothing fails, and Confluent's registry accepts the change.",
    case: {
      writer: proto(3, "string customer = 1", "int64 cents = 2"),
      reader: proto(3, "string customer = 1", "int32 cents = 2"),
      record: json('"customer": "Martin"', '"cents": 4294967301'),
      newer: "reader",
    },
  },
  {
    title: "Protobuf: a reused number",
    notice:
      "The bytes hold field numbers, not names, so an old coupon code is read as the new flag. Reserve the number of every field that you remove.",
    case: {
      writer: proto(3, "string customer = 1", "int32 coupon = 2"),
      reader: proto(3, "string customer = 1", "bool refunded = 2"),
      record: json('"customer": "Martin"', '"coupon": 50'),
      newer: "reader",
    },
  },
  {
    title: "Protobuf: a new required field",
    notice:
      "No old message has the new field, so the reader refuses every one. A field that is added must be optional.",
    case: {
      writer: proto(2, "required int64 id = 1"),
      reader: proto(2, "required int64 id = 1", "required string region = 2"),
      record: json('"id": 1337'),
      newer: "reader",
    },
  },
];
