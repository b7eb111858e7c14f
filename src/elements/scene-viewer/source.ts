import type { Source } from './shared-projects.js';

interface SourceElement extends HTMLElement {
  readonly src: string | null | undefined;
  readonly assets: string | null | undefined;
  readonly crossOrigin: string | null | undefined;
}

/** One that is no URL stays as it is, and fails with its name when it is fetched. */
function resolve(url: string, base: string): string {
  return URL.canParse(url, base) ? new URL(url, base).href : url;
}

/** What an element's attributes and inline JSON say to load, if anything. */
export function sourceOf(element: SourceElement): Source | undefined {
  const { src, assets, crossOrigin, baseURI } = element;
  const script = element.querySelector(':scope > script[type="application/json"]');
  const url = src ? resolve(src, baseURI) : undefined;
  const text = url ? undefined : script?.textContent;
  if (!url && !text?.trim()) return undefined;
  const mode = crossOrigin === 'use-credentials' ? crossOrigin : 'anonymous';
  return {
    url,
    text,
    assets: assets ? resolve(assets, baseURI) : url && resolve('assets/', url),
    crossOrigin: crossOrigin == null ? undefined : mode,
  };
}

export function isSameSource(a: Source | undefined, b: Source | undefined): boolean {
  return (['url', 'text', 'assets', 'crossOrigin'] as const).every((key) => a?.[key] === b?.[key]);
}
