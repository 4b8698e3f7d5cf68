// Gives a script its words, which the server has put in the reader's language.

/** Return the message that one of the page's .script-words holds under this name, with each {place} in it filled. */
function say(name, values = {}) {
  const words = Object.assign({}, ...[...document.querySelectorAll(".script-words")].map((each) => each.dataset));
  const text = (values.count === 1 && words[`${name}One`]) || words[name];
  return text.replace(/\{(\w+)\}/g, (place, key) => values[key]);
}
