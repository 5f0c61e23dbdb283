// Starts the page.

import { find, makePrivate } from "./dom.js";
import { startGeneratePanel } from "./generate.js";
import { startDecryptPanel, startEncryptPanel } from "./transform.js";

const tabs = Array.from(document.querySelectorAll<HTMLElement>("[role=tab]"));

function select(chosen: HTMLElement | undefined): void {
  for (const tab of tabs) {
    const panel = find(document, `#${tab.getAttribute("aria-controls") ?? ""}`, HTMLElement);
    tab.setAttribute("aria-selected", String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    panel.hidden = tab !== chosen;
  }
}

tabs.forEach((tab, index) => {
  const moves = new Map([
    ["ArrowLeft", index - 1],
    ["ArrowRight", (index + 1) % tabs.length],
    ["Home", 0],
    ["End", -1],
  ]);
  tab.addEventListener("click", () => {
    select(tab);
  });
  tab.addEventListener("keydown", (event) => {
    const place = moves.get(event.key);
    if (place !== undefined) {
      event.preventDefault();
      select(tabs.at(place));
      tabs.at(place)?.focus();
    }
  });
});

// A file that is dropped beside its place would replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
    }
  });
}

document.querySelectorAll<HTMLInputElement>("input, textarea").forEach(makePrivate);
startDecryptPanel();
startEncryptPanel();
startGeneratePanel();
select(tabs[0]);
