// Building elements. Whatever is not an element goes in as text, so a name can never be markup.

const present = (children) => children.flat(Infinity).filter(Boolean);

/**
 * `h("button.primary", { onclick }, "Jump")`. The attributes may be left out.
 * @returns {any}
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) value === undefined || element.setAttribute(name, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** Replace what an element holds. What was unfolded stays so, and the focus stays where it was. */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  const title = (details) => details.firstChild.textContent;
  const unfolded = [...element.querySelectorAll("details[open]")].map(title);
  element.replaceChildren(...present(children));
  for (const details of element.querySelectorAll("details")) {
    details.open ||= unfolded.includes(title(details));
  }
  if (!focused || focused === element) return;
  const identity = (control) => control.dataset.key ?? (control.name || control.textContent);
  const controls = [...element.querySelectorAll("button, input, select, textarea, summary")];
  const same = controls.find((control) => identity(control) === identity(focused));
  if (!same) element.tabIndex = -1;
  (same ?? element).focus({ preventScroll: true });
}

export const uniqueBy = (key, items) => [...new Map(items.map((it) => [it[key], it])).values()];

let ids = 0;
export const newId = () => `id-${++ids}`;

export function debounced(milliseconds, run) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  };
}

/** Wraps answers that may come out of order: only that to the latest question is used. */
export function latestOnly() {
  let asked = 0;
  return (answer, use, refuse) => {
    const mine = ++asked;
    const ifLatest = (handle) => (result) => mine === asked && handle?.(result);
    return Promise.resolve(answer).then(ifLatest(use), ifLatest(refuse));
  };
}

export function download(name, blob) {
  const address = URL.createObjectURL(blob);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
