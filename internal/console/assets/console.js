// Brings the server's pages to life. Each part starts only where its element is.
import { el } from "./dom.js";
import { watchPlans } from "./plans.js";
import { startReview } from "./review.js";
import { renderMessage } from "./message.js";
import { call, toast } from "./shared.js";
import { ignoreDoubleClicks, pause } from "./steady.js";
import { startTry } from "./try.js";
import { startReading, startTeaching } from "./teach.js";

const PREVIEW_DELAY_MS = 200;
const PROGRESS_MS = 400;

/** @param {string} selector @param {(element: HTMLElement) => void} start */
const each = (selector, start) => document.querySelectorAll(selector).forEach(start);

each(".message", (box) => box.replaceChildren(renderMessage({ type: box.dataset.type, content: box.dataset.content })));
each("[data-submits]", (control) => control.addEventListener("change", () => control.form.requestSubmit()));
each("[data-tidy]", leaveOutBlanks);
each("[data-copies]", copyLink);
each("[data-asks]", (form) => form.addEventListener("submit", (event) => confirm(form.dataset.asks) || event.preventDefault()));
each("main", ignoreDoubleClicks);
// A form with nothing to fill in acts on one click, which may have been meant for the page before.
each("main form[method=post]:not(:has(textarea, input:not([type=hidden]))) button:enabled", pause);
each("[data-stays]", submitInPlace);
each("[data-follows]", (link) => location.replace(link.href));
each("textarea", (field) => field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form?.requestSubmit();
}));
each(".side [aria-current]", (link) => link.scrollIntoView({ block: "nearest", inline: "center" }));
each("a.back", backToList);
each(".reading", startReading);
each("#teach", startTeaching);
each("#review", startReview);
each("#try", startTry);
each("#piles", watchPlans);
each(".editor:has(.preview)", previewWhileTyping);
each("[data-progress]", followProgress);
toast();
rememberQuery();

/** Notes what this page shows, for a link that leads back to it in the same tab. */
function rememberQuery() {
  const query = new URLSearchParams(location.search);
  for (const name of ["done", "lang"]) query.delete(name);
  sessionStorage.setItem(location.pathname, query);
}

/** Leads back to a list as it was left, unless the link itself asks for another. @param {HTMLAnchorElement} link */
function backToList(link) {
  const query = new URLSearchParams(sessionStorage.getItem(link.pathname) ?? "");
  for (const [name, value] of new URLSearchParams(link.search)) {
    if ((query.get(name) ?? value) !== value) return;
    query.set(name, value);
  }
  link.search = query;
}

/** Keeps the fields that hold nothing out of the address. @param {HTMLFormElement} form */
function leaveOutBlanks(form) {
  form.addEventListener("formdata", ({ formData }) => {
    const entries = [...formData];
    for (const [name] of entries) formData.delete(name);
    for (const [name, value] of entries) if (value) formData.append(name, value);
  });
}

/** A page that is served without TLS has no clipboard. @param {HTMLButtonElement} button */
function copyLink(button) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", () => navigator.clipboard.writeText(location.origin + location.pathname).then(
    () => toast("success", button.dataset.copies),
    (error) => toast("error", error.message),
  ));
}

/** Submits a row's form without loading the list again, which would put another row under the pointer. @param {HTMLFormElement} form */
function submitInPlace(form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    const fields = Object.fromEntries(new FormData(form, button));
    button.disabled = true;
    try {
      await call(form.action, fields);
      toast("success", form.dataset.stays);
      if (form.dataset.settles) form.replaceWith(el("span.tag", { "data-hue": "good" }, form.dataset.settles));
      if (!document.querySelector("[data-settles], .pager")) document.getElementById("accept-all")?.remove();
    } catch (error) {
      button.disabled = false;
      toast("error", error.message);
    }
  });
}

/** @param {HTMLElement} editor */
function previewWhileTyping(editor) {
  const [field, problem, preview] = ["textarea", "[role=alert]", ".preview"].map((selector) => editor.querySelector(selector));
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const text = field.value;
      const fields = { project: field.form.elements.project.value, language: editor.dataset.language, text };
      const result = await call(`${field.form.action}/preview`, fields).catch((error) => ({ problem: error.message }));
      if (text !== field.value) return;
      problem.textContent = result.problem ?? "";
      problem.hidden = !result.problem;
      if (result.messages) preview.replaceChildren(...result.messages.map((message) => el("div.message", {}, renderMessage(message))));
    }, PREVIEW_DELAY_MS);
  });
}

/** @param {HTMLElement} box */
async function followProgress(box) {
  try {
    const { done, total, running } = await call(box.dataset.progress);
    if (!running) return location.reload();
    Object.assign(box.querySelector("progress"), { value: done, max: total });
    box.querySelector("output").value = `${done} / ${total}`;
  } catch (error) {
    toast("error", error.message);
  }
  setTimeout(() => followProgress(box), PROGRESS_MS);
}
