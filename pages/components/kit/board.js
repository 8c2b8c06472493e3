// Text from a file only ever goes in through textContent. The markup built here holds numbers alone.
const WIDTH = 360, HEIGHT = 90;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", f: "flip", n: "laterError", p: "earlierError" };
const view = { identity: null, at: 0, flipped: false };

function position(frame) {
  return drawSquares(frame.played, view.flipped) + drawMen(frame.fen, view.flipped)
    + drawArrow(frame.mark && frame.played, PLAYED_ARROW, view.flipped) + drawArrow(frame.best, BEST_ARROW, view.flipped);
}

function graph(frames) {
  const x = index => index * WIDTH / Math.max(frames.length - 1, 1), y = frame => HEIGHT * (1 - frame.height);
  const known = [...frames.entries()].filter(([, frame]) => frame.height !== null);
  if (!known.length) return "";
  const outline = known.map(([index, frame]) => `L${x(index)} ${y(frame)}`).join("");
  const marks = known.filter(([, frame]) => frame.mark)
    .map(([index, frame]) => `<circle class="${frame.mark}" cx="${x(index)}" cy="${y(frame)}" r="4"/>`);
  // Left dark, moves without an evaluation would look won for Black. A mating move never has one.
  const end = known.at(-1)[0], unknown = end < frames.length - 2 ? `<path d="M${x(end)} 0H${WIDTH}V${HEIGHT}H${x(end)}Z"
    fill="#999"/><text x="${x(end) + 6}" y="14" font-size="11">Not analysed</text>` : "";
  return `<path d="M${x(known[0][0])} ${HEIGHT}${outline}V${HEIGHT}Z" fill="#e6e3da"/>${unknown}
    <path d="M0 ${HEIGHT / 2}H${WIDTH}" stroke="#888" stroke-dasharray="3"/>
    <path d="M${x(view.at)} 0V${HEIGHT}" stroke="#2f9e83" stroke-width="2"/>${marks.join("")}`;
}

export default function ({ data, parentElement }) {
  const part = id => parentElement.querySelector(`#${id}`), { frames } = data, last = frames.length - 1;
  const identity = `${data.identity} ${data.start}`;
  if (view.identity !== identity) Object.assign(view, { identity, at: data.start });

  const targets = {
    first: () => 0, back: () => view.at - 1, forward: () => view.at + 1, last: () => last, flip: () => view.at,
    earlierError: () => frames.findLastIndex((frame, index) => frame.mark && index < view.at),
    laterError: () => frames.findIndex((frame, index) => frame.mark && index > view.at),
  };
  const moves = frames.slice(1).map((frame, index) => Object.assign(document.createElement("button"), {
    textContent: frame.label, className: frame.mark ?? "", tabIndex: -1, onclick: () => show(index + 1),
  }));

  function show(index) {
    if (index < 0 || index > last) return;
    const frame = frames[view.at = index];
    part("drawing").innerHTML = position(frame);
    part("graph").innerHTML = graph(frames);
    part("board").setAttribute("aria-label", `The position ${frame.fen}`);
    part("caption").textContent = frame.caption;
    [part("bottom").textContent, part("top").textContent] = view.flipped ? data.players.toReversed() : data.players;
    moves.forEach((button, place) => button.setAttribute("aria-current", place + 1 === index));
    part("moves").scrollTop = (moves[index - 1]?.offsetTop ?? 0) - part("moves").clientHeight / 2;
  }

  function go(name) {
    view.flipped = view.flipped !== (name === "flip");
    show(targets[name]());
  }

  function across(event) {
    const box = event.currentTarget.getBoundingClientRect();
    return (event.clientX - box.left) / box.width;
  }

  function onKey(event) {
    const busy = event.target.closest?.("input, textarea, [role=slider], [role=tab], [role=radio], [role=listbox]");
    if (busy || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    go(KEYS[event.key]);
  }

  part("moves").replaceChildren(...moves);
  part("errors").hidden = !data.errors;
  part("legend").textContent = data.graph;
  part("graph").setAttribute("aria-label", data.graph);
  part("graph").onclick = event => show(Math.round(across(event) * last));
  part("board").onclick = event => go(across(event) < 0.5 ? "back" : "forward");
  parentElement.querySelectorAll("[data-go]").forEach(button => { button.onclick = () => go(button.dataset.go); });
  document.removeEventListener("keydown", view.onKey);
  document.addEventListener("keydown", view.onKey = onKey);
  show(Math.min(view.at, last));
  return () => document.removeEventListener("keydown", onKey);
}
