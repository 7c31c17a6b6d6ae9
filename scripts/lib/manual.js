// Renders docs/ into the site, so that findings can link to their rules and the manual works offline.
// Its pages allow no scripts and no inline styles, so whatever the stylesheet needs is put in the markup here.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { root } from "./shell.js";

/** Every page of docs/ in reading order, by group, each with its line for the index. */
const CONTENTS = {
  Basics: {
    start: "Install the package, and run the page and the command.",
    page: "What each pane of the Message view shows.",
  },
  "Schemas and data": {
    schemas: "Avro IDL, schemas in many files, and schemas inside other text.",
    dialects: "The two ways to write a record as JSON.",
    messages: "Decode bytes from a log, a queue or a dump.",
    files: "Read, search and write .avro files, even damaged ones.",
    protobuf: "The same bytes, findings and registry for .proto files.",
  },
  "Checking changes": {
    command: "The command's options, output and exit codes.",
    repositories: "One command for all your schemas, with recipes for CI.",
    registry: "Levels, consumers and proposals, with no server.",
  },
  "Sharing and building": {
    links: "What a link holds, and its format.",
    embedding: "Live examples in your own docs.",
    library: "The JavaScript API.",
  },
  Reference: {
    rules: "Every kind of finding, with an example.",
    limits: "The largest inputs, and where Avro Java answers differently.",
    performance: "Measured speed, size and memory.",
    architecture: "How it is built and tested.",
  },
};
const ORDER = Object.values(CONTENTS).flatMap(Object.keys);

/** The most characters of code that fit on one line of a phone. */
const PHONE_LINE = 36;

const read = (path) => readFileSync(join(root, path), "utf8");
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const unmarked = (text) => text.replace(/[`*]/g, "");
const slug = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** Where a link in the page `name` leads on the site, which has none of the repository's other files. */
function served(href, name) {
  if (/^(https?:|#)/.test(href)) return href;
  const [, target, anchor = ""] = /^([\w-]+)\.md(#.+)?$/.exec(href) ?? [];
  if (!ORDER.includes(target)) throw new Error(`docs/${name}.md links to ${href}, which is not served.`);
  return `${target}.html${anchor}`;
}

const renderer = {
  heading({ tokens, depth, text }) {
    return `<h${depth} id="${slug(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
  },

  /** The words after a block's language are the files that it stands for. */
  code({ text, lang = "" }) {
    const block = `<pre tabindex="0"><code>${escaped(text)}</code></pre>`;
    const [, ...files] = lang.split(/\s+/);
    if (files.length === 0) return `${block}\n`;
    const caption = files.map((file) => `<code>${escaped(file)}</code>`).join(" and ");
    return `<figure><figcaption>${caption}</figcaption>${block}</figure>\n`;
  },

  /** A browser would end a line at any hyphen, even those of `--ref`. */
  codespan({ text }) {
    const whole = (word) =>
      /[-?]/.test(word) && word.length <= PHONE_LINE
        ? `<span class="whole">${escaped(word)}</span>`
        : escaped(word);
    return `<code>${text.split(" ").map(whole).join(" ")}</code>`;
  },

  /**
   * On a phone, figures stay in columns to be compared, and scroll. Any other table becomes a card for each row.
   * The roles are spelt out because some browsers drop a table's own when its `display` changes.
   */
  table({ header, rows }) {
    const labels = header.map(({ text }) => escaped(unmarked(text)));
    const isFigures = rows.every((row) => row.slice(1).every(({ text }) => /^\d/.test(unmarked(text))));
    const content = ({ tokens }) => this.parser.parseInline(tokens);
    const heading = (cell) => `<th role="columnheader" scope="col">${content(cell)}</th>`;
    const value = (cell, column) => `<td role="cell" data-label="${labels[column]}">${content(cell)}</td>`;
    const row = (cells) => `<tr role="row">${cells.join("")}</tr>\n`;
    const table = `<table role="table" class="${isFigures ? "figures" : "cards"}">
<thead role="rowgroup">${row(header.map(heading))}</thead>
<tbody role="rowgroup">${rows.map((cells) => row(cells.map(value))).join("")}</tbody></table>\n`;
    return isFigures
      ? `<div class="scroller" role="region" tabindex="0" aria-label="Table: ${labels.join(", ")}">${table}</div>\n`
      : table;
  },
};

