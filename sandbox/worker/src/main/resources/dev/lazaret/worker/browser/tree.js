// Runs in an isolated world, whose objects the page cannot redefine. Lists a frame's nodes in the
// order in which they are rendered, and cuts their text into words.

// A form's controls shadow its properties by their names, even here. Its prototype is safe.
const own = (node, name) => Reflect.get(Object.getPrototypeOf(node), name, node);
const act = (node, name, ...values) => own(node, name).apply(node, values);

const MAX_DEPTH = 1500;
const WORD = /[^\s]{1,24}/gu;
const DRAWS = /[^\p{Cf}\p{M}\p{Cc}]/u;
const SECRET_INPUTS = /^(password|file|range|color|image|hidden|checkbox|radio)$/;
const PICTURES = /^(img|canvas|video|svg|iframe|frame|embed|object)$/;

const ids = new Map();
const nodes = [];
/** Each rendered element's parent, through slots and shadow roots. */
const parents = new Map();
/** Every word of every capture; Java names a word by its index. */
const words = [];
const range = new Range();
const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

let roots = new Map();
/** Elements that stay in place while the page scrolls. */
let pinned = [];
/** Elements that show an image or a frame, with its address. */
let imaged = [];

function idOf(node) {
  if (!ids.has(node)) ids.set(node, nodes.push(node) - 1);
  return ids.get(node);
}

const boxOf = (element) => act(element, "getBoundingClientRect");
const inPage = (box) => [box.x + scrollX, box.y + scrollY, box.width, box.height];

/** Takes the frame's shadow roots, which scripts cannot find if they are closed. */
function adopt(...found) {
  roots = new Map(found.map((root) => [root.host, root]));
}

/** Whether a style moves its text up (1) or down (-1) by a fifth of its size or more. */
function offsetOf(style) {
  const { verticalAlign, alignSelf } = style;
  if (/top$/.test(verticalAlign) || /start$/.test(alignSelf)) return 1;
  const size = parseFloat(style.fontSize);
  const aligned = parseFloat(verticalAlign) * (verticalAlign.endsWith("%") ? size / 100 : 1) || 0;
  const placed = style.position === "relative" ? parseFloat(style.top) || 0 : 0;
  const moved = parseFloat(/^matrix\(.*, (.*)\)$/.exec(style.transform)?.[1]) || 0;
  const rise = aligned - placed - moved;
  return Math.abs(rise) >= size / 5 ? Math.sign(rise) : 0;
}

