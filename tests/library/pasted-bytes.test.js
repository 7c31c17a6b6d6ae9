// Messages inside tools' output, with what copying adds, and in lists.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeMessages, evaluate } from "avro-playground";
import { folderWith } from "./run-command.js";
import { SPELLINGS } from "./spellings.js";
import { assertSameJson, bytes, dataFile, eachRow, hex, record, rows, schema, text } from "./support.js";

const writer = text(record("Reading", { sensor: "int", level: "int", battery: "int" }));
const ID = text(record("R", { id: "long" }));
const [FIRST, SECOND] = [bytes("000000002a0e54a001"), bytes("000000002b020406")];
const RECORDS = ['{"sensor":7,"level":42,"battery":80}', '{"sensor":1,"level":2,"battery":3}'];
const [first, second] = [FIRST, SECOND].map((message) => message.toString("base64"));
const said = ({ problems }) => problems.map(({ message }) => message).join(" ");
const json = JSON.stringify;

test("a tool's output gives its messages, and the member that each came from", () => {
  const headers = [{ source: [119, 101, 98] }, { key: "trace", value: "AgQG" }];
  for (const [paste, member] of [
    [
      json(
        { records: { "t-0": [first, second].map((value) => ({ key: "AgQG", value, headers })) } },
        null,
        2,
      ),
      "records.t-0[1].value",
    ],
    [
      json({ Records: [first, second].map((data) => ({ kinesis: { partitionKey: "AgQG", data } })) }),
      "Records[1].kinesis.data",
    ],
    [
      json({
        receivedMessages: [first, second].map((data) => ({
          ackId: "AgQG",
          message: { data, messageId: "020406" },
        })),
      }),
      "receivedMessages[1].message.data",
    ],
    [
      [FIRST, SECOND]
        .map((each) => json({ topic: "t", offset: 20406, key: null, payload: each.toString("latin1") }))
        .join("\n"),
      "payload",
    ],
    [json([first, second].map((value) => ({ topic: "t", key: first, value, partition: 0 }))), "[1].value"],
    [json([first, second], null, 1), "[1]"],
    [json([FIRST, SECOND].map((value) => ({ value }))), "[1].value.data"],
    [json([first, second].map((blob) => ({ blob, id: "020406" }))), "[1].blob"],
    [
      [FIRST, SECOND]
        .map(
          (each) =>
            `ConsumerRecord(topic='t', key=b'\\x02\\x04\\x06', value=${SPELLINGS.Python(each)}, headers=[('a', b'web')])`,
        )
        .join("\n"),
      "value",
    ],
    [
      [first, second]
        .map((each) => `2026-01-05 12:00:01 WARN [main] Couldn't read offsets [2, 4, 6], payload=${each}`)
        .join("\r\n"),
      "payload",
    ],
  ]) {
    const { messages } = evaluate({ writer, bytes: paste });
    assert.deepEqual(
      messages.map(({ outcome, id }) => [outcome, id]),
      [
        [RECORDS[0], "42"],
        [RECORDS[1], "43"],
      ],
      paste,
    );
    assert.equal(messages[1].member, member);
  }
});

test("a value that only fits the schema is not taken for the message", () => {
  for (const paste of [
    json({ value: "!", headers: [{ a: [119, 101, 98] }] }),
    json({ ids: [2, 4, 6] }),
    json({ name: "AgQG" }),
    "Skipping partitions [2, 4, 6] for now",
    json({ key: first }),
  ])
    assert.equal(evaluate({ writer, bytes: paste }).resolved, undefined, paste);
  assert.match(said(evaluate({ writer, bytes: RECORDS[0] })), /Record tab/);
});

test("a tombstone is listed, and is no failure", () => {
  const { run } = folderWith({ "w.avsc": writer });
  const { status, out, err } = run("decode w.avsc", json([{ value: null }, { value: first }]));
  assert.deepEqual([status, out], [0, `${RECORDS[0]}\n`]);
  assert.match(err, /:1: \[0\]\.value: warning: .*tombstone/);
});