function readPages(docs) {
  const names = readdirSync(docs).flatMap((file) => /^(.+)\.md$/.exec(file)?.[1] ?? []);
  const unlisted = names.find((name) => !ORDER.includes(name));
  if (unlisted)
    throw new Error(
      `docs/${unlisted}.md is not in the reading order. Add it to CONTENTS in scripts/lib/manual.js.`,
    );
  return new Map(
    ORDER.map((name) => {
      const source = readFileSync(join(docs, `${name}.md`), "utf8");
      const walkTokens = (token) => {
        if (token.type === "link" || token.type === "image") token.href = served(token.href, name);
      };
      const html = new Marked({ renderer, walkTokens }).parse(source);
      return [name, { title: escaped(/^# (.+)/.exec(source)[1]), html }];
    }),
  );
}

/** Each group's heading and list, with `item` giving what is said of one page. */
const groups = (item) =>
  Object.entries(CONTENTS)
    .map(([group, pages]) => {
      const items = Object.entries(pages).map(([name, about]) => `<li>${item(name, about)}</li>`);
      return `<h2>${group}</h2><ul>${items.join("")}</ul>`;
    })
    .join("\n");

const htmlPage = ({ title, head = "", body }) => `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self'; img-src 'self'">${head}
<title>${title} · Avro Playground</title><link rel="icon" href="../icon.svg"><link rel="stylesheet" href="manual.css">
${body}</html>`;

const HOME = '<a href="../"><strong>Avro Playground</strong></a>';

/** The contents follow the text, so that a phone and a keyboard both reach the text first. */
function chapter(name, pages) {
  const link = (other, attributes = "") =>
    `<a href="${other}.html"${attributes}>${pages.get(other).title}</a>`;
  const neighbour = (step, rel, word) => {
    const other = ORDER[ORDER.indexOf(name) + step];
    return other
      ? `<a href="${other}.html" rel="${rel}"><small>${word}</small> ${pages.get(other).title}</a>`
      : "";
  };
  const { title, html } = pages.get(name);
  const body = `<header>${HOME}<a href="index.html">Manual</a><a class="to-contents" href="#contents">Contents</a></header>
<main>${html}</main>
<nav class="neighbours" aria-label="Previous and next">${neighbour(-1, "prev", "Previous")}${neighbour(1, "next", "Next")}</nav>
<nav id="contents" aria-label="Contents">${groups((other) => link(other, other === name ? ' aria-current="page"' : ""))}</nav>`;
  return htmlPage({ title, body });
}

function index(pages) {
  const list = groups((name, about) => `<a href="${name}.html">${pages.get(name).title}</a> ${about}`);
  return htmlPage({
    title: "Manual",
    // `serve` also answers /docs, with no slash, from where relative links would miss the folder.
    head: '<base href="../docs/">',
    body: `<header>${HOME}</header>\n<main class="index"><h1>Manual</h1>${list}</main>`,
  });
}

/** Throws if a page of `docs` is not in the reading order, or links to something that is not served. */
export function renderManual(folder, docs = join(root, "docs")) {
  const pages = readPages(docs);
  const write = (file, text) => writeFileSync(join(folder, file), text);
  mkdirSync(folder, { recursive: true });
  write("manual.css", read("www/src/styles/tokens.css") + read("www/src/styles/manual.css"));
  write("index.html", index(pages));
  for (const name of ORDER) write(`${name}.html`, chapter(name, pages));
}
