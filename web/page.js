// Starts the worker, and sees to its replies, to files and to the box that checks a program.

/**
 * @typedef {{ name: string, text: string, address: string }} LessonFile With the address that plays it.
 *
 * @typedef {object} Reply One of the keys of `Reply` in `src/web/messages.rs`, or of the bridge's own.
 * @property {Frame} [frame]
 * @property {LessonFile} [lesson]
 * @property {string} [diagnosis]
 * @property {string} [error]
 * @property {string} [download] The name to save `bytes` under.
 * @property {true} [font] It is in `bytes`.
 * @property {true} [ready]
 * @property {true} [opened] The frames from here on are those of the address that was asked for.
 * @property {true} [quit]
 * @property {Uint8Array<ArrayBuffer>} bytes
 *
 * @typedef {object} Session What a reload keeps.
 * @property {Record<string, Visit>} visits
 * @property {LessonFile[]} lessons The latest comes last.
 * @property {string} output What is in the box that checks a program.
 * @property {string} options
 */

const MAX_LESSON_BYTES = 1 << 20;

/** The page as it was handed out, to be saved again with a lesson in it. */
const original = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
const part = (id) => element(id, HTMLElement);
const cellScreen = new CellScreen(element("canvas", HTMLCanvasElement), part("screen"));
const marker = element("marker", HTMLDialogElement);
const keyboard = element("keyboard", HTMLInputElement);
const output = element("output", HTMLTextAreaElement);
const options = element("options", HTMLInputElement);
/** @type {LessonFile | null} */
const ownLesson = JSON.parse(part("own-lesson").textContent);

/** A page that is handed out again with another lesson starts afresh. */
const sessionKey = location.pathname + (ownLesson?.text ?? "");
const session = recalledSession() ?? { visits: {}, lessons: ownLesson ? [ownLesson] : [], output: "", options: "" };
const visits = new Visits(session.visits);
/** @type {Worker | undefined} */
let worker;
/** @type {object} */
let windowRequest = {};
/** @type {string | null} The lesson file to play once the app has read it. */
let awaitedLesson = null;
let awaitedOpenings = 0;
let wasPrompting = false;
/** @type {Bookmark | null} */
let shownBookmark = null;
let shownHints = "";

// Requests.

/** @type {Send} */
function send(request) {
  part("error").hidden ||= "key" in request || "click" in request;
  visits.current.requests.push(request);
  worker?.postMessage([request]);
}

/** @type {(name: string, bytes: Uint8Array) => object} */
const lessonRequest = (name, bytes) => ({ lesson: { name, bytes: [...bytes] } });

/** Opens the history's entry, and does again what was done there. */
function openVisit() {
  const visit = visits.arrive();
  // A link may name the lesson that the page had before it was handed out again.
  const isStale = visit.address.startsWith("--lesson ") && !session.lessons.some((own) => visit.address.startsWith(own.address));
  if (ownLesson !== null && !visit.bookmark && (visit.address === "" || isStale)) {
    Object.assign(visit, { address: ownLesson.address, requests: [] });
  }
  const { address, bookmark, requests } = visit;
  visits.write();
  awaitedOpenings++;
  worker?.postMessage([{ open: { address, bookmark, seed: Math.floor(Math.random() * 2 ** 32) } }, ...requests]);
  fitWindow();
  part("error").hidden = true;
  marker.close();
  // In a frame of a course's site, it waits to be clicked.
  if (window === top || document.hasFocus()) cellScreen.canvas.focus();
}

/** @param {string} address */
function goTo(address) {
  visits.push(address);
  openVisit();
}

function fitWindow() {
  const size = cellScreen.fit(part("window").getBoundingClientRect());
  windowRequest = { window: { ...size, dark: darkSetting.matches } };
  send(windowRequest);
}

// A browser may refuse storage to a page, which then keeps only its address.

function rememberSession() {
  try {
    sessionStorage.setItem(sessionKey, JSON.stringify({ ...session, output: output.value, options: options.value }));
  } catch {}
}

/** @returns {Session | null} */
function recalledSession() {
  try {
    return JSON.parse(sessionStorage.getItem(sessionKey) ?? "null");
  } catch {
    return null;
  }
}

// Replies.

/** @param {string} text */
function showError(text) {
  part("error-text").textContent = text;
  part("error").hidden = false;
}

/** @param {Frame} frame */
function showFrame(frame) {
  // The app has not yet heard of the window.
  if (frame.columns === 0) return;
  cellScreen.show(frame);
  if (frame.narration.length > 0) part("narration").textContent = frame.narration.join(" ");
  if (shownHints !== String(frame.hints)) part("hints").replaceChildren(...hintButtons(frame.hints, send));
  shownHints = String(frame.hints);
  if (!part("loading").hidden) performance.mark("first frame");
  part("loading").hidden = true;
  if (frame.prompts !== wasPrompting) (frame.prompts ? keyboard : cellScreen.canvas).focus();
  wasPrompting = frame.prompts;
  shownBookmark = frame.bookmark;
  if (awaitedOpenings === 0) visits.follow(frame, windowRequest);
}

/**
 * A line that is a command becomes a link to its moment.
 * @param {string} text
 */
