// Saves what the worker produces, a piece at a time.
import { download } from "../ui/browser.js";
import { call } from "../worker/client.js";

/** From an input of this size, the output goes straight to disk where the browser allows it. */
const LARGE = 32 * 2 ** 20;

interface FilePicker {
  showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
}

export interface Saving {
  name: string;
  inputSize: number;
  /** Has the worker begin the output with this number. */
  start: (output: number) => Promise<void>;
  /** Told the bytes so far. Returns false to cancel. */
  progress: (bytes: number) => boolean;
}

let lastOutput = 0;

/** Resolves to the count of records, if the file was saved. On failure or cancellation nothing is kept. */
export async function save({ name, inputSize, start, progress }: Saving): Promise<number | undefined> {
  const picked =
    inputSize >= LARGE ? (window as FilePicker).showSaveFilePicker?.({ suggestedName: name }) : undefined;
  const handle = await picked?.catch(() => null);
  if (handle === null) return undefined;
  const stream = await handle?.createWritable();
  const parts: Blob[] = [];
  const output = ++lastOutput;
  let records: number | undefined;
  try {
    await start(output);
    for (let bytes = 0; records === undefined; ) {
      const next = await call("nextOutput", output);
      if (stream) await stream.write(next.piece);
      else parts.push(next.piece);
      [bytes, records] = [bytes + next.piece.size, next.records];
      if (!progress(bytes)) {
        await stream?.abort();
        return undefined;
      }
    }
  } catch (error) {
    await stream?.abort();
    throw error;
  } finally {
    call("endOutput", output).catch(() => {});
  }
  if (stream) await stream.close();
  else download(name, ...parts);
  return records;
}

export function size(bytes: number): string {
  const unit = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${(bytes / 1000 ** unit).toFixed(unit && 1)} ${["bytes", "kB", "MB", "GB"][unit]}`;
}

/** An error from the worker, with its place if it has one. */
export function located(error: unknown): string {
  const { message, position } = error as { message: string; position?: { line?: number; column?: number } };
  return position?.line
    ? `Line ${position.line}, column ${position.column} of the schema: ${message}`
    : message;
}
