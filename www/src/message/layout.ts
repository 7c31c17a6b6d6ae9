// How the page's panes share its room: each can be maximised, and the edges between them dragged.
import { html, nothing, type TemplateResult } from "lit";
import type { PaneName } from "./context.js";

const SMALLEST = { width: 260, height: 120 };
const KEY_STEPS: Record<string, number> = { ArrowLeft: -40, ArrowUp: -40, ArrowRight: 40, ArrowDown: 40 };

/** Gives a function that moves the edge by so many pixels from where it is now. */
function moverOf(edge: HTMLElement, extent: "width" | "height"): (pixels: number) => void {
  const parts = [
    ...(edge.parentElement as HTMLElement).querySelectorAll<HTMLElement>(
      ":scope > :is(.pane, .writer-row, .bytes-row)",
    ),
  ];
  const sizes = parts.map((part) => part.getBoundingClientRect()[extent]);
  const before = parts.indexOf(edge.previousElementSibling as HTMLElement);
  const [first = 0, second = 0] = sizes.slice(before);
  return (pixels) => {
    const moved = Math.max(
      Math.min(0, SMALLEST[extent] - first),
      Math.min(pixels, Math.max(0, second - SMALLEST[extent])),
    );
    edge.ariaValueNow = String(Math.round((100 * (first + moved)) / (first + second)));
    if (pixels === 0) return;
    const wanted = sizes.with(before, first + moved).with(before + 1, second - moved);
    for (const [index, part] of parts.entries()) part.style.setProperty("--share", `${wanted[index]} 1 0`);
  };
}

export class Layout {
  maximised: PaneName | undefined;
  readonly #isOn: boolean;
  readonly #redraw: () => void;

  /** An embed fits its content, and so has no room to share out. */
  constructor(isOn: boolean, redraw: () => void) {
    [this.#isOn, this.#redraw] = [isOn, redraw];
  }

  button(pane: PaneName): TemplateResult | typeof nothing {
    const isMaximised = this.maximised === pane;
    const toggle = () => {
      this.maximised = isMaximised ? undefined : pane;
      this.#redraw();
    };
    if (!this.#isOn) return nothing;
    return html`<button type="button" class="maximise" aria-label="Maximise the ${pane} pane" title=${isMaximised ? "Restore" : "Maximise"} aria-pressed=${isMaximised} @click=${toggle}>
      <svg viewBox="0 0 12 12" aria-hidden="true"><path d=${isMaximised ? "M11 5H7V1M1 7h4v4M7 5l4-4M5 7l-4 4" : "M7 1h4v4M5 11H1V7M11 1 7 5M1 11l4-4"}/></svg></button>`;
  }

  edge(label: string, extent: "width" | "height"): TemplateResult | typeof nothing {
    const axis = extent === "width" ? "clientX" : "clientY";
    const grab = (down: PointerEvent) => {
      const edge = down.target as HTMLElement;
      const move = moverOf(edge, extent);
      down.preventDefault();
      edge.setPointerCapture(down.pointerId);
      edge.onpointermove = (event) =>
        edge.hasPointerCapture(event.pointerId) && move(event[axis] - down[axis]);
    };
    const measure = ({ target }: Event) => moverOf(target as HTMLElement, extent)(0);
    const press = ({ key, target }: KeyboardEvent) =>
      KEY_STEPS[key] && moverOf(target as HTMLElement, extent)(KEY_STEPS[key]);
    if (!this.#isOn) return nothing;
    return html`<div class="edge ${extent}" role="separator" tabindex="0" aria-label="Resize ${label}" aria-valuenow="50" aria-orientation=${extent === "width" ? "vertical" : "horizontal"} @focus=${measure} @pointerdown=${grab} @keydown=${press}></div>`;
  }
}
