import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { fromCaseFile, fromLink, toCaseFile, toLink } from "avro-playground";
import { random } from "./generators.js";
import { assertRefused, dataFile } from "./support.js";

const frozen = JSON.parse(readFileSync(dataFile("frozen/links-v1.json"), "utf8"));
const linkTo = (content) => `#v1:${deflateSync(content).toString("base64url")}`;
const refused = (link, kind, message) => assert.rejects(fromLink(link), { name: "AvroError", kind, message });

test("frozen links and case files open", async () => {
  for (const { link, case: expected } of frozen)
    assert.deepEqual(await fromLink(`https://example.com/a/${link}`), expected);
  assert.deepEqual(
    fromCaseFile(`\ufeff${readFileSync(dataFile("frozen/case-v1.json"), "utf8")}`),
    frozen[1].case,
  );
});

test("a case takes format 2 only for what format 1 cannot hold", async () => {
  const second = JSON.parse(readFileSync(dataFile("frozen/links-v2.json"), "utf8"));
  for (const { link, case: expected } of second) {
    assert.deepEqual(await fromLink(link), expected);
    assert.match(await toLink(expected), /^#v2:/);
    assert.equal(JSON.parse(toCaseFile(expected)).version, 2);
  }
  assert.deepEqual(fromCaseFile(readFileSync(dataFile("frozen/case-v2.json"), "utf8")), second[0].case);
  assert.match(await toLink({ writer: "record A {}", references: ['"int"'] }), /^#v1:/);
});

test("a case takes format 3 only for Azure's framing", async () => {
  const third = JSON.parse(readFileSync(dataFile("frozen/links-v3.json"), "utf8"));
  for (const { link, case: expected } of third) {
    assert.deepEqual(await fromLink(link), expected);
    assert.match(await toLink(expected), /^#v3:/);
  }
  assert.deepEqual(fromCaseFile(readFileSync(dataFile("frozen/case-v3.json"), "utf8")), third[0].case);
});

test("text comes back exactly, and the format is the documented one", async () => {
  const input = { ...frozen[1].case, record: "\ud800\0\r broken" };
  const link = await toLink(input, "https://example.com/a/?x=1#old");
  assert.deepEqual(await fromLink(new URL(link)), input);
  assert.deepEqual(fromCaseFile(toCaseFile(input)), input);
  const [, payload] = /^https:\/\/example\.com\/a\/\?x=1#v1:([\w-]+)$/.exec(link);
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(payload, "base64url"))), input);
});

test("what mail and chat do to a link is harmless", async () => {
  const { link, case: expected } = frozen[1];
  for (const changed of [`${link}).`, link.replace(":", "%3A"), link.replace(/.{60}/g, "$&\r\n")])
    assert.deepEqual(await fromLink(changed), expected);
});

test("a cut or changed link never opens as another case", async () => {
  const [{ link, case: expected }, rng] = [frozen[1], random(3)];
  for (let length = 4; length < link.length - 1; length += 5)
    await refused(link.slice(0, length), "link", /cut short/);
  for (let round = 0; round < 300; round++) {
    const at = 4 + rng.below(link.length - 4);
    const opened = await fromLink(link.slice(0, at) + rng.pick([..."Az9_%"]) + link.slice(at + 1)).catch(
      (error) => error,
    );
    if (opened.name !== "AvroError") assert.deepEqual(opened, expected);
  }
});

test("other links say what is wrong", async () => {
  await refused("#v4:abc", "link", /format 4.*newer release/);
  await refused("https://example.com/#intro", "link", /holds no case/);
  for (const content of ["[]", "null", "{", '{"writer":1}', '{"writer":"","output":"xml"}'])
    await refused(linkTo(content), "link", /damaged/);
  assertRefused(() => fromCaseFile('{"format":"avro-playground-case","version":4}'), "link", /newer release/);
  for (const rest of [
    ',"version":"1"}',
    "}",
    ',"version":1,}',
    ',"version":1,"case":{"writer":"","Reader":""}}',
  ])
    assertRefused(() => fromCaseFile(`{"format":"avro-playground-case"${rest}`), "link", /damaged/);
});

test("the limit on an inflated link", async () => {
  const ofSize = (size) => linkTo(`{"writer":"${"a".repeat(size - 13)}"}`);
  assert.equal((await fromLink(ofSize(16 << 20))).writer.length, (16 << 20) - 13);
  await refused(ofSize((16 << 20) + 1), "limit", /16 MiB/);
  await refused(ofSize(300 << 20), "limit", /16 MiB/);
  await assert.rejects(toLink({ writer: "a".repeat(16 << 20) }), { kind: "limit" });
});
