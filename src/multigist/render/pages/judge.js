// Each rater has a sheet in this browser. Its `answers` hold, by a summary's key, its ratings, units_present and
// units_unmatched, as a row has them. A page that is made again with more summaries finds the same sheets.
const SHEET = "multigist-rater:";
const RATER = `multigist-rater-of-${data.key}`;
const form = byId("form");
const scales = [...form.querySelectorAll(".scale")];
const unstored = new Map(); // what the browser would not keep
let sheet = { rater: "", answers: {} };
let position = 0;
let shownTopic = null;

const attempt = (job) => { try { return job(); } catch { return null; } };
const tidy = (name) => name.normalize().trim().replace(/\s+/g, " ");
const placeOf = (name) => SHEET + tidy(name).toLowerCase();
const stored = (key) => unstored.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key)));
const storedKeys = (prefix) => (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));
const topicOf = (item) => data.topics[item.topic];
const answerOf = (item) => sheet.answers[item.key] ?? { ratings: {} };
const isStarted = (item) => Object.keys(answerOf(item).ratings).length > 0 || "units_present" in answerOf(item);
const isFinished = (item) =>
  data.scales.every((name) => name in answerOf(item).ratings) &&
  (!topicOf(item).units.length || "units_present" in answerOf(item));

function say(text) {
  byId("message").hidden = !text;
  byId("message").textContent = text;
}

// Each change is made to what is stored, so that two tabs do not undo each other's work.
function change(edit, name = sheet.rater) {
  const place = placeOf(name);
  sheet = stored(place) ?? { rater: tidy(name), answers: {} };
  edit();
  try {
    localStorage.setItem(place, JSON.stringify(sheet));
    unstored.delete(place);
  } catch {
    unstored.set(place, sheet);
    say("This browser cannot keep your progress. Save your ratings before you leave, and load them to go on.");
  }
}

// The pages of multigist 0.1 kept one sheet a page, which may have no name.
function adoptPageSheets() {
  for (const key of storedKeys("multigist-judge-")) {
    const old = stored(key);
    if (old?.answers) change(() => (sheet.answers = { ...old.answers, ...sheet.answers }), old.rater.trim() || old.fallback);
  }
  sheet = { rater: "", answers: {} };
}

function openSheet(name) {
  const before = sheet.rater;
  const begun = storedKeys(SHEET).map(stored).filter((one) => one && data.items.some((item) => item.key in one.answers));
  const others = begun.map((one) => one.rater).filter((other) => placeOf(other) !== placeOf(name));
  byId("raters").replaceChildren(...others.map((value) => make("option", { value })));
  const kept = others.length ? ` This browser keeps the ratings of: ${others.join(", ")}.` : "";
  say(tidy(name) ? kept && `These are the ratings of ${tidy(name)}.${kept}` : `Type your name to begin, or to go on.${kept}`);
  sheet = { rater: "", answers: {} };
  if (tidy(name)) change(() => {}, name);
  attempt(() => sessionStorage.setItem(RATER, sheet.rater));
  byId("rater").value = sheet.rater;
  const last = data.items.findIndex((item) => item.key === sheet.at);
  if (last >= 0 || before) position = Math.max(last, 0);
  show();
}

// Nothing is rated without a name, or the next rater here would inherit it.
function isNamed() {
  if (sheet.rater) return true;
  openSheet("");
  byId("rater").focus();
  return false;
}

function showProgress() {
  const item = data.items[position];
  const finished = data.items.filter(isFinished).length;
  byId("tally").textContent = `${finished} of ${data.items.length} finished`;
  Object.assign(byId("progress"), { max: data.items.length, value: finished });
  const [tone, word] = isFinished(item) ? ["good", "Finished"] : isStarted(item) ? ["warn", "Partly rated"] : ["", "Not rated"];
  Object.assign(byId("state"), { className: `badge ${tone}`, textContent: word });
  byId("previous").disabled = position === 0;
  byId("next").disabled = position === data.items.length - 1;
  byId("unfinished").disabled = finished === data.items.length;
  const atEnd = finished === data.items.length || position === data.items.length - 1;
  byId("prompt").hidden = !(atEnd && data.items.some(isStarted) && sheet.saved !== fingerprint());
  byId("why-save").textContent = finished === data.items.length ? "All are finished, but not yet saved." : "This is the last one.";
}

