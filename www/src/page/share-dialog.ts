import { html, nothing } from "lit";
import { toCaseFile } from "../library/links.js";
import { asMarkdown } from "../library/report/markdown.js";
import { tabQuery } from "../message/context.js";
import type { MessageView } from "../message/message-view.js";
import { download, siteAddress } from "../ui/browser.js";
import { openDialog } from "../ui/dialog.js";
import { linkOffer } from "../ui/link-offer.js";
import { loopbackWarning } from "../ui/loopback.js";
import { button, copyButton } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { shared } from "./case-history.js";
import { withFilesInUse } from "./files-in-use.js";

/** The case as `check` judges it, with a link to it if there is one. */
async function markdownReport({ model }: MessageView, link: string | undefined): Promise<string> {
  const report = await model.session.ask("check", undefined, { brief: true });
  return asMarkdown(report, link ? [["", link]] : []);
}

export async function openShareDialog(view: MessageView): Promise<void> {
  const report = view.currentReport;
  const input = withFilesInUse(shared(view.model.case), report);
  const link = await call("toLink", input, siteAddress() + tabQuery(view.tab)).catch(() => undefined);
  const offer = await linkOffer("case", link, `the schemas and your ${input.source}`);
  const buttons = html`${report ? copyButton("Copy Markdown report", () => markdownReport(view, link), "outlined") : nothing}
    ${button("Download case file", () => download("avro-case.json", toCaseFile(input)), { kind: "outlined" })}`;
  const remedy = "For anyone else, download the case file, which their copy of the page can open.";
  openDialog(
    "Share this case",
    () => html`${link ? loopbackWarning("link", remedy) : nothing}${offer(buttons)}`,
  );
}
