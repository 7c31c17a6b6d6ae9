// `npm run test:external`: the tests that need more than this checkout. They use Avro Java and public files
// from ../shared, Firefox, WebKit, actionlint, dump tools, Python's libraries, two docs generators, and the package as
// users install it.
import "./build.js";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureChromium, ensurePackages, installDebianPackages, installFromCondaForge } from "./lib/setup.js";
import { cache, fail, preferTools, root, run, runNodeTests, runScript, which } from "./lib/shell.js";

const ACTIONLINT = "1.7.12";
const PYTHON_PACKAGES = [
  "mkdocs-material==9.6.14",
  "confluent-kafka[avro,protobuf]==2.17.0",
  "grpcio-tools==1.86.1",
  "protobuf==7.37.1",
  "pyiceberg==0.12.0",
];

if (!existsSync(join(root, "../shared/oracle")))
  fail("These tests need the folder ../shared, with the Java oracle and the public files.");
ensureChromium();
ensurePackages("tests/external/tools");
if (!which("javac")) installDebianPackages("default-jdk-headless");
if (!which("firefox-esr", "firefox")) installDebianPackages("firefox-esr");
process.env.FIREFOX ??=
  which("firefox-esr", "firefox") ?? fail("Install Firefox, or set FIREFOX to its path.");

if (!which("WebKitWebDriver") || !which("Xvfb")) installDebianPackages("webkit2gtk-driver", "xvfb");
if (!which("WebKitWebDriver") || !which("Xvfb")) fail("Install WebKitGTK's WebKitWebDriver, and Xvfb.");

if (!which("xxd") || !which("hexdump")) installDebianPackages("xxd", "bsdextrautils");

const python = join(cache, "python");
if (!existsSync(join(python, "bin/pip"))) run("python3", ["-m", "venv", "--clear", python]);
run(join(python, "bin/pip"), ["install", "--quiet", "--disable-pip-version-check", ...PYTHON_PACKAGES]);
preferTools(python);

const actionlint = join(cache, `actionlint-${ACTIONLINT}`);
preferTools(actionlint);
if (!which("actionlint")) installFromCondaForge(actionlint, `actionlint=${ACTIONLINT}`);
if (!which("actionlint")) fail("Install actionlint, or micromamba so that it can be installed for you.");

runNodeTests("tests/external");
runScript("@playwright/test/cli.js", ["test", "--config", "tests/external/playwright.config.js"]);