function showTopic(topic) {
  shownTopic = topic;
  byId("title").textContent = topic.title ?? `Topic ${data.topics.indexOf(topic) + 1} of ${data.topics.length}`;
  byId("query").textContent = topic.query ?? "";
  byId("content").hidden = !topic.units.length;
  byId("units").replaceChildren(make("div", {}, topic.units.map((unit, index) =>
    make("label", { class: "unit" }, make("input", { type: "checkbox", name: "unit", value: index }), make("bdi", {}, unit)))));
  byId("sources").hidden = !topic.documents.length;
  byId("source-count").textContent = topic.documents.length === 1 ? "The source" : `The ${topic.documents.length} sources`;
  byId("documents").replaceChildren(make("div", {}, topic.documents.map(([headline, text], index) => [
    make("h3", { dir: "auto" }, headline ?? `Source ${index + 1}`),
    make("p", { class: "prose", dir: "auto" }, text)])));
}

function show() {
  const item = data.items[position];
  const answer = answerOf(item);
  if (topicOf(item) !== shownTopic) showTopic(topicOf(item));
  byId("place").textContent = `Summary ${position + 1} of ${data.items.length}`;
  byId("summary").textContent = item.summary.trim();
  for (const input of form.querySelectorAll("[type=radio]")) input.checked = answer.ratings[input.name] === +input.value;
  for (const input of form.querySelectorAll("[name=unit]")) input.checked = !!answer.units_present?.includes(+input.value);
  byId("no-units").checked = answer.units_present?.length === 0;
  byId("unmatched").value = answer.units_unmatched ?? "";
  showProgress();
}

function go(to) {
  if (!data.items[to]) return;
  position = to;
  if (sheet.rater) {
    say("");
    change(() => (sheet.at = data.items[to].key));
  }
  show();
  byId("text").focus({ preventScroll: true });
  for (const scrolled of [byId("text"), byId("text").parentElement]) scrolled.scrollTop = 0;
  scrollBy(0, Math.min(0, form.parentElement.getBoundingClientRect().top - 16));
}

// Boxes that were never touched are no answer: saving them as an empty list would be a Pyramid score of 0.
function record(changed) {
  if (!isNamed()) return;
  const units = [...form.querySelectorAll("[name=unit]")];
  if (changed === byId("no-units")) units.forEach((unit) => (unit.checked = false));
  const ticked = units.filter((unit) => unit.checked).map((unit) => +unit.value);
  if (ticked.length) byId("no-units").checked = false;
  const grades = [...form.querySelectorAll("[type=radio]:checked")];
  const answer = { ratings: Object.fromEntries(grades.map((input) => [input.name, +input.value])) };
  if (ticked.length || byId("no-units").checked) answer.units_present = ticked;
  if (byId("unmatched").value && byId("unmatched").validity.valid) answer.units_unmatched = +byId("unmatched").value;
  change(() => (sheet.answers[data.items[position].key] = answer));
  showProgress();
}

// Tells whether the answers have changed since they were saved.
function fingerprint() {
  let hash = 0;
  for (const character of JSON.stringify(data.items.map(answerOf))) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return hash;
}

function save() {
  if (!isNamed()) return;
  const { rater } = sheet;
  const rows = data.items.filter(isStarted).map((item) =>
    ({ format: data.format, topic: topicOf(item).id, system: item.system, summary: item.summary, rater, ...answerOf(item) }));
  if (!rows.length) return say("Nothing is rated yet, so there is nothing to save.");
  const file = new Blob(rows.map((row) => `${JSON.stringify(row)}\n`), { type: "application/x-ndjson" });
  const download = `ratings-${rater.replace(/[^\p{L}\p{N}-]+/gu, "_")}.jsonl`;
  make("a", { href: URL.createObjectURL(file), download }).click();
  change(() => (sheet.saved = fingerprint()));
  showProgress();
  const partly = data.items.filter((item) => isStarted(item) && !isFinished(item)).length;
  say(`Saved ${rows.length} of ${data.items.length} as ${download}.${partly ? ` Only partly rated: ${partly}.` : ""}`);
}

// Resolves to the answer's index, or to null if the rater cancels.
function ask(question, ...answers) {
  const dialog = byId("question");
  const buttons = ["Cancel", ...answers].map((answer, index) => make("button", { class: "button", value: index }, answer));
  dialog.replaceChildren(make("p", { id: "asked" }, question), make("form", { method: "dialog", class: "row" }, buttons));
  dialog.returnValue = "0";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(+dialog.returnValue ? dialog.returnValue - 1 : null)));
}