test("what copying adds is taken off", () => {
  for (const paste of [
    `"value": "${first}",`,
    `value: ${hex(FIRST).replace(/../g, "$& ")}`,
    `“${first}”`,
    `\`\`\`\n${first}\n\`\`\`\n`,
    `$ xxd message.bin\n${SPELLINGS.xxd(FIRST)}$`,
    `\x1b[32m${first}\x1b[0m`,
    `bytes.fromhex("${hex(FIRST)}")`,
    `Buffer.from('${first}', 'base64')`,
    `b'${first}'`,
    `'\\x${hex(FIRST)}'::bytea`,
    `byte[] data = {0, 0, 0, 0, 42, 14, 84, (byte) 0xa0, 1};`,
    `Uint8Array(9) [\n  0, 0, 0, 0, 42,\n  14, 84, 160, 1\n]`,
    "[0, 0, 0, 0, 2a, e, 54, -60, 1]",
    String.raw`"\0\0\0\0*\16T\240\1"`,
    `Could not decode ${first} from the topic`,
  ]) {
    const report = evaluate({ writer, bytes: paste });
    assert.deepEqual([report.resolved, said(report)], [RECORDS[0], ""], paste);
  }
});

test("whatever we print for bytes can be pasted back", () => {
  const type = text(record("R", { name: "string", n: "long" }));
  for (const value of [
    '{"name":"Zürich","n":-77}',
    '{"name":"Leeds","n":33}',
    '{"name":"seventeen letters","n":17}',
  ]) {
    const own = schema(type).encode(value);
    const printed = evaluate({ writer: '"bytes"', bytes: hex([own.length * 2, ...own]), framing: "bare" });
    const cells = evaluate({ writer: type, record: value })
      .rows.map((row) => row.hex)
      .join(" ");
    for (const paste of [printed.resolved, `0x${hex(own)}`, ...(cells.includes("…") ? [] : [cells])])
      assert.equal(evaluate({ writer: type, bytes: paste }).resolved, value, paste);
  }
});

test("a cut text shows its header and its fields, and does not blame the schema", () => {
  for (const paste of [
    "<Buffer 00 00 00 00 2a 0e 54 ... 2 more bytes>",
    "000000002a0e54a",
    "AAAAACoOVK…",
    "[0, 0, 0, 0, 42, 14, 84, -9",
    '{"value": "AAAAACoOVK',
    "000000002a0e54[truncated]",
  ]) {
    const report = evaluate({ writer, bytes: paste });
    assert.deepEqual(
      [report.message.id, report.lines.map((line) => line.text).slice(1, 3)],
      ["42", ["7,", "42,"]],
      paste,
    );
    assert.match(said(report), /cut short.*`battery`/);
    assert.doesNotMatch(said(report), /schema/);
  }
});

test("where two readings remain, both are shown and either can be chosen", () => {
  const four = text(record("R", { a: "int", b: "int", c: "int", d: "int" }));
  const input = { writer: four, bytes: "00000000: 08060402                             ...." };
  const { resolved, message } = evaluate(input);
  assert.equal(resolved, undefined);
  assert.deepEqual(
    message.choices.map(({ bytes }) => evaluate({ ...input, bytes }).resolved),
    ['{"a":4,"b":3,"c":2,"d":1}', '{"a":1,"b":2,"c":3,"d":4}'],
  );
  const { status, err } = folderWith({ "w.avsc": four }).run("decode w.avsc", input.bytes);
  assert.deepEqual([status, /08060402.*02040608/.test(err)], [2, true]);
});

test("a line break is not a record, and numbers are not records without evidence", () => {
  const read = (paste, framing) => evaluate({ writer: ID, bytes: paste, framing });
  for (const paste of ["0000000007f2140a", "f2140a", "0000000007f2140d0a"])
    assert.deepEqual([read(paste).resolved, read(paste).records], ['{"id":1337}', []]);
  const file = readFileSync(dataFile("hard-files/newline-after-each.bin"));
  assert.equal(folderWith({ "w.avsc": ID }).run("decode w.avsc", file).out, '{"id":1337}\n{"id":1338}\n');
  for (const paste of ["f21406", "0000000007f21406", "0000000007f2140000000008f414"])
    assert.equal(read(paste).resolved, undefined, paste);
  assert.match(said(read("0000000007f2140000000008f414")), /Another message follows, with the schema id 8/);
  assert.deepEqual(read("f21406", read("f21406").message.choices[0].framing).records, [
    '{"id":1337}',
    '{"id":3}',
  ]);
});

