import * as wasm from "../../wasm/full.js";
import {
  ANY,
  BYTES,
  check,
  FLAG,
  isBytes,
  need,
  needOptions,
  optional,
  SCHEMA_TEXTS,
  TEXT,
} from "./arguments.js";
import { dialectIn, guarded, put, succeeded, takeBytes, takeText } from "./engine.js";
import { AvroError } from "./errors.js";

export interface ParseOptions {
  /** Further files that define named types, in any order. A `name` is a path from the main text's folder. */
  references?: readonly wasm.SchemaText[];
  /** The main text's own file name, for references that import it back. Other names start where this does. */
  name?: string;
  /** The full name of the type that is the schema, for a text that has several. `*` is a whole `.proto`. */
  root?: string;
  /** The root if there is no `root` and the text has this type, as when a reader follows its writer. */
  preferredRoot?: string;
  /** Carry on past mistakes that leave the bytes well defined, such as a bad default. */
  lenient?: boolean;
}

export interface OutputOptions {
  dialect?: wasm.Dialect;
}

export interface Unframed extends wasm.Unframed {
  /** What follows the header, inflated if need be. */
  body: Uint8Array;
}

const PARSE_OPTIONS = {
  references: optional(SCHEMA_TEXTS),
  name: optional(TEXT),
  root: optional(TEXT),
  preferredRoot: optional(TEXT),
  lenient: optional(FLAG),
};
const ID = check(
  "text or a whole number",
  (id) => ["string", "bigint"].includes(typeof id) || Number.isSafeInteger(id),
);
export const SCHEMA = check("a Schema, from `Schema.parse`", (value) => value instanceof Schema);

/** Owns memory in the engine. That is freed when the object is collected, or at once by `using`. */
export class Owner<T extends { free(): void }> implements Disposable {
  #handle: T | undefined;

  constructor(handle: T) {
    this.#handle = handle;
  }

  /** @internal */
  get handle(): T {
    if (!this.#handle) throw new AvroError("usage", "This object has been disposed of.");
    return this.#handle;
  }

  [Symbol.dispose](): void {
    this.#handle?.free();
    this.#handle = undefined;
  }
}

export class Schema extends Owner<wasm.Schema> {
  #fingerprints: wasm.Fingerprints | undefined;

  private constructor(handle: wasm.Schema) {
    if (!(handle instanceof wasm.Schema))
      throw new AvroError("usage", "Make a schema with `Schema.parse(text)`.");
    super(handle);
  }

  /** Takes `.avsc` text, Avro IDL, a protocol or a `.proto`, or a reply or string that holds one. */
  static parse(text: string | Uint8Array, options: ParseOptions = {}): Schema {
    const {
      references = [],
      name = "",
      root,
      preferredRoot,
      lenient = false,
    } = needOptions(options, PARSE_OPTIONS);
    return new Schema(
      guarded(
        () =>
          new wasm.Schema(
            put(text),
            name,
            [...references],
            root ?? preferredRoot,
            root === undefined,
            lenient,
          ),
      ),
    );
  }

  get language(): "Avro" | "Protobuf" {
    return this.handle.language();
  }

  /** The full names that `root` can be. */
  get types(): string[] {
    return this.handle.types();
  }

  /** The full name of the type that is the schema, unless that has none. */
  get root(): string | undefined {
    return this.handle.root();
  }

  /** Those of `types` that the root does not lead to, and that so play no part in the data. */
  get typesLeftOut(): string[] {
    return this.handle.typesLeftOut();
  }

  /** A sentence that says what the schema was taken out of, if the text held more. */
  get unwrapped(): string | undefined {
    return this.handle.unwrapped();
  }

  /** One self-contained `.avsc`, with docs, aliases, defaults and properties. */
  toAvsc(): string {
    return guarded(() => this.handle.toAvsc());
  }

  /** Warnings, and the mistakes that lenient parsing let pass. */
  get problems(): wasm.Problem[] {
    return this.handle.problems();
  }

  get fingerprints(): Readonly<wasm.Fingerprints> {
    this.#fingerprints ??= guarded(() => this.handle.fingerprints());
    return this.#fingerprints;
  }

  canonicalForm(): string {
    return this.fingerprints.canonicalForm;
  }

  /** In hex. The CRC is in wire order, as single-object encoding has it. */
  fingerprint(algorithm: "crc64" | "md5" | "sha256" = "crc64"): string {
    if (!["crc64", "md5", "sha256"].includes(algorithm)) {
      throw new AvroError(
        "usage",
        `There is no fingerprint "${String(algorithm)}". Use "crc64", "md5" or "sha256".`,
      );
    }
    return this.fingerprints[algorithm];
  }

  /** Encodes one record, given as JSON text or its UTF-8. */
  encode(json: string | Uint8Array, options?: { dialect?: wasm.InputDialect }): Uint8Array<ArrayBuffer> {
    return takeBytes(succeeded(this.handle.encode(put(json), dialectIn(options, "auto"))));
  }

  /** Puts a header before an encoded record. `id` is not needed where the schema determines it. */
  frame(record: Uint8Array, options: { framing: wasm.Framing; id?: string | number | bigint }): Uint8Array {
    const { framing, id } = needOptions(options, { framing: TEXT, id: optional(ID) });
    return guarded(() => this.handle.frame(need("record", record, BYTES), framing, id?.toString()));
  }

  /** Takes the header off a message that this schema wrote. Unless told the framing, it goes by evidence. */
  unframe(message: Uint8Array, options: { framing?: wasm.Framing } = {}): Unframed {
    const { framing } = needOptions(options, { framing: ANY });
    return {
      ...guarded(() => this.handle.unframe(need("message", message, BYTES), framing)),
      body: takeBytes(),
    };
  }

  /** A made-up record, as JSON text. */
  sample(options?: OutputOptions): string {
    return guarded(() => this.handle.sample(dialectIn(options, "plain")));
  }
}

/** Reads a writer's data as a reader would. A mismatch between the two throws only when a value reaches it. */
export class Resolver extends Owner<wasm.Resolver> {
  constructor(writer: Schema, reader?: Schema) {
    need("writer", writer, SCHEMA);
    need("reader", reader, optional(SCHEMA));
    super(guarded(() => (reader ? writer.handle.resolverTo(reader.handle) : writer.handle.ownResolver())));
  }

  /** Decodes exactly one record to JSON text. */
  decode(bytes: Uint8Array, options?: OutputOptions): string {
    return takeText(this.#run(bytes, options));
  }

  /** The same JSON, as UTF-8. */
  decodeToBytes(bytes: Uint8Array, options?: OutputOptions): Uint8Array<ArrayBuffer> {
    return takeBytes(this.#run(bytes, options));
  }

  #run(bytes: Uint8Array, options: OutputOptions | undefined): number {
    if (!isBytes(bytes))
      throw new AvroError("usage", "Expected a Uint8Array. For hex or base64, use `evaluate`.");
    return succeeded(this.handle.decode(put(bytes), dialectIn(options, "plain")));
  }
}
