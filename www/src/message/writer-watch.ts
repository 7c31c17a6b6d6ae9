// Notices when a paste or a drop has replaced the writer with a schema for something else.
import type { Summary } from "../../wasm/full.js";

export class WriterWatch {
  /** Of the last valid writer, so that emptying the editor before pasting makes no difference. */
  #root: string | undefined;
  #pasted: string | undefined;

  pasted(writer: string): void {
    this.#pasted = writer;
  }

  /** Takes every report. True once for each replacement, as soon as the pasted writer is valid. */
  isReplaced(writer: string, report: Summary | undefined): boolean {
    const root = report?.writer.name;
    if (root === undefined) return false;
    const isReplaced = writer === this.#pasted && root !== this.#root;
    [this.#root, this.#pasted] = [root, undefined];
    return isReplaced;
  }
}
