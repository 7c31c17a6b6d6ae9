// The Registry view: a workspace's subjects on the left, and one of them, or the workspace itself, on the right.
import { html, nothing, render, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Overview, SubjectLine, SubjectView } from "../../wasm/full.js";
import { tagOf } from "../library/fragment.js";
import changes from "../styles/changes.css?inline";
import columns from "../styles/columns.css?inline";
import styles from "../styles/registry.css?inline";
import { adoptStyles } from "../ui/browser.js";
import type { LoadedView, Shell, ViewFactory } from "../ui/shell.js";
import { SHARED_STYLES } from "../ui/styles.js";
import { VirtualList } from "../ui/virtual-list.js";
import { button, empty, notice, number, prose, select, tabs, textField, typedIn } from "../ui/widgets.js";
import { ConsumersPanel, ProducerPanel } from "./clients-panels.js";
import { exportWorkspace, openImportDialog, openShareDialog, openWorkspaceFiles } from "./dialogs.js";
import { keepingFocus } from "./focus.js";
import { HistoryPanel } from "./history-panel.js";
import { LogPanel } from "./log-panel.js";
import { ANONYMOUS, Model, remembered } from "./model.js";
import { scopeSettings } from "./parts.js";
import { ProposalsPanel } from "./proposals-panel.js";
import { LookupPanel, settingsPanel } from "./workspace-panels.js";

const SUBJECT_TABS = {
  proposals: "Proposals",
  history: "History",
  consumers: "Consumers",
  producer: "Producer",
  log: "Log",
};
const PAGES = { settings: "Registry settings", log: "Whole log", lookup: "Find a message's schema" };

interface Place {
  subject?: string;
  tab: keyof typeof SUBJECT_TABS;
  /** Shown instead of the subject. */
  page?: keyof typeof PAGES;
  filter: string;
}

class RegistryView implements LoadedView {
  readonly #model: Model;
  readonly #place: Place = { subject: remembered("subject"), tab: "proposals", filter: "" };
  readonly #panels;
  readonly #subjects: VirtualList<SubjectLine>;
  #listed: { of?: Overview; filter?: string; lines: SubjectLine[] } = { lines: [] };

  constructor(root: ShadowRoot, shell: Shell) {
    const model = new Model(root, shell, () => keepingFocus(root, () => this.#draw()));
    this.#model = model;
    this.#panels = {
      proposals: new ProposalsPanel(model),
      history: new HistoryPanel(model),
      consumers: new ConsumersPanel(model),
      producer: new ProducerPanel(model),
      log: new LogPanel(model),
      lookup: new LookupPanel(model),
    };
    this.#subjects = new VirtualList({
      label: "Subjects",
      name: "subjects",
      fetch: async (from, length) => this.#listed.lines.slice(from, from + length),
      draw: ({ name, latest, pending }) => ({
        content: html`<span title=${name}>${name}</span><span class="badge ${pending ? "warn" : ""}">${pending ? `${pending} pending` : latest ? `v${latest}` : "empty"}</span>`,
        classes: name === this.#place.subject && !this.#place.page ? "current" : "",
      }),
      chosen: ({ name }) => model.set(this.#place, { subject: name, page: undefined }),
    });
    adoptStyles(root, ...SHARED_STYLES, columns, changes, styles);
  }

  shown(): void {
    const model = this.#model;
    const link = location.href;
    void model.attempt(async () => {
      await model.refresh();
      if (tagOf(link) !== "workspace-") return;
      await model.add("Shared", { link });
      history.replaceState(history.state, "", "?view=registry");
      model.say("good", "Opened the link as a workspace of its own. Your others are unchanged.");
    });
  }

  takeFiles(files: File[]): void {
    void this.#model.attempt(async () => {
      const rest = await openWorkspaceFiles(this.#model, files);
      if (rest.length > 0) openImportDialog(this.#model, rest);
    });
  }

  findWriter(paste: string): void {
    this.#panels.lookup.editor.text = paste;
    this.#model.set(this.#place, { page: "lookup" });
  }

