// Times us beside the peers, in Node or in a browser. A ratio is the faster peer's time over ours.
import { Buffer } from "node:buffer";
import { checkCompatibility, Resolver, readContainer, Schema, writeContainer } from "../../dist/lib/index.js";
import { PEERS } from "./peers.js";
import { readerOf, records, SHAPES, wideSchema } from "./shapes.js";

const ROUNDS = 7;
const ROUND_MS = 40;
const inNode = typeof document === "undefined";
// Each side's quickest way between text and UTF-8.
export const toText = inNode
  ? (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()
  : (bytes) => new TextDecoder().decode(bytes);
export const toUtf8 = inNode ? (text) => Buffer.from(text) : (text) => new TextEncoder().encode(text);

export const asBytes = (output) => Buffer.from(output).toString("latin1");
export const asJson = (output) =>
  JSON.stringify(JSON.parse(typeof output === "string" ? output : toText(output)));
const asLines = (parts) => toText(Buffer.concat(parts)).trim().split("\n").map(asJson).join("\n");

async function timeOf(work, inputs) {
  const start = performance.now();
  let [calls, elapsed] = [0, 0];
  for (; elapsed < ROUND_MS; elapsed = performance.now() - start) {
    let last;
    for (const input of inputs) last = work(input);
    await last;
    calls += inputs.length;
  }
  return elapsed / calls;
}

/** Checks that all agree, then takes turns, so that a noisy moment hits every side alike. */
export async function race(contenders, inputs, normalise) {
  const entries = Object.entries(contenders);
  for (const input of inputs.slice(0, 50)) {
    const ours = normalise(await contenders.ours(input));
    for (const [name, work] of entries)
      if (normalise(await work(input)) !== ours)
        throw new Error(`${name} disagrees with us, which starts: ${ours.slice(0, 200)}`);
  }
  const times = entries.map(() => []);
  for (let round = -2; round < ROUNDS; round++) {
    for (const [index, [, work]] of entries.entries())
      times[index][Math.max(round, 0)] = await timeOf(work, inputs);
  }
  const [ours, ...peers] = times.map((each) => each.sort((a, b) => a - b)[ROUNDS >> 1]);
  return { ratio: Math.min(...peers) / ours, ours, peer: entries[1 + peers.indexOf(Math.min(...peers))][0] };
}

function peersFor({ schema, tagged }, make) {
  const able = Object.entries(PEERS).filter(([, peer]) => peer.handles?.(schema, tagged) ?? true);
  return Object.fromEntries(able.map(([name, peer]) => [name, make(peer)]));
}

async function collect(pieces) {
  const all = [];
  for await (const piece of pieces) all.push(piece);
  return all;
}

function peerLines(decoder, file) {
  return new Promise((resolve, reject) => {
    const [parts, lines] = [[], []];
    const flush = () => parts.push(toUtf8(lines.splice(0).join("")));
    decoder.on("data", (value) => lines.push(`${JSON.stringify(value)}\n`) >= 500 && flush());
    decoder.on("end", () => flush() && resolve(parts)).on("error", reject);
    decoder.end(file);
  });
}

const wrap = (schema, isLarge) => (isLarge ? { type: "array", items: schema } : schema);
const inputsOf = (shape, isLarge) =>
  isLarge ? [toUtf8(`[${records(shape, { size: 5e6 })}]`)] : records(shape, { count: 200 });
const outputOf = ({ tagged }) => ({ dialect: tagged ? "avro" : "plain" });

function encoding(shape, isLarge) {
  const schema = wrap(shape.schema, isLarge);
  const [ours, options] = [Schema.parse(JSON.stringify(schema)), { dialect: shape.input ?? "auto" }];
  const peers = peersFor(shape, (peer) => {
    const type = peer.parse(schema, shape.tagged);
    return isLarge
      ? (utf8) => type.toBuffer(JSON.parse(toText(utf8)))
      : (text) => type.toBuffer(JSON.parse(text));
  });
  return race({ ours: (json) => ours.encode(json, options), ...peers }, inputsOf(shape, isLarge), asBytes);
}

function decoding(shape, isLarge) {
  const schemas = [shape.schema, readerOf(shape)].map((schema) => wrap(schema, isLarge));
  const [writer, reader] = schemas.map((schema) => Schema.parse(JSON.stringify(schema)));
  const [resolver, options] = [new Resolver(writer, reader), outputOf(shape)];
  const peers = peersFor(shape, (peer) => {
    const [from, to] = schemas.map((schema) => peer.parse(schema, shape.tagged));
    const plan = to.createResolver(from);
    return isLarge
      ? (bytes) => toUtf8(JSON.stringify(to.fromBuffer(bytes, plan)))
      : (bytes) => JSON.stringify(to.fromBuffer(bytes, plan));
  });
  const ours = isLarge
    ? (bytes) => resolver.decodeToBytes(bytes, options)
    : (bytes) => resolver.decode(bytes, options);
  return race(
    { ours, ...peers },
    inputsOf(shape, isLarge).map((json) => Buffer.from(writer.encode(json))),
    asJson,
  );
}

async function containers(shape, codec) {
  const file = Buffer.concat(
    await collect(
      writeContainer(Schema.parse(JSON.stringify(shape.schema)), records(shape, { size: 3e6 }).join("\n"), {
        codec,
      }),
    ),
  );
  const ours = async (bytes) =>
    (await collect(readContainer(bytes, outputOf(shape)))).flatMap((event) => event.jsonLines ?? []);
  const peers = peersFor(
    shape,
    (peer) => (bytes) =>
      peerLines(peer.blockDecoder({ parseHook: (schema) => peer.parse(schema, shape.tagged) }), bytes),
  );
  return race({ ours, ...peers }, [file], asLines);
}

function checking() {
  const ours = (texts) => {
    const [writer, reader] = texts.map((text) => Schema.parse(text));
    const { compatible, findings } = checkCompatibility({ writer, reader });
    return compatible && findings.length === 1;
  };
  const peers = Object.entries(PEERS).map(([name, peer]) => [
    name,
    ([writer, reader]) => Boolean(peer.parse(reader).createResolver(peer.parse(writer))),
  ]);
  // V8 caches the code that the peers generate, so every pair of schemas is new, as it would be in use.
  let round = 0;
  const fresh = (work) => (texts) =>
    work(texts.map((text) => text.replace('"field0"', `"field0_${round++ >> 1}"`)));
  const contenders = [["ours", ours], ...peers].map(([name, work]) => [name, fresh(work)]);
  return race(Object.fromEntries(contenders), [[wideSchema(1000, 1), wideSchema(1000, 2)]], String);
}

const distinctData = Object.entries(SHAPES).filter(
  ([, shape]) => shape.input !== "plain" && !shape.reordered,
);
const perShape = (measure, shapes = Object.entries(SHAPES)) =>
  shapes.map(([name, shape]) => [name, () => measure(shape)]);

export const WORK = [
  ["Encode one message", 2, perShape((shape) => encoding(shape, false))],
  ["Encode 5 MB", 3, perShape((shape) => encoding(shape, true))],
  ["Decode and resolve one message", 3, perShape((shape) => decoding(shape, false))],
  ["Decode and resolve 5 MB", 5, perShape((shape) => decoding(shape, true))],
  ["Container file to JSON Lines", 4, perShape((shape) => containers(shape, "null"), distinctData)],
  ["The same, with deflate", 4, perShape((shape) => containers(shape, "deflate"), distinctData)],
  ["Parse two 1,000-field schemas and check them", 5, [["wide", checking]]],
];

export const rowOf = ({ shape, ratio, ours, peer }) =>
  `  ${shape.padEnd(20)}${ratio.toFixed(1).padStart(5)}× ${peer.padEnd(8)} ours ${ours < 0.1 ? `${(ours * 1000).toFixed(2)} µs` : `${ours.toFixed(1)} ms`}`;

/** `only` narrows the run to the work and the shapes whose names match it. */
export async function measureRatios(only, print) {
  for (const [work, target, shapes] of WORK) {
    const results = [];
    for (const [shape, measure] of shapes)
      if (new RegExp(only, "i").test(`${work} ${shape}`)) results.push({ shape, ...(await measure()) });
    if (results.length === 0) continue;
    const ratios = results.map(({ ratio }) => ratio).sort((a, b) => a - b);
    const median = (ratios[ratios.length >> 1] + ratios[(ratios.length - 1) >> 1]) / 2;
    print(`${work}: median ${median.toFixed(1)}×, worst ${ratios[0].toFixed(1)}× (target ${target}×)`);
    for (const result of results) print(rowOf(result));
  }
}
