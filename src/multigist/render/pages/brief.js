const CONTEXT = 130; // characters on each side of a highlight, in an excerpt
const MARGIN = 12; // pixels
const sheet = matchMedia("screen and (max-width: 52rem)");
const quiet = matchMedia("(prefers-reduced-motion: reduce)");
const inSource = (places, number) => places.filter((place) => place[0] === number).map((place) => place.slice(1));

// Where each paragraph starts and ends. Blank lines part them or, in a text that has none, line breaks.
// A break inside a highlight parts nothing.
function paragraphs(text, marks) {
  const found = [];
  let at = 0;
  for (const [place, part] of text.split(/\n[^\S\n]*\n/.test(text) ? /(\n\s*\n)/ : /(\n)/).entries()) {
    const end = at + Array.from(part).length;
    if (place % 2 === 0 && part.trim()) {
      if (found.length && marks.some((mark) => mark[0] < at && at < mark[1])) found.at(-1)[1] = end;
      else found.push([at, end]);
    }
    at = end;
  }
  return found;
}

// The part of a paragraph around its highlights, in whole words; null if it has none.
function excerpt(characters, [start, end], marks) {
  const own = marks.filter((mark) => mark[0] < end && mark[1] > start);
  if (!own.length) return null;
  const first = Math.min(...own.map((mark) => mark[0])), last = Math.max(...own.map((mark) => mark[1]));
  let from = Math.max(start, first - CONTEXT), to = Math.min(end, last + CONTEXT);
  while (from > start && from < first && /\S/.test(characters[from - 1])) from++;
  while (to < end && to > last && /\S/.test(characters[to])) to--;
  return [from, to];
}

// Characters `from` to `to` as nodes. Each layer is {start, end, depth, wrap}; those of one depth come
// together, and enclose the later ones.
function painted(characters, from, to, layers) {
  const within = layers.filter((layer) => layer.start < to && layer.end > from);
  const slice = (start, end) => characters.slice(start, end).join("");
  if (!within.length) return [slice(from, to)];
  const outer = within.filter((layer) => layer.depth === within[0].depth).sort((a, b) => a.start - b.start);
  const inner = within.filter((layer) => layer.depth !== within[0].depth);
  const nodes = [];
  let at = from;
  for (const layer of outer) {
    const start = Math.max(at, layer.start), end = Math.min(to, layer.end);
    if (start >= end) continue;
    nodes.push(painted(characters, at, start, inner), layer.wrap(painted(characters, start, end, inner), end === layer.end));
    at = end;
  }
  return [...nodes, painted(characters, at, to, inner)].flat();
}

class Story {
  constructor(article) {
    Object.assign(this, data[article.dataset.story]);
    this.article = article;
    this.pane = article.querySelector(".sources");
    this.list = article.querySelector(".list");
    this.sources = all(article, ".source");
    this.chosen = null;
    this.places = [];
    // On a phone the sheet belongs to the chosen words, and must not stay over another story.
    this.watcher = new IntersectionObserver((seen) => sheet.matches && !seen.at(-1).isIntersecting && this.choose(null));
    article.addEventListener("click", (event) => this.clicked(event.target));
    article.addEventListener("keydown", (event) => this.pressed(event));
    article.addEventListener("change", () => this.colour());
    article.addEventListener("toggle", ({ target }) => target.matches(".source[open]:not([data-drawn])") && this.draw(target), true);
    this.sources[0].open = data.length === 1 && !sheet.matches;
  }

  clicked(target) {
    const quote = target.closest("[data-places]"), number = target.closest(".cite")?.dataset.source;
    if (quote && !String(getSelection()).trim()) this.choose(quote === this.chosen && !number ? null : quote, +number);
    else if (target.matches(".clear")) this.leave();
    else if (target.matches(".whole")) {
      const source = target.closest(".source");
      this.draw(source, true);
      source.querySelector("summary").focus({ preventScroll: true });
      this.reveal(source);
    }
  }

  pressed(event) {
    if (event.key === "Escape") this.leave();
    else if (event.target.matches(".words") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      this.choose(event.target.parentNode);
      this.list.focus({ preventScroll: true });
    }
  }

  leave() {
    const quote = this.chosen;
    if (!quote) return;
    this.choose(null);
    quote.querySelector(".words").focus({ preventScroll: true });
    const box = quote.getBoundingClientRect();
    scrollBy(0, Math.min(box.top - MARGIN, Math.max(0, box.bottom - innerHeight + MARGIN)));
  }

