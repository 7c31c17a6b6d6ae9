// Checks of what callers pass in. The engine would take a wrong argument for an empty one, or trap on it.
import { AvroError } from "./errors.js";

export interface Check {
  what: string;
  holds: (value: unknown) => boolean;
}

export const check = (what: string, holds: Check["holds"]): Check => ({ what, holds });

/** By its tag, so that one from another realm, such as a test runner's, counts too. */
export const isBytes = (value: unknown): value is Uint8Array =>
  value instanceof Uint8Array || (value as Uint8Array | null)?.[Symbol.toStringTag] === "Uint8Array";

export const TEXT = check("text", (value) => typeof value === "string");
export const BYTES = check("a Uint8Array", isBytes);
export const FLAG = check("true or false", (value) => typeof value === "boolean");
export const COUNT = check("a whole number from 0 up", (value) => value === Number(value) >>> 0);
export const ADDRESS = check("text or a URL", (value) => typeof value === "string" || value instanceof URL);
export const OBJECT = check(
  "an object",
  (value) => Object.prototype.toString.call(value) === "[object Object]",
);
/** For a value that the engine itself checks. */
export const ANY = check("anything", () => true);

export const optional = ({ what, holds }: Check) =>
  check(what, (value) => value === undefined || holds(value));

export const listOf = ({ what, holds }: Check) =>
  check(`a list, each item ${what}`, (value) => Array.isArray(value) && Array.from(value).every(holds));

export const NAMED_TEXT = check("{ name, text }", (value) => {
  const { name, text, ...rest } = { ...(value as object) } as Record<string, unknown>;
  return TEXT.holds(name) && TEXT.holds(text) && Object.keys(rest).length === 0;
});
export const SCHEMA_TEXTS = listOf(
  check("text or { name, text }", (value) => TEXT.holds(value) || NAMED_TEXT.holds(value)),
);

/** Takes every member of the union, so that the compiler notices when the engine gains one. */
export const oneOf = <T extends string | undefined>(names: Record<NonNullable<T>, 1>) =>
  check(
    `one of ${Object.keys(names).join(", ")}`,
    (value) => typeof value === "string" && Object.hasOwn(names, value),
  );

export function need<T>(name: string, value: T, { what, holds }: Check): T {
  if (!holds(value)) throw new AvroError("usage", `\`${name}\` must be ${what}.`);
  return value;
}

/** An object with these members and no others but the `idle` ones, since a misspelt one would be ignored. */
export function needMembers<T>(
  name: string,
  value: T,
  checks: Record<string, Check>,
  idle: string[] = [],
): T {
  const given = need(name, value, OBJECT) as Record<string, unknown>;
  for (const key in given) {
    if (!Object.hasOwn(checks, key) && !idle.includes(key) && given[key] !== undefined)
      throw new AvroError(
        "usage",
        `\`${name}\` has no member \`${key}\`. It takes ${Object.keys(checks).join(", ")}.`,
      );
  }
  for (const key in checks) need(key, given[key], checks[key] as Check);
  return value;
}

const OPTIONS = [
  "references",
  "name",
  "root",
  "preferredRoot",
  "lenient",
  "dialect",
  "framing",
  "id",
  "codec",
];

/** One object of options may serve a schema from parsing to writing, so each call lets the others' pass. */
export const needOptions = <T>(options: T, checks: Record<string, Check>) =>
  needMembers("options", options, checks, OPTIONS);
