// Replaces an element's content but keeps the nodes that stay, so that focus and a tap in progress survive.
//
// Idiomorph and morphdom do this too, but the site's scripts come only from Python packages, and neither has one.
// htmx has morphing built in from version 4, and can replace this file when the site moves on from htmx 2.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
}

function matchChildren(parent, model) {
  const wanted = [...model.childNodes].filter(
    (node) => parent.dataset?.part === undefined || node.nodeType === Node.ELEMENT_NODE,
  );
  const ids = new Set(wanted.map((node) => node.id));
  for (const node of [...parent.children]) {
    if (node.id && !ids.has(node.id)) node.remove();
  }
  wanted.forEach((node, index) => {
    const present = parent.childNodes[index];
    if (present?.nodeName === node.nodeName && present.id === node.id) match(present, node);
    else parent.insertBefore(node, present ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function match(node, model) {
  if (node.isEqualNode(model)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = model.nodeValue;
    return;
  }
  for (const { name } of [...node.attributes]) {
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (name === "style") node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  matchChildren(node, model);
}
