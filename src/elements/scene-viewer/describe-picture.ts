import type { ViewerKey } from './controls.js';

interface Picture {
  readonly alt: string | null | undefined;
  readonly controls: boolean;
  readonly isGame: boolean;
}

/** Tells assistive technology what the picture is. */
export function describePicture(
  picture: HTMLElement,
  { alt, controls, isGame }: Picture,
  t: (key: ViewerKey) => string,
): void {
  picture.role = controls ? 'application' : alt === '' ? 'none' : 'img';
  picture.ariaLabel = alt || (controls ? t('viewer.role') : null);
  picture.ariaRoleDescription = controls ? t('viewer.role') : null;
  picture.ariaDescription = controls ? t(isGame ? 'viewer.gameHint' : 'viewer.hint') : null;
  if (controls) picture.tabIndex = 0;
  else picture.removeAttribute('tabindex');
}
