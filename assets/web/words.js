// The page's own words, which are the `page-` messages of `assets/languages/`.

/** @type {Words} */
let words = { language: "en", patterns: {} };

/** @param {Words} given */
export function useWords(given) {
  words = given;
  document.documentElement.lang = given.language;
}

export function languages() {
  return { current: words.language, choices: words.choices ?? [] };
}

/**
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function say(id, values = {}) {
  return (words.patterns[id] ?? id).replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
}

/** @param {string} text */
export function sentence(text) {
  // A seat is written `p1`, at the start of a sentence too.
  return /^p\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(words.language).format(items);
}

/**
 * The name of the person who has the seat. It is empty for a bot, and may be for a person.
 * @param {Scene} scene
 * @param {Side} side
 */
export function personAt(scene, side) {
  const sitter = scene.sitters[scene.frame.sides.indexOf(side)];
  return sitter && !sitter.isBot ? sitter.name : "";
}

/**
 * The person's name if the seat has one, or else its faction's.
 * @param {Scene} scene
 * @param {Side} side
 */
export function nameOf(scene, side) {
  return personAt(scene, side) || side.faction;
}
