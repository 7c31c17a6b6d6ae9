import { Workspace } from "avro-playground";
import { button, downloaded, drop, expect } from "./fixtures.js";

export const register = (subject, schema) => ({ type: "register", subject, draft: { schema } });
export const chosenWorkspace = (page) =>
  page.getByRole("combobox", { name: "Workspace" }).locator("option:checked");
export const exported = async (page) =>
  new Workspace(String(await downloaded(page, () => button(page, "Export").click())));

export function fileOf(...actions) {
  const workspace = new Workspace();
  for (const action of actions) workspace.apply(action, { who: "platform", why: "Because" });
  return workspace.toText();
}

/** As the first thing that a fresh profile does. */
export async function openAt(page, subject, file) {
  await drop(page.locator("header"), "team.json", file);
  await expect(page.getByText("Opened team.json")).toBeVisible();
  await page.getByRole("option", { name: new RegExp(`^${subject}\\s`) }).click();
  await expect(page.getByRole("heading", { name: subject, exact: true })).toBeVisible();
}
