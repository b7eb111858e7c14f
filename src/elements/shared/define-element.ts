/** Does nothing on a server, or where another copy of the package has defined the tag. */
export function defineElement(tag: string, element: CustomElementConstructor): void {
  if (typeof window !== 'undefined' && !customElements.get(tag))
    customElements.define(tag, element);
}
