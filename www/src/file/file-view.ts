// The File view: reads a container file, or writes one.
import { html, render } from "lit";
import columns from "../styles/columns.css?inline";
import styles from "../styles/file.css?inline";
import { adoptStyles } from "../ui/browser.js";
import type { ViewFactory } from "../ui/shell.js";
import { SHARED_STYLES } from "../ui/styles.js";
import { tabs } from "../ui/widgets.js";
import { ReadPanel } from "./read-panel.js";
import { WritePanel } from "./write-panel.js";

const MODES = { read: "Read a file", write: "Write a file" };

export const createView: ViewFactory = (root, shell) => {
  let mode: keyof typeof MODES = "read";
  const show = (chosen: typeof mode) => {
    mode = chosen;
    render(html`<div class="frame">${tabs("Task", MODES, mode, show)}${panels[mode].template()}</div>`, root);
  };
  const redraw = () => show(mode);
  const panels = { read: new ReadPanel(root, shell, redraw), write: new WritePanel(root, redraw) };
  adoptStyles(root, ...SHARED_STYLES, columns, styles);
  redraw();
  return {
    takeFiles([file]) {
      if (mode === "write" && !/\.avro(\.gz)?$/.test(file?.name ?? "")) return panels.write.take(file);
      mode = "read";
      void panels.read.reading.open({ file });
    },
  };
};