const merged = (under, over) => ({ ...under, ...over, ratings: { ...under.ratings, ...over.ratings } });
const flat = ({ ratings, ...units }) => ({ ...ratings, ...units });
const differ = (one, other) => Object.entries(flat(one)).some(([name, value]) => `${flat(other)[name] ?? value}` !== `${value}`);

function answerIn(row) {
  const answer = { ratings: { ...row.ratings } };
  if (Array.isArray(row.units_present)) answer.units_present = row.units_present;
  if (Number.isInteger(row.units_unmatched)) answer.units_unmatched = row.units_unmatched;
  return answer;
}

// A saved file goes into its own rater's sheet. Each side keeps what the other lacks.
async function load(file) {
  const text = await file.text();
  const rows = attempt(() => text.split("\n").filter((line) => line.trim()).map((line) => ({ ...JSON.parse(line) })));
  const rater = rows?.[0]?.rater;
  if (typeof rater !== "string" || !tidy(rater) || rows.some((row) => row.rater !== rater)) {
    return say(`${file.name} was not loaded: it is not one rater’s saved ratings.`);
  }
  const items = new Map(data.items.map((item) => [JSON.stringify([topicOf(item).id, item.system, item.summary]), item]));
  const found = rows.map((row) => [items.get(JSON.stringify([row.topic, row.system, row.summary])), answerIn(row)]).filter(([item]) => item);
  openSheet(rater);
  const conflicts = found.filter(([item, answer]) => differ(answerOf(item), answer)).length;
  const question = `${file.name} and this browser hold different answers by ${rater} for ${conflicts} of the summaries. Which are right?`;
  const choice = conflicts ? await ask(question, "This browser’s", "The file’s") : 0;
  if (choice === null) return say(`${file.name} was not loaded.`);
  const elsewhere = found.length < rows.length ? " The others are of summaries that this page lacks, so keep that file." : "";
  say(`Loaded ${found.length} of the ${rows.length} rows of ${file.name}, by ${rater}.${elsewhere}`);
  change(() => {
    for (const [item, answer] of found) sheet.answers[item.key] = choice ? merged(answerOf(item), answer) : merged(answer, answerOf(item));
  });
  show();
}

async function startOver() {
  if (!isNamed()) return;
  if ((await ask(`Remove the ratings of ${sheet.rater} on this page? Saved files and other raters’ stay.`, "Remove")) === null) return;
  change(() => data.items.forEach((item) => (sheet.answers[item.key] = { ratings: {} })));
  go(0);
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest(".field, dialog")) return;
  const step = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (step) return go(position + step);
  if (!/^[0-5]$/.test(event.key)) return;
  if (!isNamed()) return event.preventDefault();
  const scale = event.target.closest(".scale") ?? scales.find((one) => !one.querySelector(":checked"));
  if (!scale) return;
  for (const input of scale.querySelectorAll("input")) input.checked = input.value === event.key;
  record();
  if (event.key === "0") return;
  const below = scales[scales.indexOf(scale) + 1];
  const field = below?.querySelector(":checked") ?? below?.querySelector("input") ?? form.querySelector("[name=unit]");
  (field ?? byId(byId("next").disabled ? "save-now" : "next")).focus();
}

form.addEventListener("input", (event) => record(event.target));
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", press);
byId("rater").addEventListener("change", () => openSheet(byId("rater").value));
byId("rater").addEventListener("keydown", (event) => event.key === "Enter" && byId("text").focus());
byId("previous").addEventListener("click", () => go(position - 1));
byId("next").addEventListener("click", () => go(position + 1));
byId("unfinished").addEventListener("click", () => {
  const later = data.items.findIndex((item, index) => index > position && !isFinished(item));
  go(later < 0 ? data.items.findIndex((item) => !isFinished(item)) : later);
});
byId("clear").addEventListener("click", startOver);
for (const id of ["save", "save-now"]) byId(id).addEventListener("click", save);
byId("load").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => target.files[0] && load(target.files[0]).then(() => (target.value = "")));
addEventListener("storage", (event) => {
  if (!sheet.rater || event.key !== placeOf(sheet.rater) || !event.newValue) return;
  sheet = stored(event.key);
  show();
});
addEventListener("beforeunload", (event) => unstored.size && data.items.some(isStarted) && event.preventDefault());

adoptPageSheets();
// The name lasts through a reload, but whoever opens the page anew is asked for theirs.
openSheet(attempt(() => sessionStorage.getItem(RATER)) ?? "");
