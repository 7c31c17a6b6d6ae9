// `npm run build`: sets up if need be, then builds the library, the command and the site into dist.
import { buildEngines } from "./lib/engine.js";
import { ensurePackages, ensureRust } from "./lib/setup.js";

ensurePackages();
ensureRust();
await buildEngines();
// Vite can be imported only once the packages are installed.
await (await import("./lib/bundles.js")).bundleAll();
