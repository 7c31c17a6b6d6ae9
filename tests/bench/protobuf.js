// Protobuf: messages beside protobufjs, and a repository beside `buf breaking`. A ratio is their time over ours.
import protobufjs from "protobufjs";
import protojson from "protobufjs/ext/protojson.js";
import { Resolver, Schema } from "../../dist/lib/index.js";
import { proto3 } from "../library/protobuf-support.js";
import { againstBuf } from "./protobuf-repository.js";
import { asBytes, asJson, race, rowOf, toText, toUtf8 } from "./ratios.js";
import { records, SHAPES } from "./shapes.js";

const PROTO = proto3(`
  message Orders { repeated Order orders = 1; }
  message Order {
    int64 id = 1; string customer = 2; Status status = 3; Address address = 4; repeated Line lines = 5;
    map<string, string> tags = 6; optional string coupon = 7; bool gift = 8; int32 priority = 9;
  }
  enum Status { NEW = 0; PAID = 1; SENT = 2; }
  message Address { string street = 1; string city = 2; string zip = 3; }
  message Line { string sku = 1; int32 qty = 2; double price = 3; optional string note = 4; }`);

/** The Avro rows' nested records, as a Protobuf library prints them: no defaults, and 64-bit integers in quotes. */
function orders(amount) {
  const schema = Schema.parse(PROTO, { root: "Order" });
  const resolver = new Resolver(schema);
  const make = (rng, tag) =>
    JSON.parse(resolver.decode(schema.encode(JSON.stringify(SHAPES.nested.make(rng, tag)))));
  return records({ make }, amount);
}

function setUp(isLarge) {
  const root = isLarge ? "Orders" : "Order";
  return {
    schema: Schema.parse(PROTO, { root }),
    type: protobufjs.parse(PROTO, { keepCase: true }).root.lookupType(root),
    inputs: isLarge ? [toUtf8(`{"orders":[${orders({ size: 5e6 })}]}`)] : orders({ count: 200 }),
  };
}

function encoding(isLarge) {
  const { schema, type, inputs } = setUp(isLarge);
  const text = isLarge ? toText : (json) => json;
  const contenders = {
    ours: (json) => schema.encode(json),
    fromObject: (json) => type.encode(type.fromObject(JSON.parse(text(json)))).finish(),
    protojson: (json) => type.encode(protojson.fromJsonString(type, text(json))).finish(),
  };
  return race(contenders, inputs, asBytes);
}

function decoding(isLarge) {
  const { schema, type, inputs } = setUp(isLarge);
  const [resolver, options] = [new Resolver(schema), { longs: String, enums: String }];
  const output = isLarge ? toUtf8 : (json) => json;
  const contenders = {
    ours: isLarge ? (bytes) => resolver.decodeToBytes(bytes) : (bytes) => resolver.decode(bytes),
    toObject: (bytes) => output(JSON.stringify(type.toObject(type.decode(bytes), options))),
    protojson: (bytes) => output(protojson.toJsonString(type, type.decode(bytes))),
  };
  const messages = inputs.map((json) => Buffer.from(schema.encode(json)));
  return race(contenders, messages, inOrder);
}

/** `toObject` puts lists and maps before the other fields. */
const inOrder = (output) =>
  JSON.stringify(JSON.parse(asJson(output)), (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

const WORK = {
  "Encode one message": () => encoding(false),
  "Encode 5 MB": () => encoding(true),
  "Decode one message": () => decoding(false),
  "Decode 5 MB": () => decoding(true),
  "Check 250 files": () => againstBuf(250),
  "Check 2,500 files": () => againstBuf(2500),
};

/** `only` narrows the run to the work whose name matches it. */
export async function protobufRatios(only) {
  for (const [shape, measure] of Object.entries(WORK))
    if (new RegExp(only, "i").test(shape)) console.log(rowOf({ shape, ...(await measure()) }));
}
