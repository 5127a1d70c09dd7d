// Try-it's buttons. A press becomes one more line of the conversation, which is then played again.
import { renderMessage } from "./message.js";
import { pause } from "./steady.js";

/** @param {HTMLFormElement} form */
export function startTry(form) {
  for (const reply of document.querySelectorAll("[data-presser]:has(.message)")) {
    const box = reply.querySelector(".message");
    const onAction = async ({ value, form: entered = {} }) => {
      const { presser } = reply.dataset;
      const press = [value.action, value.subject, value.n, presser && `@${presser}`].filter(Boolean).join(" ");
      form.reset(); // the button belongs to the conversation as it was played
      form.elements.text.value = `${form.elements.text.value.trim()}\n[${press}] ${Object.keys(entered).length ? JSON.stringify(entered) : ""}`.trim();
      form.action = "#latest";
      form.requestSubmit();
    };
    box.replaceChildren(renderMessage({ type: box.dataset.type, content: box.dataset.content }, { onAction }));
    box.querySelectorAll("button").forEach(pause);
  }
  if (location.hash === "#latest") document.querySelector(".split:last-of-type")?.scrollIntoView();
}
