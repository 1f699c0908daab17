// A board's errors and warnings, as a list.
import { button } from "../lib/button.js";
import { h, icon } from "../lib/view.js";

/** @type {(findings: import("./draft.js").Finding[], open?: (space: number) => void) => Child} */
export function findingList(findings, open) {
  const items = findings.map(({ text, isError, space }) => {
    const content = [icon(isError ? "⛔" : "⚠️"), h("span", { class: "grow" }, text)];
    const kind = `finding ${isError ? "warning" : "inset"}`;
    return open && space !== undefined
      ? button(content, () => open(space), { class: kind })
      : h("p", { class: `row ${kind}` }, content);
  });
  return h("div", { class: "stack tight", role: "status" }, items);
}
