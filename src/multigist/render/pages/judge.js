const STORE = `multigist-judge-${data.key}`;
const form = byId("form");
const scales = [...form.querySelectorAll(".scale")];
// `answers` holds, by a summary's key, its ratings, units_present and units_unmatched, as a row has them.
const fresh = () => ({ rater: "", fallback: `rater-${Math.random().toString(36).slice(2, 8)}`, answers: {} });
let state = fresh();
let position = 0;
let shownTopic = null;

const topicOf = (item) => data.topics[item.topic];
const answerOf = (item) => state.answers[item.key] ?? { ratings: {} };
const isStarted = (item) => Object.keys(answerOf(item).ratings).length > 0 || "units_present" in answerOf(item);
const isFinished = (item) =>
  data.scales.every((name) => name in answerOf(item).ratings) &&
  (!topicOf(item).units.length || "units_present" in answerOf(item));

function say(text) {
  byId("message").hidden = !text;
  byId("message").textContent = text;
}

// Each change is made to what is stored, so that two tabs do not undo each other's work.
function change(edit) {
  let stored = true;
  try {
    if (!state.unstored) state = { ...state, ...JSON.parse(localStorage.getItem(STORE)) };
  } catch {
    stored = false;
  }
  edit();
  try {
    localStorage.setItem(STORE, JSON.stringify({ ...state, unstored: false }));
  } catch {
    stored = false;
  }
  state.unstored = !stored;
  if (!stored) say("This browser cannot keep your progress. Save your ratings before you leave, and load them to go on.");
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
  byId("rater").value = state.rater;
  for (const input of form.querySelectorAll("[type=radio]")) input.checked = answer.ratings[input.name] === +input.value;
  for (const input of form.querySelectorAll("[name=unit]")) input.checked = !!answer.units_present?.includes(+input.value);
  byId("no-units").checked = answer.units_present?.length === 0;
  byId("unmatched").value = answer.units_unmatched ?? "";
  showProgress();
}

function go(to) {
  if (!data.items[to]) return;
  say("");
  position = to;
  change(() => (state.at = data.items[to].key));
  show();
  byId("text").focus({ preventScroll: true });
  byId("text").scrollTop = 0;
  scrollBy(0, Math.min(0, form.parentElement.getBoundingClientRect().top - 16));
}

// Boxes that were never touched are no answer: saving them as an empty list would be a Pyramid score of 0.
function record(changed) {
  const units = [...form.querySelectorAll("[name=unit]")];
  if (changed === byId("no-units")) units.forEach((unit) => (unit.checked = false));
  const ticked = units.filter((unit) => unit.checked).map((unit) => +unit.value);
  if (ticked.length) byId("no-units").checked = false;
  const grades = [...form.querySelectorAll("[type=radio]:checked")];
  const answer = { ratings: Object.fromEntries(grades.map((input) => [input.name, +input.value])) };
  if (ticked.length || byId("no-units").checked) answer.units_present = ticked;
  if (byId("unmatched").value && byId("unmatched").validity.valid) answer.units_unmatched = +byId("unmatched").value;
  change(() => (state.answers[data.items[position].key] = answer));
  showProgress();
}

function save() {
  const rater = state.rater.trim() || state.fallback;
  const rows = data.items.filter(isStarted).map((item) =>
    ({ format: data.format, topic: topicOf(item).id, system: item.system, summary: item.summary, rater, ...answerOf(item) }));
  if (!rows.length) return say("Nothing is rated yet, so there is nothing to save.");
  const file = new Blob(rows.map((row) => `${JSON.stringify(row)}\n`), { type: "application/x-ndjson" });
  const download = `ratings-${rater.replace(/[^\p{L}\p{N}-]+/gu, "_")}.jsonl`;
  make("a", { href: URL.createObjectURL(file), download }).click();
  const partly = data.items.filter((item) => isStarted(item) && !isFinished(item)).length;
  say(`Saved ${rows.length} of ${data.items.length} as ${download}.${partly ? ` Only partly rated: ${partly}.` : ""}`);
}

// Goes on from a saved file, as on another computer. What is already rated here stays.
async function load(file) {
  const items = new Map(data.items.map((item) => [JSON.stringify([topicOf(item).id, item.system, item.summary]), item]));
  let rows;
  try {
    rows = (await file.text()).split("\n").filter((line) => line.trim()).map((line) => ({ ...JSON.parse(line) }));
  } catch {
    return say(`${file.name} is not a file of saved ratings.`);
  }
  const raters = new Set(rows.map((row) => row.rater));
  if (data.items.some(isStarted)) raters.add(state.rater.trim() || state.fallback);
  const [rater] = raters;
  if (raters.size !== 1 || typeof rater !== "string") return say(`${file.name} was not loaded: it is not this rater’s file.`);
  let loaded = 0;
  change(() => {
    state.rater = rater;
    for (const row of rows) {
      const item = items.get(JSON.stringify([row.topic, row.system, row.summary]));
      if (!item || isStarted(item)) continue;
      const answer = (state.answers[item.key] = { ratings: { ...row.ratings } });
      if (Array.isArray(row.units_present)) answer.units_present = row.units_present;
      if (Number.isInteger(row.units_unmatched)) answer.units_unmatched = row.units_unmatched;
      loaded++;
    }
  });
  show();
  say(`Loaded ${loaded} of the ${rows.length} rows of ${file.name}.`);
}

function startOver() {
  if (!confirm("Remove all the ratings kept in this browser, as for another rater? Saved files stay.")) return;
  change(() => (state = fresh()));
  go(0);
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches(".field")) return;
  const step = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (step) return go(position + step);
  if (!/^[0-5]$/.test(event.key)) return;
  const scale = event.target.closest(".scale") ?? scales.find((one) => !one.querySelector(":checked"));
  if (!scale) return;
  for (const input of scale.querySelectorAll("input")) input.checked = input.value === event.key;
  record();
  if (event.key === "0") return;
  const below = scales[scales.indexOf(scale) + 1];
  const field = below?.querySelector(":checked") ?? below?.querySelector("input") ?? form.querySelector("[name=unit]");
  (field ?? byId(byId("next").disabled ? "save" : "next")).focus();
}

form.addEventListener("input", (event) => record(event.target));
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", press);
byId("rater").addEventListener("input", () => change(() => (state.rater = byId("rater").value)));
byId("previous").addEventListener("click", () => go(position - 1));
byId("next").addEventListener("click", () => go(position + 1));
byId("unfinished").addEventListener("click", () => {
  const later = data.items.findIndex((item, index) => index > position && !isFinished(item));
  go(later < 0 ? data.items.findIndex((item) => !isFinished(item)) : later);
});
byId("clear").addEventListener("click", startOver);
byId("save").addEventListener("click", save);
byId("load").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => target.files[0] && load(target.files[0]).then(() => (target.value = "")));
addEventListener("storage", (event) => {
  if (event.key !== STORE || !event.newValue || state.unstored) return;
  state = JSON.parse(event.newValue);
  show();
});
addEventListener("beforeunload", (event) => state.unstored && data.items.some(isStarted) && event.preventDefault());

change(() => {});
position = Math.max(0, data.items.findIndex((item) => item.key === state.at));
show();
