// A message's bytes as the tools and languages that people copy from would print them.
const pair = (byte) => byte.toString(16).padStart(2, "0");
const signed = (byte) => (byte << 24) >> 24;
const isPrinted = (byte) => byte >= 32 && byte < 127;
const each = (bytes, spell, joint = "") => [...bytes].map(spell).join(joint);
const escaped = (bytes, quote, other) =>
  each(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    if (character === quote || character === "\\") return `\\${character}`;
    return isPrinted(byte) ? character : ({ 9: "\\t", 10: "\\n", 13: "\\r" }[byte] ?? other(byte));
  });
const python = (bytes) => `b'${escaped(bytes, "'", (byte) => `\\x${pair(byte)}`)}'`;
const column = (bytes) => each(bytes, (byte) => (isPrinted(byte) ? String.fromCharCode(byte) : "."));
const pieces = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
const lines = (bytes, line) =>
  pieces(bytes, 16)
    .map((piece, at) => `${line(piece, at * 16)}\n`)
    .join("");
const offset = (at, radix, width) => at.toString(radix).padStart(width, "0");
const od = (bytes, numbers) =>
  `${lines(bytes, (piece, at) => offset(at, 8, 7) + numbers(piece))}${offset(bytes.length, 8, 7)}\n`;
const xxd = (bytes, width, numbers) =>
  lines(
    bytes,
    (piece, at) => `${offset(at, 16, 8)}: ${numbers(piece).join(" ").padEnd(width)}  ${column(piece)}`,
  );
const reversed = (word) => Buffer.from(word).reverse().toString("hex");

export const SPELLINGS = {
  hex: (bytes) => bytes.toString("hex"),
  "upper hex": (bytes) => `0x${bytes.toString("hex").toUpperCase()}`,
  "spaced hex": (bytes) => each(bytes, pair, " "),
  "hex with colons": (bytes) => each(bytes, pair, ":"),
  "hex list": (bytes) => each(bytes, (byte) => `0x${pair(byte)}`, ", "),
  SQL: (bytes) => `X'${bytes.toString("hex")}'`,
  PostgreSQL: (bytes) => `\\x${bytes.toString("hex")}`,
  base64: (bytes) => bytes.toString("base64"),
  base64url: (bytes) => bytes.toString("base64url"),
  "base64 from Gson": (bytes) =>
    `"${bytes.toString("base64").replaceAll("=", "\\u003d").replaceAll("/", "\\/")}"`,
  Python: python,
  "named Python": (bytes) => `value=${python(bytes)}`,
  "Python in JSON": (bytes) => JSON.stringify(python(bytes)),
  escapes: (bytes) => each(bytes, (byte) => `\\x${pair(byte)}`),
  octal: (bytes) => `"${escaped(bytes, '"', (byte) => `\\${offset(byte, 8, 3)}`)}"`,
  "Avro JSON": (bytes) => JSON.stringify(bytes.toString("latin1")),
  Java: (bytes) => `[${each(bytes, signed, ", ")}]`,
  "Java hex": (bytes) =>
    `new byte[] {${each(bytes, (byte) => `${byte > 127 ? "-" : ""}0x${Math.abs(signed(byte)).toString(16)}`, ", ")}}`,
  Go: (bytes) => `[${each(bytes, String, " ")}]`,
  Node: (bytes) => `<Buffer ${each(bytes, pair, " ")}>`,
  event: (bytes) => JSON.stringify({ topic: "t", key: "AgQG", value: bytes.toString("base64") }),
  xxd: (bytes) => xxd(bytes, 39, (piece) => pieces(piece, 2).map((word) => word.toString("hex"))),
  "xxd -e": (bytes) => xxd(bytes, 35, (piece) => pieces(piece, 4).map((word) => reversed(word).padStart(8))),
  "hexdump -C": (bytes) =>
    `${lines(
      bytes,
      (piece, at) =>
        `${offset(at, 16, 8)}  ${pieces(piece, 8)
          .map((half) => each(half, pair, " "))
          .join("  ")
          .padEnd(48)}  |${column(piece)}|`,
    )}${offset(bytes.length, 16, 8)}\n`,
  "od -t x1": (bytes) => od(bytes, (piece) => each(piece, (byte) => ` ${pair(byte)}`)),
  "od -t u1": (bytes) => od(bytes, (piece) => each(piece, (byte) => String(byte).padStart(4))),
  "od -x": (bytes) =>
    od(bytes, (piece) =>
      pieces(piece, 2)
        .map((word) => ` ${reversed(word).padStart(4, "0")}`)
        .join(""),
    ),
};