/** What the block writer needs of a style. The names are those of the record BoxStyle. */
function summary(style) {
  const wide = (margin, padding) => parseFloat(margin) + parseFloat(padding) >= 3;
  const { display, position } = style;
  const inline = !/^(block|list-item|table)/.test(display);
  return {
    display,
    outOfFlow: position === "absolute" || position === "fixed",
    pinned: position === "fixed" || position === "sticky",
    floats: style.float !== "none",
    spaces: style.whiteSpaceCollapse,
    struck:
      style.textDecorationLine.includes("line-through") &&
      !/^rgba\(.*, 0\)$/.test(style.textDecorationColor),
    shift: inline ? ({ super: 1, sub: -1 }[style.verticalAlign] ?? 0) : 0,
    offset: offsetOf(style),
    fontSize: parseFloat(style.fontSize) || 0,
    bold: style.fontWeight >= 600,
    gapBefore: inline && wide(style.marginLeft, style.paddingLeft),
    gapAfter: inline && wide(style.marginRight, style.paddingRight),
    rightToLeft: style.direction === "rtl",
    overrides: style.unicodeBidi.endsWith("override"),
    row: display === "flex" && style.flexFlow === "row nowrap",
    sizeless: style.fontSize === "0px",
    pointer: style.cursor === "pointer",
    replaced: /^(url|[a-z-]*gradient|image-set)\(/.test(style.content),
    image: /url\("(?!data:)(.*?)"\)/.exec(style.backgroundImage)?.[1] ?? "",
  };
}

function boxesOf(node, start, end) {
  range.setStart(node, start);
  range.setEnd(node, end);
  const boxes = range.getClientRects();
  return boxes.length < 2 ? boxes : [...boxes].filter((box) => box.width > 0);
}

/** A word that lies in several boxes, as after a styled first letter, is several words. */
function pieces(node, start, text) {
  const boxes = boxesOf(node, start, start + text.length);
  if (boxes.length < 2) return boxes.length ? [[start, start + text.length, boxes[0]]] : [];
  const found = [];
  let last;
  for (const letter of text) {
    const box = boxesOf(node, start, start + letter.length)[0];
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [];
    const home = boxes.find((b) => x >= b.left && x <= b.right && y >= b.top && y <= b.bottom);
    if (home && home !== last) found.push([start, start, (last = home)]);
    start += letter.length;
    if (found.length) found.at(-1)[1] = start;
  }
  return found;
}

function textWords(node, holder) {
  const { data } = node;
  const found = [];
  for (const match of data.matchAll(WORD)) {
    if (!DRAWS.test(match[0])) continue;
    for (const [start, end, box] of pieces(node, match.index, match[0])) {
      found.push([words.push({ holder, node, data, start, end }) - 1, start, end, ...inPage(box)]);
    }
  }
  return found;
}

/** No range reaches generated text. DevTools gives its lines, and the font divides them. */
function generatedWords(holder, { pseudo, text, lines }, style) {
  const anchor = inPage(boxOf(holder));
  const found = [];
  pen.font = `${style.fontStyle} ${style.fontWeight} 100px ${style.fontFamily}`;
  for (const [from, length, x, y, width, height] of lines) {
    const line = text.substr(from, length);
    const whole = pen.measureText(line).width || 1;
    const at = (index) => (width * pen.measureText(line.slice(0, index)).width) / whole;
    for (const { 0: word, index } of line.matchAll(WORD)) {
      const wide = at(index + word.length) - at(index);
      const left = x + (style.direction === "rtl" ? width - at(index) - wide : at(index));
      const offset = [left - anchor[0], y - anchor[1], wide, height];
      const id = words.push({ holder, pseudo, offset }) - 1;
      found.push([id, from + index, from + index + word.length, left, y, wide, height]);
    }
  }
  return found;
}

/** Lists the nodes, each with the index of its parent. The hosts are those of generated text. */
function capture(generated, ...hosts) {
  const out = [];
  const styles = new Map();
  const texts = Map.groupBy(generated, (_, index) => hosts[index]);
  pinned = [];
  imaged = [];

  function styleIndex(style) {
    const key = JSON.stringify(style);
    if (!styles.has(key)) styles.set(key, styles.size);
    return styles.get(key);
  }

  function generate(element, pseudo, parent) {
    for (const each of texts.get(element)?.filter((text) => text.pseudo === pseudo) ?? []) {
      const style = getComputedStyle(element, pseudo);
      const brief = summary(style);
      const id = idOf(element) + pseudo;
      if (brief.image) imaged.push({ element, pseudo, address: brief.image, background: true });
      if (!each.text) continue;
      out.push({ parent, id, tag: "span", style: styleIndex(brief) });
      const found = generatedWords(element, each, style);
      out.push({ parent: out.length - 1, id: id + each.text, text: each.text, words: found });
    }
  }

  function describe(element, tag, entry, builtIn) {
    const style = getComputedStyle(element);
    if (style.display === "none") return false;
    const brief = summary(style);
    entry.style = styleIndex(builtIn ? { ...brief, display: "contents", outOfFlow: false } : brief);
    if (brief.pinned) pinned.push(element);
    if (brief.image) imaged.push({ element, address: brief.image, background: true });
    if (PICTURES.test(tag) || (tag === "input" && element.checked)) {
      entry.words = [[words.push({ holder: element }) - 1, 0, 0, ...inPage(boxOf(element))]];
      if (tag !== "svg") imaged.push({ element });
    }
    return true;
  }

  // The browser's own elements inside a control count for their text alone.
  function visit(node, parent, holder, shown, builtIn, depth) {
    if (depth > MAX_DEPTH) throw new RangeError("too deep");
    if (node instanceof Text) {
      const found = shown ? textWords(node, holder) : [];
      out.push({ parent, id: idOf(node), text: node.data, words: found });
    } else if (node instanceof Comment) {
      out.push({ parent, comment: node.data });
    } else if (node instanceof Element) {
      const tag = own(node, "localName");
      const entry = { parent, id: idOf(node), tag: builtIn ? "span" : tag };
      const index = out.push(entry) - 1;
      parents.set(node, holder);
      if (node instanceof SVGElement) entry.svg = true;
      if (!builtIn && act(node, "hasAttributes")) {
        entry.attributes = [...own(node, "attributes")].map((a) => [a.name, a.value.slice(0, 1e5)]);
      }
      if (node instanceof HTMLOptionElement && node.selected) entry.chosen = true;
      shown &&= tag !== "noscript" && describe(node, tag, entry, builtIn);
      if (tag !== "style" && (shown || !builtIn)) children(node, tag, index, shown, builtIn, depth);
    }
  }

  function children(element, tag, index, shown, builtIn, depth) {
    const each = (list, inView, ours) => {
      for (const child of list) visit(child, index, element, inView, ours, depth + 1);
    };
    const light = own(
      element instanceof HTMLTemplateElement ? element.content : element,
      "childNodes",
    );
    const control = /^(input|textarea|select|option)$/.test(tag);
    const list = tag === "select" && (element.multiple || element.size > 1);
    const opaque = list || (tag === "input" && SECRET_INPUTS.test(element.type));
    const root = opaque || (control && !shown) ? null : roots.get(element);
    if (shown) generate(element, "::before", index);
    if (root) {
      each(root.childNodes, shown, control);
      if (!control || tag === "select") {
        each(
          [...light].filter((child) => control || !slotted.has(child)),
          false,
          false,
        );
      }
    } else if (element instanceof HTMLSlotElement && element.assignedNodes().length) {
      element.assignedNodes().forEach((node) => slotted.add(node));
      if (!builtIn) each(element.assignedNodes(), shown, false);
      each(light, false, builtIn);
    } else {
      each(light, shown && tag !== "template", builtIn);
    }
    if (shown) generate(element, "::after", index);
  }

  const slotted = new Set();
  for (const node of own(document, "childNodes")) visit(node, -1, null, true, false, 0);
  const table = [...styles.keys()].map((key) => JSON.parse(key));
  return {
    title: own(document, "title"),
    base: own(document, "baseURI"),
    styles: table,
    nodes: out,
  };
}
