// The pick-lists of the right reading, and marking a word to teach.

/** @param {HTMLElement} box */
export function startReading(box) {
  const add = box.querySelector(":scope > button");
  const show = () => {
    const steps = [...box.querySelectorAll(".picked")];
    for (const step of steps) {
      const operation = step.querySelector("[name=operations]").value;
      for (const field of step.querySelectorAll("[data-for]")) {
        field.hidden = !field.dataset.for.split(" ").includes(operation);
        // A hidden field is still sent, since a value's place says which step it is of.
        if (field.hidden) field.querySelector("[name]").value = "";
      }
    }
    add.hidden = steps.length >= Number(box.dataset.most) || !steps.at(-1).querySelector("[name=operations]").value;
  };
  box.addEventListener("input", show);
  add.addEventListener("click", () => {
    const step = /** @type {HTMLElement} */ (add.previousElementSibling.cloneNode(true));
    for (const control of step.querySelectorAll("[name]")) control.value = "";
    add.before(step);
    show();
    step.querySelector("select").focus();
  });
  show();
}

/** @param {HTMLFormElement} form */
export function startTeaching(form) {
  const [word, said] = ["#word", ".said"].map((selector) => form.querySelector(selector));
  /** @param {string} text */
  const mark = (text) => {
    if (text === word.value) return;
    word.value = text;
    word.dispatchEvent(new Event("input", { bubbles: true }));
  };
  for (const button of form.querySelectorAll("[data-marks]")) button.addEventListener("click", () => mark(button.dataset.marks));
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const text = selection.toString().trim();
    if (text && said.contains(selection.anchorNode) && said.contains(selection.focusNode)) mark(text);
  });
  // A preview is of the form as it was sent.
  form.addEventListener("input", () => {
    form.querySelector(".preview-of-lesson")?.remove();
    form.querySelector("[value=preview]").classList.add("primary");
  });
}
