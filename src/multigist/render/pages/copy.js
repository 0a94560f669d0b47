// What is copied is plain lines with [1][2] and a list of sources, and the same in HTML with no colours.
const all = (node, selector) => [...node.querySelectorAll(selector)];
let whole = null; // the briefs that a Copy button asked for

function write(event, text, titles = []) {
  const addresses = new Set(all(document, ".origin a").map((link) => link.textContent));
  const linked = (word) => (addresses.has(word) ? make("a", { href: word }, word) : word);
  const line = (words) => ([...titles, "Sources"].includes(words) ? make("b", {}, words) : words.split(/( )/).map(linked));
  const block = (lines) => make("p", { dir: "auto" }, lines.split("\n").map((words, place) => [place > 0 && make("br"), line(words)]).flat());
  event.clipboardData.setData("text/plain", text);
  event.clipboardData.setData("text/html", make("div", {}, text.trim().split("\n\n").map(block)).outerHTML);
  event.preventDefault();
}

// The selected words, with the numbers of a sentence that ends the selection, and the sources that they cite.
function selected(selection) {
  const range = selection.getRangeAt(0);
  const touched = (node) => {
    if (!node.checkVisibility() || !range.intersectsNode(node)) return false;
    const part = range.cloneRange();
    if (!node.contains(range.startContainer)) part.setStartBefore(node);
    if (!node.contains(range.endContainer)) part.setEndAfter(node);
    return String(part).trim() !== "";
  };
  const quotes = all(document, "[data-places]").filter(touched);
  if (!quotes.length) return String(selection);
  document.body.classList.add("copying");
  let text = String(selection).replace(/[ \u00a0]+/g, " ").trim();
  const last = quotes.at(-1).querySelector(".cites");
  if (quotes.at(-1).contains(range.endContainer) && !touched(last)) text += ` ${last.innerText}`;
  document.body.classList.remove("copying");
  const cited = [...new Set(quotes.map((quote) => quote.closest(".story")))];
  for (const story of cited) {
    const numbers = new Set(quotes.filter((quote) => story.contains(quote)).flatMap((quote) => all(quote, ".cite[data-source]").map((cite) => cite.dataset.source)));
    const lines = all(story, ".source").filter((source) => numbers.has(source.dataset.source)).map((source) => source.dataset.line);
    text += `\n\nSources${cited.length > 1 ? `: ${data[story.dataset.story].title}` : ""}\n${lines.join("\n")}`;
  }
  return `${text}\n`;
}

document.addEventListener("copy", (event) => {
  if (whole) write(event, whole.map(({ title, text }) => `${title}\n\n${text}`).join("\n"), whole.map(({ title }) => title));
  else if (String(getSelection()).trim()) write(event, selected(getSelection()));
});

for (const button of all(document, ".copy")) {
  const label = button.textContent, story = button.closest(".story");
  button.addEventListener("click", () => {
    whole = story ? [data[story.dataset.story]] : data.filter(({ text }) => text);
    // Not navigator.clipboard, which a notebook's frame may not use.
    button.textContent = document.execCommand("copy") ? "Copied" : "Select the text and copy it";
    whole = null;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
