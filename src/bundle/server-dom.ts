// What Lit's builds for Node need of a DOM in order to load on a server. The bundles take it in place
// of Lit's own shim, which reads every global as it loads, and so throws in a sandboxed frame.

export class HTMLElement {}

export const customElements = {
  get: (): undefined => undefined,
  define: (): void => {},
};
