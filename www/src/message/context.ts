// What the Message view's panes share.
import type { Problem, Range } from "../../wasm/full.js";
import type { Layout } from "./layout.js";
import type { Model } from "./model.js";

export const PANES = ["writer", "reader", "record", "verdict", "bytes", "resolved", "findings"] as const;
export type PaneName = (typeof PANES)[number];

export interface Context {
  model: Model;
  layout: Layout;
  root: ShadowRoot;
  readOnly: boolean;
  /** The address of the site, for links to the manual. */
  site: string;
  redraw: () => void;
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
