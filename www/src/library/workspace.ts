// The registry rehearsal. `docs/registry.md` is its manual.
import * as wasm from "../../wasm/full.js";
import { COUNT, listOf, need, needMembers, OBJECT, optional, TEXT } from "./arguments.js";
import { fileNames, REPORT_OPTIONS, reportOptions } from "./check.js";
import { guarded } from "./engine.js";
import { AvroError } from "./errors.js";
import { pack, unpack } from "./fragment.js";
import { Owner } from "./schema.js";

/** Who acts, and why. The time is now unless given. */
export type Signature = Omit<wasm.Stamp, "at"> & { at?: string };

/** To the engine, a member that is `undefined` is not the same as one left out. */
function defined<T>(name: string, value: T): T {
  // JSON would turn NaN into null, which means "unset".
  const plain = (key: string, member: unknown) => {
    if (Number.isNaN(member) || ["bigint", "function", "symbol"].includes(typeof member))
      throw new AvroError("usage", `\`${key}\` of \`${name}\` cannot be ${String(member)}.`);
    return member;
  };
  return JSON.parse(JSON.stringify(need(name, value, OBJECT), plain));
}

const named = (subject: string) => need("subject", subject, TEXT);
const numbered = (version: number) => need("version", version, COUNT);
const versionsIn = (name: string, versions: number[]) =>
  Uint32Array.from(need(name, versions, listOf(COUNT)));

export class Workspace extends Owner<wasm.Workspace> {
  /** An empty workspace, or the one in a workspace file's text. */
  constructor(text?: string) {
    super(guarded(() => new wasm.Workspace(need("text", text, optional(TEXT)))));
  }

  static async fromLink(link: string | URL): Promise<Workspace> {
    return new Workspace(await unpack("workspace-", link));
  }

  toLink(pageUrl: string | URL = ""): Promise<string> {
    return pack("workspace-", 1, this.toText(), pageUrl);
  }

  /** The workspace file. */
  toText(): string {
    return guarded(() => this.handle.text());
  }

  /** Makes one change and logs it. A schema that the checks turn down is `refused`, not thrown. */
  apply(action: wasm.Action, signature: Signature): wasm.Outcome {
    const members = { who: TEXT, why: optional(TEXT), at: optional(TEXT) };
    const { who, why = "", at = new Date().toISOString() } = needMembers("signature", signature, members);
    return guarded(() => this.handle.apply(defined("action", action), { who, why, at }));
  }

  overview(): wasm.Overview {
    return this.handle.overview();
  }

  subject(name: string): wasm.SubjectView {
    return guarded(() => this.handle.subject(named(name)));
  }

  /** What would happen to a new schema. Changes nothing. */
  review(subject: string, draft: wasm.Draft): wasm.Review {
    return guarded(() => this.handle.review(named(subject), defined("draft", draft)));
  }

  /** The review, with the report of `avro-playground check`. */
  check(
    subject: string,
    draft: wasm.Draft,
    options: wasm.ReportOptions & { names?: wasm.FileNames } = {},
  ): wasm.SubjectCheck {
    const { names } = needMembers("options", options, { names: optional(OBJECT), ...REPORT_OPTIONS });
    return guarded(() =>
      this.handle.check(named(subject), defined("draft", draft), fileNames(names), reportOptions(options)),
    );
  }

  /** A draft's mistakes and types, with the workspace's other subjects to draw on. */
  inspect(subject: string, draft: wasm.Draft): wasm.DraftView {
    return guarded(() => this.handle.inspect(named(subject), defined("draft", draft)));
  }

  /** The references that a draft would get, each with the versions that it could name instead. */
  referenceChoices(subject: string, draft: wasm.Draft): wasm.ReferenceChoice[] {
    return guarded(() => this.handle.referenceChoices(named(subject), defined("draft", draft)));
  }

  reviewProposal(id: number): wasm.Review {
    return guarded(() => this.handle.reviewProposal(need("id", id, COUNT)));
  }

  /** What a producer's serializer would do. Changes nothing. */
  produce(producer: wasm.Producer): wasm.Production {
    return guarded(() => this.handle.produce(defined("producer", producer)));
  }

  /** One row for each of the reading versions, with one cell for each of the writing ones. */
  matrix(subject: string, readers: number[], writers: number[]): wasm.MatrixCell[][] {
    return guarded(() =>
      this.handle.matrix(named(subject), versionsIn("readers", readers), versionsIn("writers", writers)),
    );
  }

  caseOf(subject: string, reader: number, writer: number): wasm.Case {
    return guarded(() => this.handle.caseOf(named(subject), numbered(reader), numbered(writer)));
  }

  diff(subject: string, from: number, to: number): wasm.ExplainedChange[] {
    return guarded(() => this.handle.diff(named(subject), numbered(from), numbered(to)));
  }

  /** Each version in which a field appeared or was removed, and who allowed it. */
  fieldHistory(subject: string, field: string): wasm.FieldEvent[] {
    return guarded(() => this.handle.fieldHistory(named(subject), need("field", field, TEXT)));
  }

  /** The versions that a pasted message's header names. */
  writersOf(paste: string): wasm.WriterMatch[] {
    return guarded(() => this.handle.writersOf(need("paste", paste, TEXT)));
  }

  log(subject?: string): wasm.LogEntry[] {
    return this.handle.log(need("subject", subject, optional(TEXT)));
  }
}
