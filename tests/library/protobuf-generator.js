// Seeded random .proto files, changes to them, and records. Values are made here, apart from the engine's sampler.

const INTEGERS = {
  int32: [0, 1, -1, 2, 300, 2147483647, -2147483648],
  uint32: [0, 1, 2, 128, 4294967295],
  int64: ["0", "1", "-1", "4294967301", "9223372036854775807", "-9223372036854775808"],
  uint64: ["0", "1", "4294967296", "18446744073709551615"],
};
const VALUES = {
  ...INTEGERS,
  sint32: INTEGERS.int32,
  sfixed32: INTEGERS.int32,
  fixed32: INTEGERS.uint32,
  sint64: INTEGERS.int64,
  sfixed64: INTEGERS.int64,
  fixed64: INTEGERS.uint64,
  bool: [true, false],
  float: [0, 1.5, -0.25, "Infinity"],
  double: [0, 0.1, -1e300, "NaN"],
  string: ["", "a", "Zürich 🙂", "\b\u0001", "x".repeat(130)],
  bytes: ["", "YQ==", "//4=", "CAE="],
};
const WELL_KNOWN = {
  "google.protobuf.Timestamp": [
    "1970-01-01T00:00:00Z",
    "2024-06-01T12:00:00.250+02:00",
    "0001-01-01T00:00:00.000000001Z",
  ],
  "google.protobuf.Duration": ["0s", "1.5s", "-0.000001s"],
  "google.protobuf.Int64Value": INTEGERS.int64,
  "google.protobuf.Int32Value": INTEGERS.int32,
  "google.protobuf.StringValue": VALUES.string,
  "google.protobuf.FieldMask": ["", "user.displayName,photo"],
  "google.protobuf.Struct": [{}, { a: [1.5, null, "b", { c: true }] }],
};
const IMPORTS = ["timestamp", "duration", "wrappers", "field_mask", "struct"];
const SCALARS = Object.keys(VALUES);
const KEYS = SCALARS.filter((type) => !["float", "double", "bytes"].includes(type));
const MESSAGES = ["Order", "Line", "Address"];
const NUMBERS = [1, 2, 3, 4, 5, 15, 16, 2048];
const NAMES = ["id", "qty", "buyer", "total_cents", "note", "tags", "placed_at", "region", "weight", "stage"];

const isNumber = (type) => type === "Stage" || (type in VALUES && !["string", "bytes"].includes(type));
const unused = (rng, all, used) => rng.pick(all.filter((each) => !used.includes(each)));
const randomType = (rng) =>
  rng.pick([SCALARS, SCALARS, SCALARS, ["Stage"], MESSAGES, MESSAGES, Object.keys(WELL_KNOWN)].map(rng.pick));

function randomShape(rng) {
  const shape = rng.pick([
    "single",
    "single",
    "optional",
    "required",
    "repeated",
    "repeated",
    "map",
    "oneof",
    "oneof",
  ]);
  return {
    shape,
    key: rng.pick(KEYS),
    oneof: rng.pick(["choice", "choice", "other"]),
    packed: rng.pick([undefined, true, false]),
  };
}

function addField(rng, fields) {
  const [name, number] = [
    unused(
      rng,
      NAMES,
      fields.map((it) => it.name),
    ),
    unused(
      rng,
      NUMBERS,
      fields.map((it) => it.number),
    ),
  ];
  if (name && number)
    fields.push({
      name,
      number,
      type: randomType(rng),
      ...randomShape(rng),
      default: rng.chance(0.3) ? rng.below(3) : undefined,
    });
}

export function randomProto(rng) {
  const messages = Object.fromEntries(MESSAGES.map((name) => [name, []]));
  for (const fields of Object.values(messages))
    for (let left = 1 + rng.below(4); left > 0; left--) addField(rng, fields);
  return {
    version: rng.pick([2, 3]),
    messages,
    stages: [["UNKNOWN", 0], ["SENT", 1], ["DONE", 2], ...(rng.chance(0.3) ? [["LOST", -1]] : [])],
  };
}

