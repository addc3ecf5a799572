// Colours for kinds, and for the lines of a plot. They suit both a light page and a dark one.

/** The first few are the easiest to tell apart. */
const NAMED = new Map([
  ['blue', '#4f9cf0'],
  ['orange', '#f08c2e'],
  ['green', '#3cb454'],
  ['purple', '#a37bf0'],
  ['pink', '#e5569b'],
  ['yellow', '#d4b716'],
  ['red', '#e8554d'],
  ['grey', '#8a9bb4'],
]);

const DISTINCT = [...NAMED.values()];

const BY_NUMBER = [
  '#4f9cf0',
  '#f08c2e',
  '#e5569b',
  '#2dbd9b',
  '#a37bf0',
  '#d4b716',
  '#e8554d',
  '#8a9bb4',
];

/** The colour that a name such as "red", "Red team" or "redAnt" asks for, if any. */
function askedBy(name) {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.map((word) => NAMED.get(word.replace('gray', 'grey'))).find(Boolean);
}

/** A colour for each name. Those that ask for none share out the colours that are left. */
export function coloursOf(names) {
  const asked = names.map(askedBy);
  // Of "red ant" and "red fox", only the first can be red.
  const given = asked.map((colour, i) => (asked.indexOf(colour) === i ? colour : undefined));
  const left = DISTINCT.filter((colour) => !given.includes(colour));
  const others = left.length > 0 ? left : DISTINCT;
  let next = 0;
  return given.map((colour) => colour ?? others[next++ % others.length]);
}

/** The colour of a kind in a model with no spaces. */
export const colourOfNumber = (number) => BY_NUMBER[number % BY_NUMBER.length];

/** What is not in memory. No ramp comes near it. */
export const ON_DISK = [96, 106, 128];

/** 33 colours that run through three, each as red, green and blue. */
export function ramp(...stops) {
  return Array.from({ length: 33 }, (_, i) => {
    const [from, to] = i < 16 ? stops : stops.slice(1);
    const part = i < 16 ? i / 16 : i / 16 - 1;
    return from.map((channel, c) => Math.round(channel + (to[c] - channel) * part));
  });
}

export const css = (rgb) => `rgb(${rgb.join(' ')})`;

/** One entry of a legend. */
export function keyItem(text, swatch, className = '') {
  const li = Object.assign(document.createElement('li'), { textContent: text, className });
  li.style.setProperty('--swatch', swatch);
  return li;
}
