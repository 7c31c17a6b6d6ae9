// What a command is: its options, its help, and how its arguments are read.
import { statSync } from "node:fs";
import { parseArgs } from "node:util";

/** Bad input or usage. The message is complete, and the exit status is 2. */
export class Refusal extends Error {}

export interface Option {
  /** What the value is called in the help. An option without one is a flag. */
  value?: string;
  choices?: readonly string[];
  multiple?: true;
  /** It also takes the schema files and folders that follow its value, as a shell's `*` gives them. */
  takesFiles?: true;
  help: string;
}

type ValueOf<O extends Option> = O extends { multiple: true }
  ? string[]
  : O extends { choices: readonly (infer Choice)[] }
    ? Choice | undefined
    : O extends { value: string }
      ? string | undefined
      : boolean;

export type Values<Options extends Record<string, Option>> = {
  [Name in keyof Options]: ValueOf<Options[Name]>;
};

export interface Command {
  summary: string;
  run: (name: string, args: string[]) => Promise<number>;
}

interface Definition<Options extends Record<string, Option>> {
  summary: string;
  usage: string[];
  /** The fewest and the most arguments that are not options. */
  operands: [number, number];
  /** How many of those must come before an option for it to take all the files after it. One, unless given. */
  schemas?: (values: Record<string, unknown>) => number;
  options: Options;
  /** Resolves to the exit status. */
  run: (operands: string[], values: Values<Options>) => Promise<number>;
}

export const isSchemaName = (path: string) => /\.(avsc|avdl|avpr|proto)$/i.test(path);

type Token = { kind: string; name?: string; value?: unknown };

/**
 * The operands, once each option that takes files has taken those after it. While the command still lacks its
 * own schemas, an option takes only what the command has no room for.
 */
function takeFiles(tokens: Token[], lists: Map<string, string[]>, schemas: number, most: number): string[] {
  const operands: string[] = [];
  let spare = tokens.filter(({ kind }) => kind === "positional").length - most;
  let list: string[] | undefined;
  for (const { kind, name = "", value } of tokens) {
    if (kind !== "positional") {
      list = lists.get(name);
      continue;
    }
    const word = String(value);
    const isFiles = list && (isSchemaName(word) || statSync(word, { throwIfNoEntry: false })?.isDirectory());
    if (!isFiles || (operands.length < schemas && spare <= 0)) list = undefined;
    spare -= list ? 1 : 0;
    (list ?? operands).push(word);
  }
  return operands;
}

export function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

export function command<const Options extends Record<string, Option>>(
  definition: Definition<Options>,
): Command {
  const { summary, usage, operands, options, run } = definition;
  const entries = Object.entries<Option>(options);
  const help = (name: string) => {
    const rows = entries.map(([option, { value, choices, help }]): [string, string] => [
      `--${option} ${value ?? ""}`,
      choices ? `${help} One of: ${choices.join(", ")}.` : help,
    ]);
    return `${summary}\n\nUsage:\n${usage.map((form) => `  avro-playground ${name} ${form}`).join("\n")}\n\nOptions:\n${columns([...rows, ["--help", "Show this."]])}`;
  };
  const parse = (name: string, args: string[]) => {
    const types = entries.map(([option, { value, multiple = false }]) => [
      option,
      { type: value ? "string" : "boolean", multiple, default: multiple ? [] : value ? undefined : false },
    ]);
    try {
      return parseArgs({
        args,
        allowPositionals: true,
        tokens: true,
        options: { ...Object.fromEntries(types), help: { type: "boolean", short: "h" } },
      });
    } catch (error) {
      throw new Refusal(
        `${(error as Error).message.split(". To specify")[0]}. See \`avro-playground ${name} --help\`.`,
      );
    }
  };
  return {
    summary,
    async run(name, args) {
      const parsed = parse(name, args);
      const values: Record<string, unknown> = parsed.values;
      if (values.help) {
        console.log(help(name));
        return 0;
      }
      for (const [option, { choices, multiple }] of entries.filter(
        ([option]) => values[option] !== undefined,
      )) {
        const uses = parsed.tokens.filter((token: Token) => token.name === option);
        if (!multiple && new Set(uses.map((token: Token) => token.value)).size > 1)
          throw new Refusal(`--${option} takes one value. Run the command once for each.`);
        const chosen = choices?.find(
          (choice) => choice.toLowerCase() === String(values[option]).toLowerCase(),
        );
        if (choices && !chosen) throw new Refusal(`--${option} must be one of: ${choices.join(", ")}.`);
        values[option] = chosen ?? values[option];
      }
      const lists = entries.flatMap(([option, { takesFiles }]) =>
        takesFiles ? [[option, values[option] as string[]] as const] : [],
      );
      const given = takeFiles(parsed.tokens, new Map(lists), definition.schemas?.(values) ?? 1, operands[1]);
      if (given.length < operands[0] || given.length > operands[1])
        throw new Refusal(`Wrong number of arguments.\n\n${help(name)}`);
      return run(given, values as Values<Options>);
    },
  };
}
