const LEVELS = { system: "between systems", topic: "within a topic", global: "over all summaries" };
const chosen = (id) => Math.max(0, byId(id).selectedIndex);
const chosenName = (id) => byId(id).selectedOptions[0].textContent;
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const fill = (selector, text) => document.querySelectorAll(selector).forEach((node) => (node.textContent = text));

function showSystems(metric) {
  byId("direction").textContent = metric.lower ? "Lower is better." : "";
  byId("means").replaceChildren(intervalChart(metric.means.map((one) => ({ ...one, name: one.system, value: one.mean }))));
}

function showDifferences(metric) {
  const pairs = metric.differences.map(([one, other, difference, low, high, p, winner]) => ({ one, other, difference, low, high, p, winner }));
  const significant = pairs.filter((pair) => pair.winner !== null).length;
  const baseline = pairs.every((pair) => pair.other === pairs[0].other) && pairs[0].other;
  byId("tally").replaceChildren(
    `Significant: ${significant} of ${pairs.length}. `,
    ...(baseline ? ["Each system minus ", make("bdi", {}, baseline), "."] : ["Columns are numbered as the rows are."]));
  const names = metric.means.map((one) => one.system);
  const rows = pairs.map((pair) => {
    const [tone, verdict] = pair.winner === null ? ["even", ""] : pair.winner === pair.one ? ["good", metric.verdicts[0]] : ["bad", metric.verdicts[1]];
    return { ...pair, name: pair.one, value: pair.difference, tone, verdict };
  });
  rows.sort((a, b) => (metric.lower ? a.value - b.value : b.value - a.value));
  byId("differences").replaceChildren(baseline ? intervalChart(rows, [0]) : pairsChart(names, pairs, metric.verdicts));
  for (const table of byId("p-values").querySelectorAll("[data-of]")) table.hidden = table.dataset.of !== metric.name;
}

function showCorrelations(rating) {
  const [level, coefficient] = [chosenName("level"), chosenName("coefficient")];
  const meant = (one) => one.rating === rating && one.level === level && one.coefficient === coefficient;
  const rows = data.correlations.filter(meant).map((one) => ({ ...one, name: one.metric, verdict: data.lower.includes(one.metric) && "lower is better", tone: "" }));
  const isTurned = (one) => coefficient !== "accuracy" && data.lower.includes(one.metric) !== data.lower.includes(rating);
  const agreement = (one) => (one.value === null ? -2 : isTurned(one) ? -one.value : one.value);
  rows.sort((a, b) => agreement(b) - agreement(a));
  byId("way").textContent = `${capital(coefficient)}, ${LEVELS[level]}.`;
  byId("strengths").replaceChildren(intervalChart(rows, [0]));
  const tests = data.tests.filter(meant);
  if (!tests.length) return;
  const pairs = tests.map((one) => ({ ...one, one: one.metric, p: one.p_adjusted, winner: one.significant ? one.metric : null }));
  byId("tests").replaceChildren(
    make("h3", {}, `${tests[0].test === "t" ? "Paired t-" : `${capital(tests[0].test)} `}test of each pair`),
    pairsChart(rows.map((row) => row.name), pairs, ["stronger", "weaker"]));
}

function showPlot(metric, rating) {
  const ys = data.plot.y[chosen("rating")];
  const points = data.plot.x[chosen("metric")].map((x, index) => [x, ys[index]]).filter((point) => !point.includes(null));
  const centres = data.plot.centres[chosen("metric")][chosen("rating")];
  byId("plotted").textContent = `Small dots are ${data.plot.sampled ? "a sample of the " : ""}summaries; large ones are systems’ means.`;
  byId("plot").replaceChildren(scatterChart(points, centres, [metric.name, rating], byId("plot").clientWidth));
  const coefficient = byId("coefficient") ? chosenName("coefficient") : "pearson";
  const found = data.correlations.filter((one) => one.metric === metric.name && one.rating === rating && one.coefficient === coefficient);
  byId("coefficients").replaceChildren(...found.map((one) =>
    make("div", {}, make("dt", {}, `${capital(coefficient)}, ${LEVELS[one.level]}`), make("dd", {}, figure(one.value)))));
}

// A text is its pieces (gap, word, gap...) and a number for each word's term.
function marked([pieces, terms], others) {
  const words = new Set(others.flatMap(([, theirs]) => theirs));
  const phrases = new Set(others.flatMap(([, theirs]) => theirs.map((term, at) => `${term} ${theirs[at + 1]}`)));
  const paragraph = make("p", { class: "prose", dir: "auto" }, pieces[0]);
  for (let start = 0, end = 0; start < terms.length; start = ++end) {
    while (end + 1 < terms.length && phrases.has(`${terms[end]} ${terms[end + 1]}`)) end++;
    const run = pieces.slice(2 * start + 1, 2 * end + 2).join("");
    const shared = words.has(terms[start]) && make("mark", { class: end > start ? "phrase" : "word" }, run);
    paragraph.append(shared || run, pieces[2 * end + 2]);
  }
  return paragraph;
}

function showExamples() {
  const { ends, topics, texts } = data.examples;
  byId("shown-system").textContent = data.systems[chosen("system")];
  const example = (tone) => ([topic, score, text]) => {
    const references = topics[topic].references.map((number) => texts[number]);
    return make("article", { class: "example" },
      make("header", { class: "row" }, make("bdi", {}, topics[topic].title), make("span", { class: `badge ${tone}` }, figure(score))),
      texts[text][0].join("").trim() ? marked(texts[text], references) : make("p", { class: "muted" }, "The summary is empty."),
      references.length > 0 && make("details", references.length === 1 ? { open: "" } : {},
        make("summary", {}, references.length === 1 ? "Reference" : `${references.length} references`),
        references.map((reference) => marked(reference, [texts[text]]))));
  };
  const [best, worst] = ends[chosen("metric")][chosen("system")];
  for (const [id, found, tone] of [["best", best, "good"], ["worst", worst, "bad"]]) {
    byId(id).replaceChildren(...(found.length ? [make("h3", {}, capital(id)), ...found.map(example(tone))] : []));
  }
}

function show() {
  const metric = data.metrics[chosen("metric")];
  const rating = data.plot?.ratings[chosen("rating")];
  fill("[data-metric]", metric.name);
  fill("[data-rating]", rating);
  showSystems(metric);
  if (byId("differences")) showDifferences(metric);
  if (byId("strengths")) showCorrelations(rating);
  if (data.plot) showPlot(metric, rating);
  if (data.examples) showExamples();
}

if (data.examples) byId("system").selectedIndex = data.systems.indexOf(data.metrics[0].means[0].system);
document.addEventListener("change", show);
addEventListener("resize", () => data.plot && showPlot(data.metrics[chosen("metric")], data.plot.ratings[chosen("rating")]));
// The browser puts back the choices made before a reload only after the script has run.
addEventListener("pageshow", show);
show();