export function evolveProto(rng, old) {
  const next = structuredClone(old);
  for (let left = 1 + rng.below(3); left > 0; left--) {
    const fields = next.messages[rng.pick(["Order", ...MESSAGES])];
    const [field = {}, other = {}] = [rng.pick(fields), rng.pick(fields)];
    const [stage, otherStage] = [0, 1].map(() => rng.pick(next.stages.slice(1)) ?? []);
    const retype = () => Object.assign(field, { type: randomType(rng) });
    const reshape = () => Object.assign(field, randomShape(rng));
    rng.pick([
      retype,
      retype,
      reshape,
      reshape,
      () => addField(rng, fields),
      () => fields.splice(fields.indexOf(field), 1),
      () =>
        Object.assign(field, {
          name: unused(
            rng,
            NAMES,
            fields.map((it) => it.name),
          ),
        }),
      () =>
        Object.assign(field, {
          number: unused(
            rng,
            [...NUMBERS, 77, 78, 79],
            fields.map((it) => it.number),
          ),
        }),
      () => ([field.number, other.number] = [other.number, field.number]),
      () => Object.assign(field, { default: rng.below(3) }),
      () => next.stages.length > 1 && next.stages.pop(),
      () => ([stage[1], otherStage[1]] = [otherStage[1], stage[1]]),
      () => Object.assign(stage, { 0: `${stage[0]}_NEW` }),
      () => Object.assign(next, { version: 5 - next.version }),
    ])();
  }
  return next;
}

/** Only a later message can be required, so that every message has a value. */
const isRequired = ({ version }, owner, { shape, type }) =>
  version === 2 &&
  shape === "required" &&
  (!MESSAGES.includes(type) || MESSAGES.indexOf(type) > MESSAGES.indexOf(owner));

function declaration(proto, owner, field) {
  const { name, number, type, shape, key, packed } = field;
  const single = proto.version === 2 || shape === "optional" ? "optional " : "";
  const label =
    { repeated: "repeated ", map: "", oneof: "" }[shape] ??
    (isRequired(proto, owner, field) ? "required " : single);
  const hasDefault =
    proto.version === 2 && field.default !== undefined && !["repeated", "map"].includes(shape);
  const defaults = {
    bool: ["false", "true"],
    string: ['""', '"a"'],
    bytes: ['""', '"a"', '"\\377"'],
    Stage: proto.stages.map(([it]) => it),
  };
  const literal =
    type in VALUES || type === "Stage" ? (defaults[type] ?? [0, 1, 2])[field.default] : undefined;
  const option =
    shape === "repeated" && isNumber(type) && packed !== undefined
      ? ` [packed = ${packed}]`
      : hasDefault && literal !== undefined
        ? ` [default = ${literal}]`
        : "";
  return `${label}${shape === "map" ? `map<${key}, ${type}>` : type} ${name} = ${number}${option};`;
}

export function protoText(proto, packageName = "shop") {
  const message = ([name, fields]) => {
    const lines = (wanted) => fields.filter(wanted).map((field) => declaration(proto, name, field));
    const oneofs = ["choice", "other"].map((oneof) => [
      oneof,
      lines((it) => it.shape === "oneof" && it.oneof === oneof),
    ]);
    const body = [
      ...lines(({ shape }) => shape !== "oneof"),
      ...oneofs.flatMap(([oneof, members]) =>
        members.length > 0 ? `oneof ${oneof} {\n    ${members.join("\n    ")}\n  }` : [],
      ),
    ];
    return `message ${name} {\n  ${body.join("\n  ")}\n}`;
  };
  const types = Object.entries(proto.messages).map(message).join("\n");
  const imports = IMPORTS.filter((file) =>
    new RegExp(file === "wrappers" ? "Value" : file.replace("_", ""), "i").test(types),
  );
  const heading = [
    `syntax = "proto${proto.version}";`,
    `package ${packageName};`,
    ...imports.map((file) => `import "google/protobuf/${file}.proto";`),
  ];
  return `${heading.join("\n")}\n${types}\nenum Stage { ${proto.stages.map(([name, number]) => `${name} = ${number};`).join(" ")} }\n`;
}

export function randomRecord(rng, proto, name = "Order", depth = 3) {
  const value = (type) =>
    MESSAGES.includes(type)
      ? randomRecord(rng, proto, type, depth - 1)
      : rng.pick(VALUES[type] ?? WELL_KNOWN[type] ?? proto.stages.map(([it]) => it));
  const [record, oneofs] = [{}, new Set()];
  for (const field of proto.messages[name]) {
    const { type, shape, key, oneof } = field;
    if (!isRequired(proto, name, field) && (depth <= 0 || rng.chance(0.25))) continue;
    if (shape === "oneof" && oneofs.size === oneofs.add(oneof).size) continue;
    if (shape === "map")
      record[field.name] = Object.fromEntries(rng.times(2, () => [rng.pick(VALUES[key]), value(type)]));
    else record[field.name] = shape === "repeated" ? rng.times(3, () => value(type)) : value(type);
  }
  return record;
}