  #toolbar(): TemplateResult {
    const model = this.#model;
    const action = (label: string, run: () => Promise<unknown>, kind = "outlined") =>
      button(label, () => model.attempt(run), { kind });
    const remove = async () =>
      confirm(`Delete the workspace "${model.current?.name}" from this browser?`) && model.remove();
    const rename = async () => {
      const name = prompt("The workspace's name", model.current?.name)?.trim();
      if (name) await model.keep(name);
    };
    return html`<div class="cluster toolbar">
      <label class="field">Workspace ${select("Workspace", Object.fromEntries(model.shelf.map(({ id, name }) => [id, name])), model.id, (id) => model.attempt(() => model.refresh(id)))}</label>
      ${action("New", () => model.add("Workspace", { actions: [] }), "")}${action("Rename", rename, "")}${action("Delete", remove, "")}<span class="gap"></span>
      ${textField("Your name", model.who, (who) => model.setName(who), { hint: ANONYMOUS })}
      ${action("Import…", async () => openImportDialog(model, []))}${action("Export", () => exportWorkspace(model))}${action("Share", () => openShareDialog(model), "primary")}</div>`;
  }

  #side(overview: Overview): TemplateResult {
    const [model, place] = [this.#model, this.#place];
    const filter = place.filter.trim();
    if (this.#listed.of !== overview || this.#listed.filter !== filter) {
      const lines = overview.subjects.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
      this.#listed = { of: overview, filter, lines };
      this.#subjects.reset(lines.length, lines.slice(0, 200));
    } else this.#subjects.draw();
    const create = async () => {
      const outcome = await model.act({ type: "add-subject", subject: filter });
      if (outcome)
        model.set(place, { subject: outcome.subject, filter: "", page: undefined, tab: "proposals" });
    };
    const isNew = filter && !overview.subjects.some(({ name }) => name === filter);
    const page = ([name, label]: [string, string]) =>
      html`<button type="button" aria-pressed=${place.page === name} @click=${() => model.set(place, { page: name as Place["page"] })}>${label}</button>`;
    return html`<div class="pane side"><div class="bar"><span class="title">Subjects · ${number(overview.subjects.length)}</span></div>
      <input type="search" aria-label="Find or add a subject" placeholder="Find or add a subject" .value=${place.filter} @input=${(event: Event) => model.set(place, { filter: typedIn(event) })}>
      ${isNew ? button(`Add the subject ${filter}`, create, { kind: "outlined" }) : nothing}
      <div class="body">${this.#listed.lines.length > 0 ? this.#subjects.dom : nothing}</div>
      <div class="pages">${Object.entries(PAGES).map(page)}</div></div>`;
  }

  #subject(view: SubjectView): TemplateResult {
    const [model, place] = [this.#model, this.#place];
    const subject = view.scope.scope;
    const setOwner = (owner: string) => model.act({ type: "set-owner", subject, owner });
    const owner = textField("Owner", view.owner ?? "", setOwner, { hint: "nobody", on: "change" });
    const remove = button("Remove subject", () => model.act({ type: "remove-subject", subject }));
    // Keyed, or text that was typed for one subject and never stored would stay for the next.
    return html`<div class="bar"><h2 class="title">${subject}</h2><span class="gap"></span>${view.versions.length === 0 ? remove : nothing}</div>
      <div class="facts">${scopeSettings(model, view.scope)}${keyed(`${model.id} ${subject}`, owner)}</div>
      <div class="bar minor">${tabs("Subject", SUBJECT_TABS, place.tab, (tab) => model.set(place, { tab }))}</div>
      <div class="body scrolls" role="tabpanel" tabindex="0" aria-label=${SUBJECT_TABS[place.tab]}>${place.tab === "log" ? this.#panels.log.template(subject) : this.#panels[place.tab].template(view)}</div>`;
  }

  #main(overview: Overview): TemplateResult | typeof nothing {
    const { page, subject } = this.#place;
    if (page) {
      const content =
        page === "settings" ? settingsPanel(this.#model, overview) : this.#panels[page].template();
      return html`<div class="bar"><h2 class="title">${PAGES[page]}</h2></div><div class="body scrolls" role="group" tabindex="0" aria-label=${PAGES[page]}>${content}</div>`;
    }
    if (!subject)
      return empty("This workspace is empty. Import your schemas, or type a subject's name to add it.");
    const { value, failure } = this.#model.watch(`subject ${subject}`, "subject", subject);
    return failure ? notice("bad", failure) : value ? this.#subject(value) : nothing;
  }

  #alert(): TemplateResult | typeof nothing {
    const [model, { name = "", unsaved, isDeleted } = {}] = [this.#model, this.#model.current];
    const choice = (label: string, action: () => Promise<void>) =>
      button(label, () => model.attempt(action), { kind: "outlined" });
    if (isDeleted)
      return notice(
        "bad",
        html`This workspace was deleted in another tab, and only this tab still has it.
        ${choice("Keep it", () => model.keep(name))} ${choice("Let it go", () => model.remove())}`,
      );
    return unsaved
      ? notice("bad", `This workspace could not be saved (${unsaved}). Export it before you close this tab.`)
      : nothing;
  }

  #notices(): TemplateResult {
    const model = this.#model;
    const { said } = model;
    const notes = said?.notes.slice(0, 200).map((note) => html`<li>${prose(note)}</li>`);
    const content =
      said &&
      html`<div><p>${prose(said.text)}</p>${notes?.length ? html`<ul tabindex="0">${notes}</ul>` : nothing}</div>${button("Dismiss", () => model.set(model, { said: undefined }))}`;
    return html`<div role="alert">${this.#alert()}</div>
      <div class="said" role="status">${said && content ? notice(said.tone, content) : nothing}</div>`;
  }

  #draw(): void {
    const [model, place] = [this.#model, this.#place];
    const {
      value: overview,
      failure,
      isStale,
    } = model.current
      ? model.watch("overview", "overview")
      : { value: undefined, failure: undefined, isStale: true };
    if (overview && !isStale && !overview.subjects.some(({ name }) => name === place.subject)) {
      place.subject = (overview.subjects.find(({ pending }) => pending) ?? overview.subjects[0])?.name;
    }
    remembered("subject", place.subject);
    const content = overview
      ? html`<div class="columns">${this.#side(overview)}<div class="pane">${this.#main(overview)}</div></div>`
      : failure
        ? notice("bad", failure)
        : empty("Loading…");
    render(html`<div class="frame">${this.#toolbar()}${content}${this.#notices()}</div>`, model.root);
  }
}

export const createView: ViewFactory = (root, shell) => new RegistryView(root, shell);
