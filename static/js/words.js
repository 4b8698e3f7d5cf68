// Gives a script its words, which the server has put in the reader's language.

/** Return the message that the page's #words holds under this name, with each {place} in it filled. */
function say(name, values = {}) {
  const { dataset } = document.getElementById("words");
  const text = (values.count === 1 && dataset[`${name}One`]) || dataset[name];
  return text.replace(/\{(\w+)\}/g, (place, key) => values[key]);
}
