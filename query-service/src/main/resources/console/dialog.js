// Asking before a change, making it, and waiting until it shows.
import { post } from "./api.js";
import { button, el, fill, muted, notice, toast } from "./dom.js";
import { redraw } from "./place.js";

function input({ name, label, value = "", lines, checkbox, required, maxlength = 2000 }) {
  if (checkbox) return el("label", { class: "check" }, el("input", { type: "checkbox", name, checked: value === true }), label);
  const shared = { name, required, maxlength, dir: "auto" };
  return el("label", {}, label, lines ? el("textarea", { ...shared, rows: lines }, value) : el("input", { ...shared, value }));
}

/** `send` gets the fields' values. If it throws, the dialog stays open with the reason and what was typed. */
export function ask({ title, about, fields = [], verb, done, send }) {
  const fault = el("div");
  const submit = el("button", { class: "primary" }, verb);
  const form = el(
    "form",
    { onsubmit },
    el("h2", { id: "dialog-title" }, title),
    muted(about),
    fields.map(input),
    fault,
    el("div", { class: "actions" }, submit, button("Cancel", () => dialog.close())),
  );
  const dialog = el("dialog", { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() }, form);

  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      await send(Object.fromEntries(new FormData(form)));
    } catch (error) {
      fill(fault, notice(error.message, "bad"));
      submit.disabled = false;
      submit.focus();
      return;
    }
    dialog.close();
    await settle(done);
  }

  document.body.append(dialog);
  dialog.showModal();
}

async function settle(done) {
  toast("Accepted. Waiting for memory to show it…");
  try {
    await post("sync");
    toast(done);
  } catch (error) {
    toast(`Accepted, but not visible yet. ${error.message}`);
  }
  redraw();
}
