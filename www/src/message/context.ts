// What the Message view's panes share.
import type { Problem, Range } from "../../wasm/full.js";
import type { Layout } from "./layout.js";
import type { Model } from "./model.js";

export const PANES = ["writer", "reader", "record", "verdict", "bytes", "resolved", "findings"] as const;
export type PaneName = (typeof PANES)[number];

/** The tabs of the findings pane. Their names are public: links and embeds use them. */
export const TABS = {
  findings: "Findings",
  changes: "Changes",
  registry: "Registry check",
  "round-trip": "Round trip",
  sizes: "Sizes",
};
export type Tab = keyof typeof TABS;

export const tabNamed = (name: string | null | undefined) =>
  (Object.keys(TABS) as Tab[]).find((tab) => tab === name);

/** The query that makes a link open on a tab. */
export const tabQuery = (tab: Tab) => (tab === "findings" ? "" : `?tab=${tab}`);

export interface Context {
  model: Model;
  layout: Layout;
  root: ShadowRoot;
  readOnly: boolean;
  /** The address of the site, for links to the manual. */
  site: string;
  redraw: () => void;
  /** Whether the view has that pane at all. An embed may not. */
  has: (pane: PaneName) => boolean;
  /** Brings panes into view. */
  reveal: (...panes: PaneName[]) => void;
  openTab: (tab: Tab) => void;
  select: (ranges: Range[], focus?: boolean) => void;
  applyQuickFix: (problem: Problem) => void;
  /** The writer's text has just arrived by a paste or a drop, and not by typing. */
  writerPasted: () => void;
  /** Offers a dropped file to the page. False if it is for the editor itself. */
  offerFile: (file: File) => Promise<boolean>;
  /** Only the page has a File view, and a registry to look in. */
  openFile?: (file: File) => unknown;
  findWriter?: (paste: string) => unknown;
}

export const firstError = (model: Model, ...panes: (Range["pane"] | undefined)[]) =>
  model.report?.problems.find(({ severity, range }) => severity === "error" && panes.includes(range?.pane));

/** Only Avro has dialects of JSON, and headers other than Confluent's. */
export const isAvro = ({ report }: Model) => report?.writer.language !== "Protobuf";

/** Words that ask the user to type in a pane, or nothing where they cannot. */
export const invitation = ({ readOnly, has }: Context, pane: PaneName, words: string) =>
  !readOnly && has(pane) ? words : "";

export const askForReader = (context: Context) =>
  invitation(context, "reader", "Paste a reader schema to check a change.");

/** The pane that a range's editor is in. */
export const paneOf = ({ pane }: Range): PaneName => (pane === "bytes" ? "record" : pane);
