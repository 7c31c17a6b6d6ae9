#!/usr/bin/env node
// The `avro-playground` command. It exits 0 for yes, 1 for incompatible, and 2 for bad input or usage.
import { readFileSync } from "node:fs";
import { AvroError, init, printable } from "avro-playground";
import { type Command, columns, Refusal } from "./command.js";
import { cat } from "./commands/cat.js";
import { check } from "./commands/check.js";
import { decode } from "./commands/decode.js";
import { encode } from "./commands/encode.js";
import { link } from "./commands/link.js";
import { avsc, fingerprint } from "./commands/schema.js";
import { serve } from "./commands/serve.js";
import { approve, consumer, importCommand, log, propose, reject, set } from "./commands/workspace.js";
import { withAdvice } from "./io.js";

const COMMANDS: Record<string, Command> = {
  check,
  cat,
  encode,
  decode,
  fingerprint,
  avsc,
  link,
  serve,
  import: importCommand,
  consumer,
  set,
  propose,
  approve,
  reject,
  log,
};

const HELP = `See what an Avro schema change will do.

Usage: avro-playground COMMAND [--help]

${columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]))}

A file named - is standard input. The exit status is 0 for yes, 1 for incompatible, and 2 for bad input or usage.`;

async function main([name = "", ...args]: string[]): Promise<number> {
  if (["--help", "-h", "help", "--version"].includes(name)) {
    console.log(
      name === "--version"
        ? JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version
        : HELP,
    );
    return 0;
  }
  const chosen = Object.hasOwn(COMMANDS, name) && COMMANDS[name];
  if (!chosen) throw new Refusal(name ? `There is no command "${printable(name)}".\n\n${HELP}` : HELP);
  // A check is over before optimised code pays off, and Node would wait for the optimiser before it exits.
  if (chosen === check)
    process.getBuiltinModule("node:v8").setFlagsFromString("--wasm-tiering-budget=200000000");
  await init();
  return chosen.run(name, args);
}

// The other end of a pipe has seen enough, as `head` does.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(error.message);
  process.exit(error.code === "EPIPE" ? process.exitCode : 2);
});

process.exitCode = await main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(
    error instanceof Refusal
      ? error.message
      : error instanceof AvroError
        ? `error: ${withAdvice(error)}`
        : error,
  );
  return 2;
});