  choose(quote, number) {
    if (quote) for (const other of stories) if (other !== this && other.chosen) other.choose(null);
    this.chosen?.querySelector(".words").setAttribute("aria-pressed", false);
    quote?.querySelector(".words").setAttribute("aria-pressed", true);
    this.chosen = quote;
    this.watcher.disconnect();
    if (quote) this.watcher.observe(quote);
    this.places = quote ? JSON.parse(quote.dataset.places) : [];
    const cited = new Set(this.places.map((place) => place[0]));
    this.article.classList.toggle("choosing", !!quote);
    this.pane.querySelector(".clear").hidden = !quote;
    this.pane.querySelector(".found").textContent = quote ? `in ${cited.size} of ${this.sources.length}` : "";
    for (const source of this.sources) {
      source.open = cited.has(+source.dataset.source);
      source.classList.toggle("aside", !!quote && !source.open);
      source.classList.toggle("quoted", cited.size > 1 && +source.dataset.source === this.places[0][0]);
      delete source.dataset.drawn;
      if (source.open) this.draw(source, cited.size === 1);
      else source.querySelector(".text").replaceChildren();
    }
    if (!quote) return;
    const source = this.sources[(number || this.places[0][0]) - 1];
    this.reveal(source);
    // Beside the sources, the highlight must be on the screen; above them, the chosen words must be.
    const box = (sheet.matches ? quote : source.querySelector("mark") ?? source).getBoundingClientRect();
    const floor = (sheet.matches ? this.pane.offsetTop : innerHeight) - MARGIN;
    const top = Math.min(box.top - MARGIN, Math.max(0, box.bottom - floor));
    scrollBy({ top, behavior: quiet.matches ? "instant" : "smooth" });
  }

  // Only the list scrolls: scrollIntoView would move a notebook around the page as well.
  reveal(source) {
    const top = (node) => node.getBoundingClientRect().top - this.list.getBoundingClientRect().top + this.list.scrollTop;
    const mark = source.querySelector("mark") ?? source;
    const fits = top(mark) + mark.offsetHeight < this.list.clientHeight - 2 * MARGIN;
    const above = Math.max(this.list.clientHeight / 3, source.querySelector("summary").offsetHeight + MARGIN); // it sticks
    this.list.scrollTop = fits ? 0 : Math.max(top(source), top(mark) - above);
  }

  colour() {
    const on = this.pane.querySelector(".switch input").checked;
    this.pane.querySelector(".legend").hidden = !on;
    if (on && !this.sources.some((source) => source.open)) this.sources[0].open = true;
    for (const source of this.sources) {
      if (source.open) this.draw(source, source.dataset.drawn === "whole");
      else delete source.dataset.drawn;
    }
  }

  layers(number) {
    const of = (places, depth, wrap) => inSource(places, number).map(([start, end]) => ({ start, end, depth, wrap }));
    const shown = all(this.pane, ".legend:not([hidden]) :checked").map((box) => this.aspects[box.value]);
    return [
      of(this.places, "mark", (nodes) => make("mark", {}, nodes)),
      of(this.told, "told", (nodes) => make("span", { class: "told" }, nodes)),
      ...shown.map(({ places, label, hue }, depth) =>
        of(places, depth, (nodes, ends) => make("span", { class: "aspect", style: `--hue: ${hue}`, ...(ends && { "data-label": label }) }, nodes))),
    ].flat();
  }

  // Texts enter the page only when they are opened, which keeps a page of many sources quick.
  draw(source, whole = false) {
    const number = +source.dataset.source, marks = inSource(this.places, number), layers = this.layers(number);
    const text = this.texts[number] ?? "", characters = Array.from(text); // offsets count code points
    whole ||= this.excerpts || !marks.length || !text;
    const parts = paragraphs(text, marks).map((paragraph) => {
      const part = whole ? paragraph : excerpt(characters, paragraph, marks);
      return part && make("p", {}, part[0] > paragraph[0] && "… ", painted(characters, ...part, layers), part[1] < paragraph[1] && " …");
    });
    source.querySelector(".text").replaceChildren(make("div", {}, parts));
    source.querySelector(".whole").hidden = whole;
    source.dataset.drawn = whole ? "whole" : "excerpt";
  }
}

const stories = all(document, ".story").map((article) => new Story(article));

addEventListener("hashchange", () => stories.forEach((story) => story.chosen && story.choose(null)));

// In a notebook's frame, a link to "#index" would load the notebook's address.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || location.protocol !== "about:") return;
  event.preventDefault();
  scrollBy(0, byId(link.hash.slice(1)).getBoundingClientRect().top);
});
