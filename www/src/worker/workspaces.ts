// Keeps workspaces in IndexedDB. Each change reads, applies and writes in one transaction, so tabs build on
// each other's changes rather than overwrite them.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Action, Outcome } from "../../wasm/full.js";
import { type Signature, Workspace } from "../library/workspace.js";
import { fullEngine } from "./engines.js";

export interface Shelved {
  id: string;
  name: string;
  revision: number;
}

export type Origin = { text: string } | { link: string } | { actions: [Action, Signature][] };
export type Query = Exclude<keyof Workspace, "apply" | "handle" | symbol>;

interface Stores extends DBSchema {
  index: { key: string; value: Shelved };
  texts: { key: string; value: string };
}

interface Held extends Shelved {
  workspace: Workspace;
  /** Why the latest changes are only in memory. */
  unsaved?: string;
  /** Another tab has deleted it, so that this tab's copy is the last. */
  isDeleted?: boolean;
}

export type Listed = Omit<Held, "workspace">;

const held = new Map<string, Held>();
let database: Promise<IDBPDatabase<Stores>> | undefined;

/** `undefined` where the browser offers no storage. */
async function begin() {
  await fullEngine();
  try {
    database ??= openDB<Stores>("avro-playground", 1, {
      upgrade(created) {
        created.createObjectStore("index", { keyPath: "id" });
        created.createObjectStore("texts");
      },
    });
    const transaction = (await database).transaction(["index", "texts"], "readwrite");
    transaction.done.catch(() => {});
    return transaction;
  } catch {
    database = undefined;
    return undefined;
  }
}

type Transaction = Awaited<ReturnType<typeof begin>>;

function hold(entry: Held): Held {
  held.get(entry.id)?.workspace[Symbol.dispose]();
  held.set(entry.id, entry);
  return entry;
}

/** The workspace as it is stored, unless this tab has changes that are not. */
async function latest(transaction: Transaction, id: string): Promise<Held> {
  const stored = await transaction?.objectStore("index").get(id);
  const own = held.get(id);
  if (own && !stored && transaction && own.revision > 0) own.isDeleted = true;
  if (own && (own.unsaved || !stored || own.revision === stored.revision)) return own;
  if (!stored) throw new Error("This workspace was deleted in another tab.");
  return hold({ ...stored, workspace: new Workspace(await transaction?.objectStore("texts").get(id)) });
}

async function save(transaction: Transaction, entry: Held): Promise<void> {
  const { id, name, revision, workspace } = entry;
  try {
    if (!transaction) throw new Error("this browser gives the page no storage");
    if (((await transaction.objectStore("index").get(id))?.revision ?? 0) !== revision)
      throw new Error("another tab has changed it since");
    await transaction.objectStore("texts").put(workspace.toText(), id);
    await transaction.objectStore("index").put({ id, name, revision: revision + 1 });
    await transaction.done;
    Object.assign(entry, { revision: revision + 1, unsaved: undefined });
  } catch (error) {
    entry.unsaved =
      (error instanceof Error && (error.message || error.name)) || "the browser's storage failed";
  }
}

function shelve(transaction: Transaction, name: string, workspace: Workspace): Promise<string> {
  const entry = hold({ id: `${Date.now()} ${Math.random()}`, name, revision: 0, workspace });
  return save(transaction, entry).then(() => entry.id);
}

/**
 * An empty shelf gets `first`, in the same transaction, so that two tabs do not each add it.
 * The workspace that this tab has `open` stays on the list even if another has deleted it.
 */
export async function listWorkspaces(
  first: { name: string; actions: [Action, Signature][] },
  open: string,
): Promise<Listed[]> {
  const transaction = await begin();
  if (held.has(open)) await latest(transaction, open);
  const stored = (await transaction?.objectStore("index").getAll()) ?? [];
  const onlyHere = [...held.values()]
    .filter(({ id, unsaved, isDeleted }) => unsaved || (isDeleted && id === open))
    .map(({ workspace: _, ...entry }) => entry);
  if (stored.length + onlyHere.length > 0)
    return [...new Map([...stored, ...onlyHere].map((entry) => [entry.id, entry])).values()];
  const workspace = new Workspace();
  for (const [action, signature] of first.actions) workspace.apply(action, signature);
  await shelve(transaction, first.name, workspace);
  return listWorkspaces(first, open);
}

async function freeName(transaction: Transaction, wanted: string, id?: string): Promise<string> {
  const others = (await transaction?.objectStore("index").getAll()) ?? [];
  let name = wanted;
  for (let count = 2; others.some((other) => other.name === name && other.id !== id); count++)
    name = `${wanted} ${count}`;
  return name;
}

/** Always a workspace of its own, so nothing stored is replaced. */
export async function addWorkspace(
  name: string,
  origin: Origin,
): Promise<{ id: string; outcomes: Outcome[] }> {
  await fullEngine();
  const workspace =
    "link" in origin
      ? await Workspace.fromLink(origin.link)
      : new Workspace("text" in origin ? origin.text : undefined);
  const outcomes =
    "actions" in origin
      ? origin.actions.map(([action, signature]) => workspace.apply(action, signature))
      : [];
  if (outcomes.length > 0 && workspace.overview().subjects.length === 0)
    throw new Error(
      "There is no schema in this, so no workspace was made. Settings alone can go into the one that is open.",
    );
  const transaction = await begin();
  return { id: await shelve(transaction, await freeName(transaction, name), workspace), outcomes };
}

/** Also stores it again, if another tab has deleted it. */
export async function keepWorkspace(id: string, name: string): Promise<void> {
  const transaction = await begin();
  const entry = await latest(transaction, id);
  Object.assign(
    entry,
    { name: await freeName(transaction, name, id) },
    entry.isDeleted && { revision: 0, isDeleted: false },
  );
  await save(transaction, entry);
}

export async function removeWorkspace(id: string): Promise<void> {
  const transaction = await begin();
  await Promise.all([
    transaction?.objectStore("index").delete(id),
    transaction?.objectStore("texts").delete(id),
    transaction?.done,
  ]);
  held.delete(id);
}

export async function askWorkspace(id: string, query: Query, args: unknown[]): Promise<unknown> {
  const { workspace } = await latest(await begin(), id);
  return Reflect.apply(workspace[query], workspace, args);
}

export async function changeWorkspace(id: string, action: Action, signature: Signature): Promise<Outcome> {
  const transaction = await begin();
  const entry = await latest(transaction, id);
  const outcome = entry.workspace.apply(action, signature);
  await save(transaction, entry);
  return outcome;
}
