// A list of any length that draws only what is on screen, and fetches its items a page at a time.
import { html, nothing, render, type TemplateResult } from "lit";

const LINE_HEIGHT = 22;
/** Browsers cannot scroll much further than this, so a longer list scrolls faster than its pixels. */
const TALLEST = 8_000_000;
const KEPT_PAGES = 12;

export interface ListOptions<T> {
  label: string;
  name: string;
  /** Items side by side on each line. */
  perLine?: number;
  pageSize?: number;
  /** With a header it is a table, and items draw `gridcell`s. */
  header?: () => TemplateResult;
  fetch: (from: number, length: number) => Promise<T[]>;
  draw: (item: T, index: number) => { content: TemplateResult | string; classes?: string };
  pointed?: (index: number | undefined) => void;
  chosen?: (item: T) => void;
  /** Told the items on screen, each time that they are drawn. */
  drawn?: (items: T[]) => void;
}

let lastList = 0;

export class VirtualList<T> {
  readonly dom = document.createElement("div");
  readonly #options: ListOptions<T>;
  readonly #id = `list${++lastList}`;
  readonly #perLine: number;
  readonly #pageSize: number;
  #pages = new Map<number, T[]>();
  #asked = new Set<number>();
  #count = 0;
  #active = -1;

  constructor(options: ListOptions<T>) {
    const { dom } = this;
    this.#options = options;
    this.#perLine = options.perLine ?? 1;
    this.#pageSize = options.pageSize ?? 200;
    Object.assign(dom, {
      className: `list ${options.name}`,
      tabIndex: 0,
      role: options.header ? "grid" : "listbox",
      ariaLabel: options.label,
    });
    const indexAt = ({ target }: Event) =>
      Number((target as Element).closest<HTMLElement>("[data-index]")?.dataset.index ?? -1);
    dom.addEventListener("scroll", () => this.draw());
    dom.addEventListener("keydown", (event) => this.#keyPressed(event));
    dom.addEventListener(
      "focus",
      () => dom.matches(":focus-visible") && this.activate(Math.max(this.#active, 0)),
    );
    dom.addEventListener("click", (event) => indexAt(event) >= 0 && this.activate(indexAt(event)));
    dom.addEventListener("mouseover", (event) => indexAt(event) >= 0 && options.pointed?.(indexAt(event)));
    for (const name of ["mouseleave", "blur"]) dom.addEventListener(name, () => options.pointed?.(undefined));
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(dom);
  }

  /** Shows other items. `first` are those at the start, if they are already known. */
  reset(count: number, first: T[] = []): void {
    [this.#pages, this.#asked] = [new Map(), new Set()];
    if (first.length >= Math.min(count, this.#pageSize)) this.#pages.set(0, first);
    this.#active = Math.min(this.#active, count - 1);
    this.grow(count);
  }

  /** The same items, with more after them. */
  grow(count: number): void {
    this.#count = count;
    this.draw();
  }

  item(index: number): T | undefined {
    return this.#pages.get(Math.floor(index / this.#pageSize))?.[index % this.#pageSize];
  }

  #measures() {
    const lines = Math.ceil(this.#count / this.#perLine);
    const room = Math.max(this.dom.clientHeight - (this.#options.header ? LINE_HEIGHT : 0), LINE_HEIGHT);
    const height = Math.min(lines * LINE_HEIGHT, TALLEST);
    return {
      lines,
      room,
      height,
      speed: height < TALLEST ? 1 : (lines * LINE_HEIGHT - room) / (height - room),
    };
  }

  reveal(index: number): void {
    const { room, speed } = this.#measures();
    const [top, shown] = [Math.floor(index / this.#perLine) * LINE_HEIGHT, this.dom.scrollTop * speed];
    if (top < shown) this.dom.scrollTop = Math.floor(top / speed);
    else if (top + LINE_HEIGHT > shown + room)
      this.dom.scrollTop = Math.ceil((top + LINE_HEIGHT - room) / speed);
    this.draw();
  }

  activate(index: number): void {
    this.#active = Math.max(0, Math.min(index, this.#count - 1));
    this.reveal(this.#active);
    this.#options.pointed?.(this.#active);
    this.#announce();
  }

  #announce(): void {
    const item = this.item(this.#active);
    if (item) this.#options.chosen?.(item);
  }

  #keyPressed(event: KeyboardEvent): void {
    const [line, across] = [this.#perLine, Number(this.#perLine > 1)];
    const page = Math.floor(this.#measures().room / LINE_HEIGHT) * line;
    const step = {
      ArrowUp: -line,
      ArrowDown: line,
      ArrowLeft: -across,
      ArrowRight: across,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    }[event.key];
    if (!step) return;
    event.preventDefault();
    this.activate(this.#active + step);
  }

  async #load(page: number): Promise<void> {
    const [pages, asked] = [this.#pages, this.#asked];
    // One request at a time: while it runs, scrolling may well move past the next page wanted.
    if (asked.size > 0) return;
    asked.add(page);
    const wanted = Math.min(this.#pageSize, this.#count - page * this.#pageSize);
    const items = await this.#options.fetch(page * this.#pageSize, wanted).catch(() => []);
    asked.delete(page);
    if (pages !== this.#pages || items.length < wanted) return;
    pages.set(page, items);
    if (pages.size > KEPT_PAGES) pages.delete(pages.keys().next().value ?? 0);
    if (Math.floor(this.#active / this.#pageSize) === page) this.#announce();
    this.draw();
  }

  #drawItem(index: number): TemplateResult | typeof nothing {
    if (index >= this.#count) return nothing;
    const item = this.item(index);
    const isTable = Boolean(this.#options.header);
    if (item === undefined) void this.#load(Math.floor(index / this.#pageSize));
    const waiting = { content: html`<span role=${isTable ? "gridcell" : nothing}>…</span>`, classes: "" };
    const { content, classes = "" } = item === undefined ? waiting : this.#options.draw(item, index);
    return html`<div id="${this.#id}-${index}" class="item ${classes}" role=${isTable ? "row" : "option"} aria-selected=${index === this.#active} aria-rowindex=${isTable ? index + 2 : nothing} data-index=${index}>${content}</div>`;
  }

  draw(): void {
    const { dom } = this;
    const { lines, room, height, speed } = this.#measures();
    const scrolled = Math.max(0, Math.min(dom.scrollTop, height - room));
    const first = Math.floor((scrolled * speed) / LINE_HEIGHT);
    const shown = Math.min(lines - first, Math.ceil(room / LINE_HEIGHT) + 1);
    const items = Array.from({ length: shown * this.#perLine }, (_, offset) =>
      this.#drawItem(first * this.#perLine + offset),
    );
    const above = scrolled - ((scrolled * speed) % LINE_HEIGHT);
    const header = this.#options.header
      ? html`<div class="item heading" role="row" aria-rowindex="1">${this.#options.header()}</div>`
      : nothing;
    render(
      html`${header}<div class="items" role="presentation" .style=${`height:${height}px;padding-top:${above}px`}>${items}</div>`,
      dom,
    );
    this.#options.drawn?.(items.flatMap((_, offset) => this.item(first * this.#perLine + offset) ?? []));
    if (this.#options.header) dom.ariaRowCount = String(this.#count + 1);
    const active = `${this.#id}-${this.#active}`;
    if (dom.querySelector(`#${active}`)) dom.setAttribute("aria-activedescendant", active);
    else dom.removeAttribute("aria-activedescendant");
  }
}
