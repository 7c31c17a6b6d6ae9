// Arguments narrow the run: a section's name, then a pattern for the work and the shapes in it.
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { init } from "../../dist/lib/index.js";
import { launchOptions } from "../browser/launch.js";
import { folder, listen, SITE } from "../browser/servers.js";
import { featureTimes, ordersFile, peakOfCat } from "./features.js";
import { ratiosInChromium } from "./in-chromium.js";
import { pageFigures, peakOfFileView } from "./page.js";
import { protobufRatios } from "./protobuf.js";
import { measureRatios } from "./ratios.js";
import { repositoryTimes } from "./repository.js";

const [wanted, only = ""] = process.argv.slice(2);
await init();
const [browser, server] = await Promise.all([chromium.launch(launchOptions), listen(folder(SITE))]);
const site = `${server.origin}/`;

const SECTIONS = {
  node: () => measureRatios(only, console.log),
  chromium: () => ratiosInChromium(browser, only),
  features: featureTimes,
  repository: repositoryTimes,
  protobuf: () => protobufRatios(only),
  page: () => pageFigures(browser, site),
  async memory() {
    for (const megabytes of [100, 1000]) {
      const path = await ordersFile(megabytes);
      console.log(`  ${megabytes} MB: ${peakOfCat(path)}; ${await peakOfFileView(browser, site, path)}`);
      rmSync(path);
    }
  },
};

console.log(
  `${cpus().length} × ${cpus()[0].model}; Node ${process.versions.node}; Chromium ${browser.version()}`,
);
try {
  for (const [name, section] of Object.entries(SECTIONS).filter(([name]) => name === (wanted ?? name))) {
    console.log(`\n== ${name}`);
    await section();
  }
} finally {
  await browser.close();
  server.close();
}
