// What an author pastes to get an embed, in the form that each kind of site takes.

export const FORMS = { html: "HTML", mkdocs: "MkDocs", vitepress: "VitePress", iframe: "Iframe" };
export type Form = keyof typeof FORMS;

export const CASE_FILE = "avro-case.json";
const COPY = "avro-playground/";

export interface Embedding {
  /** The element's attributes, apart from its case. */
  looks: Record<string, string>;
  /** The case as a link's fragment. Without one it is in `CASE_FILE`. */
  fragment: string | undefined;
  height: number;
  /** Where the playground is, or else the path of a site that has its own copy. */
  from: { site: string } | { base: string };
}

export interface Snippet {
  label: "Set-up" | "Snippet";
  caption: string;
  text: string;
}

const quoted = (text: string) => `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;
/** A site's whole address will do for its base. */
const pathOf = (base: string) =>
  new URL(`/${base.trim().replace(/^https?:\/\/[^/]*/i, "")}/`.replace(/[/\\?#]+/g, "/"), location.href)
    .pathname;

/** With the height in its style, the room is there even before the script has run. */
const styleOf = ({ looks, height }: Embedding) =>
  `display:block;${looks.panes ? "min-height" : "height"}:${height}px`;

export function frameAddress(site: string, { looks, fragment = "" }: Embedding): string {
  const query = String(new URLSearchParams(looks));
  return `${site}frame.html${query && `?${query}`}${fragment}`;
}

function element(embedding: Embedding): string {
  const { looks, fragment } = embedding;
  const all = {
    ...looks,
    style: styleOf(embedding),
    ...(fragment ? { link: fragment } : { src: CASE_FILE }),
  };
  const attributes = Object.entries(all).map(([name, value]) => (value ? `${name}=${quoted(value)}` : name));
  return `<avro-playground ${attributes.join(" ")}></avro-playground>`;
}

export function snippetsFor(form: Form, embedding: Embedding): Snippet[] {
  const { from, height } = embedding;
  const site = "site" in from ? from.site : pathOf(from.base) + COPY;
  const page = (text: string): Snippet => ({ label: "Snippet", caption: "In your page", text });
  const withSetUp = (file: string, ...lines: string[]): Snippet[] => [
    { label: "Set-up", caption: `Once, in ${file}`, text: lines.join("\n") },
    page(`<div>\n${element(embedding)}\n</div>`),
  ];
  const script = JSON.stringify(`${site}embed.js`);
  switch (form) {
    case "html":
      return [
        page(`<script type="module" src=${quoted(`${site}embed.js`)}></script>\n${element(embedding)}`),
      ];
    case "mkdocs":
      // MkDocs finds a relative path from any page, under any base.
      return withSetUp(
        "mkdocs.yml",
        "extra_javascript:",
        `  - path: ${"site" in from ? script : `${COPY}embed.js`}`,
        "    type: module",
      );
    case "vitepress":
      return withSetUp(
        ".vitepress/config.mjs",
        "export default {",
        ...("base" in from ? [`  base: ${JSON.stringify(pathOf(from.base))},`] : []),
        `  head: [["script", { type: "module", src: ${script} }]],`,
        "  vue: {",
        '    template: { compilerOptions: { isCustomElement: (tag) => tag === "avro-playground" } },',
        "  },",
        "};",
      );
    case "iframe":
      return [
        page(
          `<iframe src=${quoted(frameAddress(site, embedding))} title="Avro Playground" width="100%" height="${height}" style="border:0;border-radius:8px" loading="lazy" allow="clipboard-write"></iframe>`,
        ),
      ];
  }
}

/** Where a site of that kind keeps its copy of the playground. */
export const copyFolder = (form: Form) =>
  ({ mkdocs: "docs/", vitepress: "public/", html: "", iframe: "" })[form] + COPY.slice(0, -1);
