// A subject's proposals, and the form for a new one.
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { ProposalView, Status, SubjectView } from "../../wasm/full.js";
import { button, checkbox, notice, type Tone, textField } from "../ui/widgets.js";
import { DraftEditor } from "./draft-editor.js";
import { ANONYMOUS, type Model } from "./model.js";
import { answered, pager, reviewOf } from "./parts.js";

const STATUSES: Record<Status, [Tone, string]> = {
  pending: ["warn", "Awaits approval"],
  refused: ["bad", "Refused"],
  rejected: ["note", "Rejected"],
  approved: ["good", "Approved"],
};

interface Form {
  why: string;
  acceptLoss: boolean;
  /** The schema that the acceptance is for, and all that it was judged against. */
  about?: string;
}

export class ProposalsPanel {
  readonly #model: Model;
  readonly #draft: DraftEditor;
  readonly #forms = new Map<string, Form>();

  constructor(model: Model) {
    this.#model = model;
    this.#draft = new DraftEditor(model, "Proposed schema");
  }

  /** What was entered in one place. Accepting one loss of data never accepts another. */
  #form(place: string, schema: string, { versions, consumers }: SubjectView): Form {
    const key = `${this.#model.id} ${place}`;
    const form = this.#forms.get(key) ?? { why: "", acceptLoss: false };
    const about = JSON.stringify([schema, versions, consumers]);
    this.#forms.set(key, form);
    return form.about === about ? form : Object.assign(form, { about, acceptLoss: false });
  }

  #decision(subject: SubjectView, { id, schema }: ProposalView): TemplateResult {
    const [model, { owner }] = [this.#model, subject];
    const state = this.#form(`proposal ${id}`, schema, subject);
    const review = model.watch(`proposal ${id}`, "reviewProposal", id);
    const signature = () => ({ who: owner, why: state.why });
    const as = owner ? ` as ${owner}` : "";
    return html`${answered(review, (value) => reviewOf(model, `proposal ${id}`, value))}
      <div class="cluster">${review.value?.judgement === "needs-acceptance" ? checkbox("Accept the loss of data", state.acceptLoss, (acceptLoss) => model.set(state, { acceptLoss })) : nothing}
        ${textField("Comment", state.why, (why) => model.set(state, { why }))}
        ${button(`Approve${as}`, () => model.act({ type: "approve", proposal: id, acceptLoss: state.acceptLoss }, signature()), { kind: "primary" })}
        ${button(`Reject${as}`, () => model.act({ type: "reject", proposal: id }, signature()), { kind: "outlined" })}</div>`;
  }

  #proposal(subject: SubjectView, proposal: ProposalView): TemplateResult {
    const { id, status, author, reason, outcome, schema, references } = proposal;
    const [tone, label] = STATUSES[status];
    return html`<li class="card" id="proposal-${id}" tabindex="-1"><div class="cluster"><h3>${id}. ${reason}</h3><span class="badge ${tone}">${label}</span></div>
      <details><summary>The schema that ${author} proposed</summary><pre>${schema.slice(0, 20_000)}</pre>
        ${button("Start a change from this", () => this.#draft.startFrom(schema, references), { kind: "outlined" })}</details>
      ${status === "pending" ? this.#decision(subject, proposal) : notice(tone, outcome)}</li>`;
  }

  #newProposal(view: SubjectView): TemplateResult {
    const [model, subject, owner] = [this.#model, view.scope.scope, view.owner];
    const editor = this.#draft.template(view);
    const { draft } = this.#draft;
    const form = this.#form(`draft ${subject}`, JSON.stringify(draft), view);
    const review = draft.schema.trim()
      ? model.watch(`draft ${subject}`, "review", subject, draft)
      : undefined;
    const submit = (type: "propose" | "register") =>
      this.#draft.store(async (draft) => {
        const outcome = await model.act(
          { type, subject, draft, ...(type === "register" && { acceptLoss: form.acceptLoss }) },
          { why: form.why },
        );
        if (!outcome) return undefined;
        if (!outcome.refused) model.set(form, { why: "", acceptLoss: false });
        // A refused proposal is kept too, with its schema.
        return !outcome.refused || outcome.proposal !== undefined ? outcome : undefined;
      });
    const needsAcceptance = !owner && review?.value?.judgement === "needs-acceptance";
    return html`<h3>Propose a change</h3>${editor}
      <div class="cluster">${textField("Author", model.who, (who) => model.setName(who), { hint: ANONYMOUS })}<div class="gap">${textField("Reason", form.why, (why) => model.set(form, { why }))}</div>
        ${button("Propose", () => submit("propose"), { kind: "primary" })}
        ${owner ? nothing : button("Register now", () => submit("register"), { kind: "outlined", title: "This subject has no owner, so it needs no approval" })}
        ${needsAcceptance ? checkbox("Accept the loss of data", form.acceptLoss, (acceptLoss) => model.set(form, { acceptLoss })) : nothing}</div>
      ${review ? answered(review, (value) => reviewOf(model, "draft", value)) : nothing}`;
  }

  template(subject: SubjectView): TemplateResult {
    const newest = subject.proposals.toReversed();
    const ordered = [
      ...newest.filter(({ status }) => status === "pending"),
      ...newest.filter(({ status }) => status !== "pending"),
    ];
    // Keyed, or the focus would stay on an Approve button that now belongs to the next proposal.
    const card = (proposal: ProposalView) => keyed(proposal.id, this.#proposal(subject, proposal));
    return html`<div class="halves">
      <div class="stack"><h3>Proposals</h3>${ordered.length === 0 ? html`<p class="aside">None yet.</p>` : nothing}
        <ul class="stack">${pager.draw(this.#model, "proposals", ordered, card, 10)}</ul>
        <p class="aside">Names are typed, not authenticated. To enforce them, commit the exported file and require the owner's review of changes to it.
          <a href="docs/registry.html#enforcing-it" target="_blank" rel="noreferrer">See how</a>.</p></div>
      <div class="stack">${this.#newProposal(subject)}</div></div>`;
  }
}
