// The review form: its verdict as the score is typed, and its keys.

/** @param {HTMLInputElement | HTMLSelectElement} field */
const isGiven = (field) => !field.disabled && (field.type === "checkbox" ? field.checked : field.value.trim() !== "");

/** @param {HTMLFormElement} form */
export function startReview(form) {
  const [score, verdict, should] = ["#score", "output", "#should"].map((selector) => form.querySelector(selector));
  const show = () => {
    // An input method types a key's letter even though the key was taken.
    if (/[a-z]/i.test(score.value)) score.value = score.value.replace(/[a-z]/gi, "");
    const tenths = Math.round(10 * parseFloat(score.value.normalize("NFKC").replace(/[,。]/, ".")));
    const band = [[100, undefined], [95, "key"], [92, "path"], [90, "contract"], [-1, "low"]].find(([above]) => tenths > above)?.[1];
    // Saying what should have happened, in any way, makes a low score a known failure.
    const failing = band === "low" && [...should.querySelectorAll("[name]")].some(isGiven);
    verdict.value = verdict.dataset[failing ? "failing" : band] ?? "";
    verdict.dataset.hue = failing ? "bad" : band === "low" ? "" : "good";
    should.hidden = band !== "low";
  };
  form.addEventListener("input", show);
  show();
  // Below a long turn, a refusal would go unseen and the review seem saved.
  form.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });

  // A score has no letters, so they are free to be keys there too.
  document.addEventListener("keydown", (event) => {
    const typing = event.target !== score && event.target.matches("input:not([type=checkbox]), textarea, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = form.querySelector(`[data-key="${/^Key([A-Z])$/.exec(event.code)?.[1]}"]`);
    if (!control) return;
    event.preventDefault();
    control.click();
  });
  // A phone would cover the turn with its keyboard.
  if (!matchMedia("(pointer: coarse)").matches) {
    score.focus({ preventScroll: true });
    score.select();
  }
}
