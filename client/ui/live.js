// Keeps a page as `fairsweep ui` would draw it now. All drawing is done there, and all that the
// reader chooses goes into the address.

const PERIOD_MS = 500;
const PATIENCE_MS = 15000;
const root = document.body.dataset.root;
const main = document.querySelector("main");
const [trouble, outcome, reading, stretch] = ["trouble", "outcome", "reading", "stretch"].map(
  (id) => document.getElementById(id),
);

// ==== Updates ====

// Makes `node` like `model`, and touches only what differs, so that scroll, focus and selection stay.
function morph(node, model) {
  if (node.isEqualNode(model)) return;
  if (node.nodeType === Node.TEXT_NODE) {
    node.data = model.data;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, [...model.childNodes]);
}

const keyOf = (node) => node.id || node.dataset?.key;

// A child with a key is matched by it, and any other by its place and kind. Models may be the
// children themselves.
function morphChildren(parent, models) {
  // A reader who has scrolled back keeps the lines that the log has moved on from.
  if (parent.classList.contains("log") && !isFollowing) {
    const first = [...parent.children].findIndex((line) => line.id === models[0].id);
    models.unshift(...[...parent.children].slice(0, first < 0 ? undefined : first));
  }
  const wanted = new Set(models.map(keyOf));
  for (const child of [...parent.children]) {
    if (keyOf(child) && !wanted.has(keyOf(child))) child.remove();
  }
  const byKey = new Map([...parent.children].map((child) => [keyOf(child), child]));
  let next = parent.firstChild;
  for (const model of models) {
    const isLike = next && !keyOf(next) && next.nodeName === model.nodeName;
    const match = keyOf(model) ? byKey.get(keyOf(model)) : isLike && next;
    byKey.delete(keyOf(model));
    if (match && match === next) next = next.nextSibling;
    else parent.insertBefore(match || model, next);
    if (match && match !== model) morph(match, model);
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}

// The element that each part's text is shown as.
let shownParts = new Map();
let shownVersion = "none";
let isFollowing = true;

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function show(parts) {
  const log = main.querySelector(".log");
  const isAtEnd = !log || log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  isFollowing = isAtEnd && getSelection().isCollapsed;
  const models = parts.map((html) => shownParts.get(html) ?? parse(html));
  const focused = document.activeElement;
  morphChildren(main, models);
  // A row that has moved has lost it, and a button that is gone hands it on.
  const heir = focused.isConnected ? focused : main.querySelector(".buttons *, .tabs a");
  if (focused !== document.activeElement) heir?.focus({ preventScroll: true });
  shownParts = new Map(parts.map((html, i) => [html, main.children[i]]));
  if (isFollowing) scrollLogToEnd();
  if (cursor) read(cursor.line, cursor.index);
}

function scrollLogToEnd() {
  const log = main.querySelector(".log");
  log?.scrollTo(0, log.scrollHeight);
}

function say(where, text) {
  if (where.textContent !== text) where.textContent = text;
}

let timer;
let isAsking = false;

async function update() {
  clearTimeout(timer);
  if (isAsking || document.hidden) return;
  isAsking = true;
  const address = location.href;
  try {
    const response = await fetch(address, {
      headers: { "Fairsweep-Shown": shownVersion },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const page = await response.json();
    say(trouble, page.trouble && `This page is not up to date: ${page.trouble}`);
    if (page.parts && address === location.href) {
      show(page.parts);
      document.title = page.title;
      shownVersion = page.version;
    }
  } catch {
    say(trouble, "This page is not up to date: `fairsweep ui` does not answer.");
  }
  isAsking = false;
  timer = setTimeout(update, address === location.href ? PERIOD_MS : 0);
}

// ==== Choices and buttons ====

function choose(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries({ page: "", ...changes })) {
    if (value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history.replaceState(null, "", address);
  update();
}

function zoom(from, to) {
  for (const [name, value] of Object.entries({ from, to })) {
    main.querySelector(`input[name="${name}"]`).value = value;
  }
  choose({ from, to });
}

let isPressing = false;

async function press(button) {
  if (button.dataset.question && !confirm(button.dataset.question)) return;
  if (isPressing) return;
  isPressing = true;
  say(outcome, "…");
  try {
    const response = await fetch(button.dataset.post, { method: "POST" });
    const text = await response.text();
    say(outcome, text);
    // A refusal may hold a command to copy, so it stays until Escape or the next button.
    if (response.ok) setTimeout(() => outcome.textContent === text && say(outcome, ""), 6000);
  } catch {
    say(outcome, "`fairsweep ui` does not answer.");
  }
  isPressing = false;
  update();
}

main.addEventListener("change", ({ target }) => {
  choose({ [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value });
});
main.addEventListener("submit", (event) => event.preventDefault());
main.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("th a")) {
    event.preventDefault();
    history.replaceState(null, "", target.href);
    update();
  }
  if (target.id === "unzoom") zoom("", "");
  if (target.dataset.post) press(target);
});

// ==== Charts ====

// The point that is being read, and where a drag began.
let cursor = null;
let drag = null;

const linesOf = (plot) => [...plot.querySelectorAll("[data-readings]")];

// A line's points lie in a box of 100 by 100.
function onScreen(box, point) {
  return [box.left + (box.width * point.x) / 100, box.top + (box.height * point.y) / 100];
}

function read(line, index) {
  cursor?.line.classList.remove("read");
  const count = line?.isConnected ? line.points.length : 0;
  cursor = count > 0 ? { line, index: Math.max(0, Math.min(index, count - 1)) } : null;
  reading.hidden = !cursor;
  if (!cursor) return;
  line.classList.add("read");
  const [step, value] = line.dataset.readings.split(" ").slice(2 * cursor.index);
  say(reading, `${value} at step ${step}\n${line.dataset.name}`);
  const box = line.closest(".plot").getBoundingClientRect();
  const [x, y] = onScreen(box, line.points[cursor.index]);
  reading.style.left = `${Math.max(0, Math.min(x, innerWidth - reading.offsetWidth - 20))}px`;
  reading.style.top = `${scrollY + Math.max(box.top, Math.min(y, box.bottom)) - reading.offsetHeight - 6}px`;
}

function readNearest(plot, event) {
  const box = plot.getBoundingClientRect();
  let nearest = { distance: 60 };
  for (const line of linesOf(plot)) {
    [...line.points].forEach((point, index) => {
      const [x, y] = onScreen(box, point);
      const distance = Math.hypot(x - event.clientX, y - event.clientY);
      if (distance < nearest.distance) nearest = { distance, line, index };
    });
  }
  read(nearest.line, nearest.index);
}

function openRun() {
  if (cursor?.line.dataset.link) location.assign(cursor.line.dataset.link);
}

function stepAt(plot, x) {
  const box = plot.getBoundingClientRect();
  const [first, last] = plot.dataset.steps.split(" ").map(Number);
  return first + (last - first) * Math.max(0, Math.min((x - box.left) / box.width, 1));
}

function endDrag() {
  drag = null;
  stretch.hidden = true;
}

main.addEventListener("pointerdown", (event) => {
  const plot = event.target.closest("[data-steps]");
  if (plot && event.button === 0) drag = { plot, x: event.clientX };
});
document.addEventListener("pointermove", (event) => {
  const plot = event.target.closest?.("[data-steps]");
  if (!drag || Math.abs(event.clientX - drag.x) < 5) {
    if (plot) readNearest(plot, event);
    else read();
    return;
  }
  read();
  const box = drag.plot.getBoundingClientRect();
  stretch.hidden = false;
  Object.assign(stretch.style, {
    left: `${Math.min(drag.x, event.clientX)}px`,
    width: `${Math.abs(event.clientX - drag.x)}px`,
    top: `${box.top}px`,
    height: `${box.height}px`,
  });
});
document.addEventListener("pointerup", (event) => {
  if (drag && !stretch.hidden) {
    const steps = [drag.x, event.clientX].map((x) => stepAt(drag.plot, x));
    zoom(Math.floor(Math.min(...steps)), Math.ceil(Math.max(...steps)));
  } else if (drag && event.pointerType === "touch") {
    readNearest(drag.plot, event);
  } else if (drag) {
    openRun();
  }
  endDrag();
});
document.addEventListener("pointercancel", endDrag);

main.addEventListener("focusout", () => drag || read());
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") say(outcome, "");
  if (!event.target.dataset.steps) return;
  if (event.key === "Enter") openRun();
  const move = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[
    event.key
  ];
  if (!move || event.altKey) return;
  event.preventDefault();
  const lines = linesOf(event.target);
  const at = lines.indexOf(cursor?.line);
  if (at < 0) read(lines[0], Infinity);
  else read(lines.at((at + move[0]) % lines.length), cursor.index + move[1]);
});

// ==== The start ====

// A link from Grafana has no secret. Storage is kept apart for each port, so a browser that has been
// given the secret can keep it there.
function findRoot() {
  const known = localStorage.getItem("root");
  if (!known || location.pathname.startsWith(known)) return;
  const path = location.pathname.replace(/^\/([0-9a-f]{32}\/)?/, "");
  location.replace(known + path + location.search + location.hash);
}

if (root) {
  for (const node of [...main.childNodes]) if (!node.id) node.remove();
  scrollLogToEnd();
  document.addEventListener("visibilitychange", update);
  timer = setTimeout(update, PERIOD_MS);
  localStorage.setItem("root", root);
} else {
  findRoot();
}
