import { html, nothing } from "lit";
import type { Case, Summary } from "../../wasm/full.js";
import { toCaseFile } from "../library/links.js";
import { download, siteAddress } from "../ui/browser.js";
import { openDialog } from "../ui/dialog.js";
import { linkOffer } from "../ui/link-offer.js";
import { loopbackWarning } from "../ui/loopback.js";
import { button, copyButton } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { withFilesInUse } from "./files-in-use.js";

export async function openShareDialog(
  whole: Case,
  report: Summary | undefined,
  markdownReport: (link: string | undefined) => Promise<string>,
): Promise<void> {
  const input = withFilesInUse(whole, report);
  const link = await call("toLink", input, siteAddress()).catch(() => undefined);
  const offer = await linkOffer("case", link, `the schemas and your ${input.source}`);
  const buttons = html`${report ? copyButton("Copy Markdown report", () => markdownReport(link), "outlined") : nothing}
    ${button("Download case file", () => download("avro-case.json", toCaseFile(input)), { kind: "outlined" })}`;
  const remedy = "For anyone else, download the case file: dropping it on their copy of the page opens it.";
  openDialog(
    "Share this case",
    () => html`${link ? loopbackWarning("link", remedy) : nothing}${offer(buttons)}`,
  );
}