function showDiagnosis(text) {
  const pieces = text.split(/(?<=\n {2})(queens -.*)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const address = piece.slice("queens ".length);
    const link = Object.assign(document.createElement("a"), { href: linkTo(address), textContent: piece });
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      goTo(address);
    });
    return link;
  });
  part("diagnosis").replaceChildren(...pieces);
  part("diagnosis").scrollIntoView({ block: "nearest" });
}

/** @type {(name: string, contents: BlobPart) => void} */
function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {LessonFile} lesson */
function keepLesson(lesson) {
  session.lessons = [...session.lessons.filter(({ name }) => name !== lesson.name), lesson];
  part("save-page").hidden = lesson.text === ownLesson?.text;
  if (lesson.name === awaitedLesson) goTo(lesson.address);
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.frame) showFrame(reply.frame);
  if (reply.lesson) keepLesson(reply.lesson);
  if (reply.diagnosis) showDiagnosis(reply.diagnosis);
  if (reply.error) showError(reply.error);
  if (reply.lesson || reply.error) awaitedLesson = null;
  if (reply.opened) awaitedOpenings--;
  if (reply.quit) {
    visits.current.requests.pop();
    goTo("");
  }
  if (reply.font) document.fonts.add(new FontFace("Marks", reply.bytes));
  if (reply.download) {
    download(reply.download, reply.bytes);
    // A reload is not to save it again.
    Object.assign(visits.current, { bookmark: shownBookmark, requests: [windowRequest] });
  }
}

// Lessons.

/** @param {File | undefined} file */
async function openLesson(file) {
  if (file === undefined) return;
  const bytes = new Uint8Array(await file.slice(0, MAX_LESSON_BYTES + 1).arrayBuffer());
  awaitedLesson = file.name;
  worker?.postMessage([lessonRequest(file.name, bytes)]);
}

/** With the lesson file that is being played, or else the latest. */
function saveAsPage() {
  const played = session.lessons.find(({ address }) => `queens ${address}` === shownBookmark?.command);
  const lesson = played ?? session.lessons[session.lessons.length - 1];
  const page = /** @type {HTMLElement} */ (original.cloneNode(true));
  // With `<` escaped, no text in the lesson can end its element.
  page.querySelector("#own-lesson")?.replaceChildren(JSON.stringify(lesson).replaceAll("<", "\\u003c"));
  download(`${lesson.name.replace(/\.\w+$/, "")}.html`, `<!doctype html>\n${page.outerHTML}`);
}

/** @param {DragEvent} event */
async function takeDrop(event) {
  const files = event.dataTransfer?.files ?? [];
  if (files.length === 0) return;
  event.preventDefault();
  if (files.length > 1) return showError("Drop one file at a time.");
  try {
    if (marker.open) output.value = await files[0].text();
    else await openLesson(files[0]);
  } catch {
    showError(`${files[0].name} cannot be read. Is it a folder?`);
  }
}

// Starting.

async function compileProgram() {
  const base64 = atob(part("program").textContent);
  const bytes = new Uint8Array(base64.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = base64.charCodeAt(index);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

/**
 * @param {WebAssembly.Module} program
 * @returns {Promise<Worker>}
 */
function startWorker(program) {
  const starting = new Worker(URL.createObjectURL(new Blob([part("worker").textContent])));
  starting.postMessage(program);
  return new Promise((resolve) => {
    starting.addEventListener("message", ({ data }) => (data.ready ? resolve(starting) : receive(data)));
    starting.addEventListener("error", () => {
      visits.current.requests = [];
      showError("The program has stopped, through a fault of its own. Reload the page to go on.");
    });
  });
}

function listen() {
  const lessonFile = element("lesson-file", HTMLInputElement);
  listenToKeys(keyboard, send);
  listenToPointer(cellScreen, send);
  new ResizeObserver(fitWindow).observe(part("window"));
  darkSetting.addEventListener("change", fitWindow);
  addEventListener("popstate", openVisit);
  addEventListener("pagehide", rememberSession);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", takeDrop);
  lessonFile.addEventListener("change", async () => {
    await openLesson(lessonFile.files?.[0]);
    lessonFile.value = "";
  });
  const actions = {
    "open-marker": () => marker.showModal(),
    "close-marker": () => marker.close(),
    "open-lesson": () => lessonFile.click(),
    "save-page": saveAsPage,
    "open-keyboard": () => keyboard.focus(),
    "close-error": () => (part("error").hidden = true),
  };
  for (const [id, act] of Object.entries(actions)) {
    part(id).addEventListener("click", () => {
      cellScreen.canvas.focus();
      act();
    });
  }
  part("marker-form").addEventListener("submit", (event) => {
    event.preventDefault();
    showDiagnosis("Checking…");
    worker?.postMessage([{ mark: { options: options.value.toWellFormed(), text: output.value.toWellFormed() } }]);
  });
}

async function start() {
  worker = await startWorker(await compileProgram());
  await Promise.all([...document.fonts].map((font) => font.load()));
  worker.postMessage(session.lessons.map(({ name, text }) => lessonRequest(name, new TextEncoder().encode(text))));
  [output.value, options.value] = [session.output, session.options];
  openVisit();
  listen();
}

start().catch((error) => showError(`This browser cannot run the page. Try a newer one. (${error})`));
