// Seeded random schemas, changes to them, and values. Values are made here, apart from the engine's sampler.

export function random(seed) {
  let state = (seed * 2654435761 + 1) >>> 0;
  const next = () => {
    state = (state + 0x6d2b79f5) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const stirred = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((stirred ^ (stirred >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  return {
    below,
    chance: (odds) => next() < odds,
    pick: (list) => list[below(list.length)],
    times: (most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index)),
  };
}

const PRIMITIVES = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"];
const LOGICAL = [
  ["int", "date"],
  ["int", "time-millis"],
  ["long", "time-micros"],
  ["long", "timestamp-millis"],
  ["long", "timestamp-nanos"],
  ["long", "local-timestamp-micros"],
  ["string", "uuid"],
  ["bytes", "big-decimal"],
].map(([type, logicalType]) => ({ type, logicalType }));
// Some of these are also union tags, which is where plain JSON is hardest.
const WORDS = ["a", "b", "id", "name", "int", "string", "map", "qty"];
const kindOf = (type) => (Array.isArray(type) ? "union" : (type.type ?? type));
const tagOf = (type) => type.name ?? kindOf(type);

function distinct(list, key) {
  return list.filter((item, index) => list.findIndex((other) => key(other) === key(item)) === index);
}

export function randomSchema(rng, depth = 3, scope = { count: 0, finished: [], open: [] }, inUnion = false) {
  const named = (type, rest) => {
    const name = `${rng.pick(["", "", "ns.", "x.y."])}T${scope.count++}`;
    return { type, name, namespace: "", ...rest };
  };
  const finish = (type) => {
    scope.finished.push(type.name);
    return type;
  };
  // From inside a namespace, an enclosing record that has none cannot be named.
  const reachable = scope.open.filter((name) => name.includes(".") || !scope.open.at(-1).includes("."));
  const inner = (union = false) => randomSchema(rng, depth - 1, scope, union);
  switch (rng.below(depth > 0 ? 16 : 8)) {
    case 4:
      return rng.chance(0.3)
        ? { type: "bytes", logicalType: "decimal", precision: rng.pick([4, 9, 30]), scale: rng.below(4) }
        : { ...rng.pick(LOGICAL) };
    case 5:
      return finish(
        named("enum", {
          symbols: ["A", "B", "C", "NaN"].slice(0, 1 + rng.below(4)),
          ...(rng.chance(0.3) && { default: "A" }),
        }),
      );
    case 6:
      return finish(
        named(
          "fixed",
          rng.pick([
            { size: 2 },
            { size: 3, logicalType: "decimal", precision: 5, scale: 1 },
            { size: 16, logicalType: "uuid" },
            { size: 12, logicalType: "duration" },
          ]),
        ),
      );
    case 7:
      return rng.pick([...scope.finished, "long"]);
    case 8:
      return {
        type: "array",
        items: reachable.length > 0 && rng.chance(0.2) ? rng.pick(reachable) : inner(),
      };
    case 9:
      return { type: "map", values: inner() };
    case 10:
    case 11:
    case 12: {
      if (inUnion) return "null";
      if (reachable.length > 0 && rng.chance(0.15)) return ["null", rng.pick(reachable)];
      const branches = [];
      for (let left = 1 + rng.below(4); left > 0; left--) {
        const known = scope.finished.length;
        const branch = inner(true);
        if (branches.some((other) => tagOf(other) === tagOf(branch))) scope.finished.length = known;
        else branches.push(branch);
      }
      return branches;
    }
    case 13:
    case 14:
    case 15: {
      const type = named("record", {});
      scope.open.push(type.name);
      type.fields = distinct(
        rng.times(5, () => rng.pick(WORDS)),
        (word) => word,
      ).map((name) => withDefault(rng, { name, type: inner() }));
      scope.open.pop();
      return finish(type);
    }
    default:
      return rng.pick(PRIMITIVES);
  }
}

export function withDefault(rng, field, { anyBranch = false } = {}) {
  const first = Array.isArray(field.type)
    ? field.type[anyBranch ? rng.below(field.type.length) : 0]
    : field.type;
  const defaults = {
    null: null,
    boolean: true,
    int: 7,
    long: 8,
    float: 1.5,
    double: 2.5,
    bytes: "\u0001",
    string: "s",
    enum: "A",
    array: [],
    map: {},
  };
  if (first.fields?.every(({ type }) => typeof type === "string" && type in defaults))
    defaults.record = Object.fromEntries(first.fields.map(({ name, type }) => [name, defaults[type]]));
  return kindOf(first) in defaults && rng.chance(0.4)
    ? { ...field, default: defaults[kindOf(first)] }
    : field;
}

/** A copy with a few of the changes that people make. It may not be a valid schema. */
export function evolve(rng, type, odds = 0.12) {
  const fresh = () => randomSchema(rng, 1, { count: 100 + rng.below(10_000), finished: [], open: [] }, true);
  const change = rng.chance(odds) ? rng.below(6) : -1;
  if (Array.isArray(type)) {
    const branches = type.flatMap((branch) => evolve(rng, branch, odds));
    const changed =
      [[...branches, fresh()], branches.slice(1), [...branches].reverse(), ["null", ...branches]][change] ??
      branches;
    return change === 4 || changed.length === 0 ? branches[0] : distinct(changed, tagOf);
  }
  if (change === 0) return fresh();
  if (change === 1 && type !== "null") return ["null", type];
  if (typeof type === "string")
    return change > 1 && PRIMITIVES.includes(type) ? rng.pick(PRIMITIVES.slice(2)) : type;
  const copy = { ...type };
  if (copy.name && change === 2)
    Object.assign(copy, { name: `${copy.name}x` }, rng.chance(0.5) && { aliases: [copy.name] });
  if (copy.name && change === 3) copy.name = `moved.${copy.name.split(".").pop()}`;
  if (copy.items) copy.items = evolve(rng, copy.items, odds);
  if (copy.values) copy.values = evolve(rng, copy.values, odds);
  if (copy.symbols && rng.chance(0.4)) copy.symbols = rng.pick([["A"], ["C", "B", "A", "Z"]]);
  if (copy.precision && change > 3) copy.scale = 0;
  else if (copy.size && change > 3) copy.size += 1;
  if (copy.fields) {
    const renamed = (field) =>
      rng.chance(odds)
        ? { ...field, name: `${field.name}2`, ...(rng.chance(0.5) && { aliases: [field.name] }) }
        : field;
    const retyped = ({ default: _, ...field }) =>
      withDefault(rng, { ...field, type: evolve(rng, field.type, odds) });
    copy.fields = copy.fields
      .filter(() => !rng.chance(odds))
      .map(renamed)
      .map(retyped);
    if (rng.chance(2 * odds))
      copy.fields.splice(rng.below(3), 0, withDefault(rng, { name: "added", type: fresh() }));
    if (rng.chance(2 * odds)) copy.fields.reverse();
  }
  return copy;
}

/** Moves some of a schema's types to other namespaces, with every mention of them, and aliases a few. */
export function moveNamespaces(rng, type) {
  const names = [...JSON.stringify(type).matchAll(/"name":"([^"]+)","namespace"/g)].map(([, name]) => name);
  const odds = rng.pick([0.3, 1]);
  const moves = new Map(
    names.filter(() => rng.chance(odds)).map((name) => [name, `moved.${name.split(".").pop()}`]),
  );
  return JSON.parse(JSON.stringify(type), (key, value) => {
    if (key !== "name" && moves.has(value)) return moves.get(value);
    if (value?.namespace === undefined || !moves.has(value.name)) return value;
    const alias = value.name.includes(".") ? value.name : `.${value.name}`;
    return { ...value, name: moves.get(value.name), ...(rng.chance(0.2) && { aliases: [alias] }) };
  });
}

const INTS = ["0", "1", "-1", "63", "64", "19797", "16777217", "86399999", "2147483647", "-2147483648"];
const LONGS = [...INTS, "1717243200123", "9007199254740993", "9223372036854775807", "-9223372036854775808"];
const FLOATS = ["0.0", "-0.0", "1.5", "0.1", "5.0", "-3.4028235e38", "1e-45", "16777216.0"];
const STRINGS = [
  "",
  "A",
  "12",
  "NaN",
  "ab",
  "2024-06-01",
  "2024-06-01T12:00:00Z",
  'q"\\\n',
  "é☃😀",
  "3f6c1b52-8d0a-4e77-9b41-c2a5d7e90f13",
  "x".repeat(70),
];

/** A value in Avro JSON. `ascii` keeps bytes readable as a string. */
export function randomValue(rng, root, { ascii = false } = {}) {
  const definitions = new Map();
  JSON.stringify(root, (_, value) => {
    if (value?.namespace !== undefined) definitions.set(value.name, value);
    return value;
  });
  const bytes = (length) =>
    JSON.stringify(
      Array.from({ length }, () => rng.pick(ascii ? [..."12a\0"] : [..."12a\0\x80\xff"])).join(""),
    );
  const value = (declared, depth) => {
    const type = definitions.get(declared) ?? declared;
    const several = (make) => rng.times(depth > 4 ? 0 : 3, make);
    switch (kindOf(type)) {
      case "null":
        return "null";
      case "boolean":
        return String(rng.chance(0.5));
      case "int":
        return rng.pick(INTS);
      case "long":
        return rng.pick(LONGS);
      case "float":
        return rng.pick(FLOATS);
      case "double":
        return rng.pick([...FLOATS, "1e300", "0.30000000000000004"]);
      case "bytes":
        return bytes(rng.below(5));
      case "fixed":
        return bytes(type.size);
      case "string":
        return JSON.stringify(rng.pick(STRINGS));
      case "enum":
        return JSON.stringify(rng.pick(type.symbols));
      case "array":
        return `[${several(() => value(type.items, depth + 1))}]`;
      case "map":
        return `{${distinct(
          several(() => rng.pick(WORDS)),
          (word) => word,
        ).map((key) => `"${key}":${value(type.values, depth + 1)}`)}}`;
      case "record":
        return `{${type.fields.map((field) => `"${field.name}":${value(field.type, depth + 1)}`)}}`;
      default: {
        const branch = depth > 4 && type.includes("null") ? "null" : rng.pick(type);
        return branch === "null" ? "null" : `{"${tagOf(branch)}":${value(branch, depth)}}`;
      }
    }
  };
  return value(root, 0);
}
