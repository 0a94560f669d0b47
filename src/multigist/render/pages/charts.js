const figure = (value, digits = 3) => (value === null ? "n/a" : value.toFixed(digits).replace("-", "−"));

// Round ticks that span the values, and where a value lies between them, from 0 to 1.
function scale(values, wanted) {
  const known = values.filter((value) => value !== null);
  const least = known.length ? Math.min(...known) : 0;
  const most = known.length ? Math.max(...known) : 1;
  const spread = most - least > Math.abs(most) * 1e-9 ? most - least : 0;
  const rough = (spread || Math.abs(most) || 1) / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.floor(least / step + 1e-9) - (spread ? 0 : 1);
  const last = Math.ceil(most / step - 1e-9) + (spread ? 0 : 1);
  const digits = Math.min(12, Math.max(0, -Math.floor(Math.log10(step) + 1e-9)));
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return { ticks, digits, place: (value) => (value / step - first) / (last - first) };
}

// Each row has a name, a value, its interval's low and high, and may have a tone and a verdict.
function intervalChart(rows, including = []) {
  const values = rows.flatMap((row) => [row.value, row.low, row.high]);
  const { ticks, digits, place } = scale([...values, ...including], innerWidth < 700 ? 4 : 6);
  const shown = Math.max(3, digits + 1);
  const at = (kind, value, text) => make("span", { class: kind, style: `left:${100 * place(value)}%` }, text);
  const range = (row) =>
    make("span", { class: "range", style: `left:${100 * place(row.low)}%;right:${100 - 100 * place(row.high)}%` });
  const line = (row) =>
    make("div", { role: "listitem" },
      make("bdi", { class: "name" }, row.name),
      make("div", { class: `track ${row.tone ?? ""}`, "aria-hidden": true },
        ticks.map((tick) => at(tick ? "rule" : "rule zero", tick)),
        row.low !== null && range(row),
        row.value !== null && at("dot", row.value)),
      make("span", { class: "value" },
        make("b", {}, figure(row.value, shown)),
        row.low !== null && make("small", {}, ` ${figure(row.low, shown)} to ${figure(row.high, shown)}`),
        row.verdict && make("span", { class: `badge ${row.tone}` }, row.verdict)));
  const axis = make("div", { class: "track" }, ticks.map((tick) => at("tick", tick, figure(tick, digits))));
  return make("div", { class: "intervals", role: "list" }, rows.map(line), make("div", { "aria-hidden": true }, axis));
}

// `pairs` holds the two names, the difference, the adjusted p, and the name of a significant winner.
function pairsChart(names, pairs, [better, worse]) {
  const tested = new Map(names.map((name) => [name, new Map()]));
  for (const pair of pairs) {
    tested.get(pair.one)?.set(pair.other, pair);
    tested.get(pair.other)?.set(pair.one, pair);
  }
  const verdicts = { good: ["▲", `significantly ${better}`], bad: ["▼", `significantly ${worse}`], even: ["", "no significant difference"] };
  function cell(row, column) {
    const pair = tested.get(row).get(column);
    if (!pair || pair.p === null) return make("td");
    const tone = pair.winner === null ? "even" : pair.winner === row ? "good" : "bad";
    const difference = figure(pair.one === row ? pair.difference : -pair.difference, 4);
    const p = pair.p < 0.0001 ? "< 0.0001" : figure(pair.p, 4);
    const title = `${row} against ${column}: ${verdicts[tone][1]} (difference ${difference}, adjusted p ${p})`;
    return make("td", { class: tone, title, "aria-label": title }, verdicts[tone][0]);
  }
  const table = make("table", { class: "pairs" },
    make("thead", {}, make("tr", {}, make("td"), names.map((name, index) => make("th", { scope: "col", title: name }, index + 1)))),
    make("tbody", {}, names.map((row, index) =>
      make("tr", {},
        make("th", { scope: "row", title: row }, make("span", {}, index + 1), make("bdi", {}, row)),
        names.map((column) => cell(row, column))))));
  const key = Object.entries(verdicts).map(([tone, [sign, meaning]]) =>
    make("span", {}, make("i", { class: tone }, sign), tone === "even" ? meaning : `the row is ${meaning}`));
  return make("div", {},
    make("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": "All pairs" }, table),
    make("p", { class: "key row" }, key));
}

// `points` are [x, y] and `centres` are [name, x, y].
function scatterChart(points, centres, [xName, yName], width) {
  const height = Math.min(420, Math.max(280, width * 0.62));
  const [left, right, top, bottom] = [44, width - 14, 28, height - 44];
  const all = [...points, ...centres.map((centre) => centre.slice(1))];
  const across = scale(all.map(([x]) => x), width < 500 ? 4 : 8);
  const up = scale(all.map(([, y]) => y), 5);
  const x = (value) => left + across.place(value) * (right - left);
  const y = (value) => bottom - up.place(value) * (bottom - top);
  const text = (content, x, y, anchor, kind = "") => make("svg:text", { x, y, "text-anchor": anchor, class: kind }, content);
  return make("svg:svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${xName} against ${yName}` },
    across.ticks.map((tick) => [
      make("svg:line", { x1: x(tick), x2: x(tick), y1: top, y2: bottom }),
      text(figure(tick, across.digits), x(tick), bottom + 18, "middle")]),
    up.ticks.map((tick) => [
      make("svg:line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      text(figure(tick, up.digits), left - 8, y(tick) + 4, "end")]),
    text(`${xName} →`, right, height - 4, "end", "axis"),
    text(`↑ ${yName}`, 0, 12, "start", "axis"),
    points.map(([a, b]) => make("svg:circle", { class: "summary", cx: x(a), cy: y(b), r: points.length > 300 ? 2.2 : 4 })),
    centres.map(([name, a, b]) => make("svg:circle", { class: "system", cx: x(a), cy: y(b), r: 5.5 }, make("svg:title", {}, name))));
}