test("a fingerprint with its bytes reversed says so, and the body is shown", () => {
  const report = evaluate({ writer: '"string"', bytes: "c3018f014872634503c7046869" });
  assert.equal(report.resolved, '"hi"');
  assert.match(said(report), /bytes reversed/);
});

test("a pasted container file is read with its own schema, whatever the writer is", () => {
  for (const given of ["", writer]) {
    const file = readFileSync(dataFile("hard-files/parcels.avro.gz")).toString("base64");
    const report = evaluate({ writer: given, bytes: file.replace(/.{76}/g, "$&\n") });
    assert.deepEqual([report.message.isContainer, JSON.parse(report.resolved).depot], [true, "Leeds"]);
  }
});

test("the schema is blamed only when the notation and the header are certain", () => {
  for (const paste of ["something", '"not a message"', "ERROR bad bytes \\x02\\x04", "000000"])
    assert.doesNotMatch(said(evaluate({ writer: '"double"', bytes: paste })), /another schema/, paste);
  assert.match(said(evaluate({ writer: '"boolean"', bytes: hex(FIRST) })), /another schema/);
});

test("lines that all fail stay lines, and the bad ones are named", () => {
  for (const header of ["", "0000000007"]) {
    const lines = Array.from({ length: 20 }, (_, at) => `${header}${hex([2 * at + 2])}04`);
    const report = evaluate({ writer, bytes: lines.join("\n") });
    assert.deepEqual([report.messageCount, report.failureCount], [20, 20]);
    assert.match(said(report), /fewer fields/);
  }
  const input = { writer, bytes: [first, "", "zz!", second, "AAAAACoO"].join("\n") };
  const { problems, failures } = evaluate(input);
  assert.equal(problems[0].message, "2 of the 4 messages cannot be read: lines 3 and 5.");
  assert.deepEqual(
    failures.map(({ index, id }) => [index, id]),
    [
      [1, undefined],
      [3, "42"],
    ],
  );
  assert.deepEqual(
    [...decodeMessages(input)].map(({ resolved }) => resolved?.trim()),
    [RECORDS[0], undefined, RECORDS[1], undefined],
  );
});

test("the command gives each paste's result", () => {
  eachRow(
    rows("pastes.jsonl").filter((row) => row.bytes),
    ({ writer, bytes, expect }) => {
      const { status, out, err } = folderWith({ "w.avsc": writer }).run(
        "decode w.avsc --dialect avro",
        bytes,
      );
      if (expect.error) assert.deepEqual([status, out, /cut short/.test(err)], [2, "", true]);
      else if (status === 0 || !expect.mayRefuse) assertSameJson(out.split("\n")[0], expect.resolved);
      else assert.match(err, /2671\.43.*49\.99/);
    },
  );
});

