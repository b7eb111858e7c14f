/** Whether the parser has gone past the element's end tag. */
export function isParsed(element: Element): boolean {
  for (let node: Node | null = element; node; node = node.parentNode) {
    if (node.nextSibling) return true;
  }
  return element.ownerDocument.readyState !== 'loading';
}
