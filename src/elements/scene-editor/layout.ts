import { DockLayout } from './docks/dock-layout.js';

/** `DockLayout` follows the editor by itself, so both of these calls can go, and this file too. */
export class Layout extends DockLayout {
  show(_side: 'explorer'): void {}

  watch(): void {}
}
