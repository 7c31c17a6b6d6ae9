import type { ErrorKind, Failure, Position, Remedy } from "../../wasm/full.js";

/** Bad input: what kind of mistake it is, a sentence about it, and where. */
export class AvroError extends Error {
  override readonly name = "AvroError";
  readonly kind: ErrorKind;
  readonly position: Position | undefined;
  /** The value at fault, by field names: `lines[2].qty`. */
  readonly path: string | undefined;
  /** What could be supplied to get past it. */
  readonly remedy: Remedy | undefined;

  constructor(kind: ErrorKind, message: string, position?: Position, path?: string, remedy?: Remedy) {
    super(message);
    this.kind = kind;
    this.position = position;
    this.path = path;
    this.remedy = remedy;
  }
}

/** The engine throws plain data for bad input. Anything else is a fault of ours, and passes through. */
export function asAvroError(thrown: unknown): unknown {
  if (thrown instanceof Error || typeof thrown !== "object" || thrown === null) return thrown;
  const { kind, message, position, path, remedy } = thrown as Failure;
  return new AvroError(kind, message, position, path, remedy);
}
