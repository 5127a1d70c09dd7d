// What the pages' scripts have in common.
import { el } from "./dom.js";

const TOAST_MS = 5000;
const { csrf, offline } = document.body.dataset;
let toastTimer;

/**
 * Gets JSON, or with fields posts them as a form. A failure is an Error that can be shown.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 */
export async function call(url, fields) {
  const request = { headers: { Accept: "application/json" }, ...(fields && { method: "POST", body: new URLSearchParams({ ...fields, csrf }) }) };
  const response = await fetch(url, request).catch(() => undefined);
  if (response?.status === 401) location.assign(location.pathname + location.search); // which leads to the login, and back
  const body = await response?.json().catch(() => undefined);
  if (!response?.ok) throw new Error(body?.problem ?? offline);
  return body;
}

/** Shows a line for a while. With no text, it only takes away the line that is there. @param {string} [tone] @param {string} [text] */
export function toast(tone, text) {
  const box = document.getElementById("toast");
  if (text) box.replaceChildren(el("p", { "data-toast": tone }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}
