// Finds and makes elements. Strings only ever become text nodes, never markup.

export function find<T extends Element>(root: ParentNode, selector: string, type: new () => T): T {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const element = make("button", "", text);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** Keeps what is typed from spelling services, translators and the browser's saved forms. */
export function makePrivate(field: HTMLInputElement | HTMLTextAreaElement): void {
  field.spellcheck = false;
  field.translate = false;
  field.autocomplete = "off";
  field.autocapitalize = "off";
  field.setAttribute("autocorrect", "off");
}

/** In groups of four, which are easier to read aloud. */
export function fingerprintOf(hex: string): HTMLElement {
  return make("code", "fingerprint", hex.replace(/.{4}(?!$)/g, "$& "));
}

/** Calls `take` with the files that are chosen in a fieldset, or dropped on it. */
export function onFiles(fieldset: HTMLFieldSetElement, take: (files: File[]) => void): void {
  const input = find(fieldset, "input[type=file]", HTMLInputElement);
  input.addEventListener("change", () => {
    take(Array.from(input.files ?? []));
    // The same file can then be chosen again.
    input.value = "";
  });
  fieldset.addEventListener("dragover", () => {
    fieldset.classList.add("hovered");
  });
  fieldset.addEventListener("dragleave", () => {
    fieldset.classList.remove("hovered");
  });
  fieldset.addEventListener("drop", ({ dataTransfer }) => {
    fieldset.classList.remove("hovered");
    if (dataTransfer?.files.length && !fieldset.disabled) {
      take(Array.from(dataTransfer.files));
    }
  });
}