test("words, lengths and addresses in a log are not bytes", () => {
  for (const [paste, pattern] of [
    ["GenericMessage [payload=byte[142], headers={kafka_offset=12}]", /only the array's length/],
    ["ConsumerRecord(topic = t, key = null, value = [B@6d06d69c)", /address/],
    ["RecordHeader(key = src, value = [119, 101, 98])", /./],
    ["ConsumerRecord(topic...", /./],
    ["2024-05-01 12:00:01,123...", /./],
    ["1,0204", /./],
    ["00000020: 0204 06                                  ...", /lacks its first bytes/],
  ]) {
    const report = evaluate({ writer, bytes: paste });
    assert.deepEqual([report.resolved, report.lines], [undefined, []], paste);
    assert.match(said(report), pattern);
    assert.doesNotMatch(said(report), /another schema/);
  }
  assert.equal(evaluate({ writer: '"long"', bytes: '{"id":1,"value":"42"}' }).resolved, undefined);
});

test("rows of a table or a log each give their message", () => {
  const [one, two] = [hex(FIRST), hex(SECOND)];
  for (const paste of [
    `id,payload\n1,${one}\n2,${two}`,
    "id,payload\n1,DlSgAQ==\n2,AgQG",
    `INFO got ${first}\nINFO got AgQG`,
    `-[ RECORD 1 ]--\nid      | 10\npayload | \\x${one}\n-[ RECORD 2 ]--\nid      | 11\npayload | \\x${two}`,
    `# first\n${one}\n# second\n${two}`,
    `12:${one}\n13:${two}`,
    `12 ${one}\n13 ${two}`,
    `00000000030a\t${one}\n00000000030c\t${two}`,
    ` payload \n----------\n \\x${one}\n \\x${two}\n(2 rows)\n`,
    `+----+------+\n| id | body |\n+----+------+\n|  1 | 0x${one} |\n|  2 | 0x${two} |\n+----+------+`,
    "Can't deserialize data [[14, 84, -96, 1]] from topic [a]\nCan't deserialize data [[2, 4, 6]] from topic [a]",
    json([{ payload: { B: "DlSgAQ==" } }, { payload: { B: "AgQG" } }]),
  ]) {
    const report = evaluate({ writer, bytes: paste });
    assert.deepEqual([report.messages.map(({ outcome }) => outcome), said(report)], [RECORDS, ""], paste);
  }
});

test("a row or an item with no message is never passed over in silence", () => {
  for (const [paste, pattern] of [
    [
      json([{ value: first }, { offset: 2 }, { value: { a: 1 } }]),
      /No message was found in `\[1\]` or `\[2\]`/,
    ],
    [`id,payload\n1,${first}\n2,\n3,${second}`, /No message was found in `line 3`/],
    [`{"payload":"${first}"}\n{"offset":1,"paylo\n{"payload":"${second}"}`, /cannot be read: line 2/],
    [`[{"value":"${first}"},{"offset":`, /1 of the 2 messages cannot be read/],
  ])
    assert.match(said(evaluate({ writer, bytes: paste })), pattern, paste);
});

test("literals that Python joins are one, and a widened negative byte can be chosen", () => {
  for (const paste of [
    String.raw`(b'\x0eT'\n b'\xa0'\n b'\x01')`,
    String.raw`{'value': b'\x0eT' b'\xa0\x01'}`,
  ])
    assert.equal(evaluate({ writer, bytes: paste.replaceAll("\\n", "\n") }).resolved, RECORDS[0], paste);
  const { resolved, message } = evaluate({ writer, bytes: "0e 54 ffffffa0 01" });
  assert.deepEqual([resolved, message.choices[0].json], [undefined, RECORDS[0]]);
});

test("a header with an unlikely id is asked about, and is no way round a message that does not fit", () => {
  const { resolved, message } = evaluate({ writer: '"boolean"', bytes: "007f7f7f7f01" });
  assert.deepEqual(
    [resolved, message.choices.map(({ framing, json }) => [framing, json])],
    [undefined, [["confluent", "true"]]],
  );
  assert.match(said(evaluate({ writer, bytes: "0000000007d606e0a76092a7145c" })), /left over/);
});

test("lines that are each a message are never joined", () => {
  const NULLABLE = text(record("R", { s: ["null", "string"], n: "int" }));
  const long = (letter) => schema('"string"').encode(json(letter.repeat(40)));
  for (const [type, paste, expected] of [
    [
      writer,
      "[16, 92, 88]\n[82, 58, 30]",
      ['{"sensor":8,"level":46,"battery":44}', '{"sensor":41,"level":29,"battery":15}'],
    ],
    [ID, "[0, 0, 0, 0, 7, 20]\n[0, 0, 0, 0, 7, 22]", ['{"id":10}', '{"id":11}']],
    [NULLABLE, "00b21a\n00a002\n006a", [1689, 144, 53].map((n) => json({ s: null, n }))],
    [ID, "payload\n0000000007f214\n0000000007f414", ['{"id":1337}', '{"id":1338}']],
    [writer, "id,payload\n1,0e54a001\n2,105616", [RECORDS[0], '{"sensor":8,"level":43,"battery":11}']],
    [
      '"string"',
      [..."ab"].map((letter) => hex(long(letter)).replace(/.{60}/, "$&\n")).join("\n\n"),
      [..."ab"].map((letter) => json(letter.repeat(40))),
    ],
  ])
    assert.deepEqual(
      evaluate({ writer: type, bytes: paste }).messages.map(({ outcome }) => outcome),
      expected,
      paste,
    );
});
