// The little that is used of dacha, from 0.17 on. Its own types differ by version, and may be absent.
import type { JsonObject } from '../../core/index.js';

export interface Engine {
  play(): Promise<void>;
  pause(): void;
  stop(): void;
}

export interface Entity {
  readonly id: string;
  readonly name: string;
  readonly children: readonly Actor[];
}

export interface Actor extends Entity {
  readonly templateId?: string;
  getComponents(): object[];
  getComponent(name: string): object | undefined;
}

interface Pair {
  readonly x: number;
  readonly y: number;
}

export interface Transform {
  readonly local: { readonly position: Pair; readonly scale: Pair; readonly rotation: number };
}

export interface SystemConfig {
  readonly name: string;
  readonly options?: JsonObject;
}

export interface NodeConfig {
  readonly components?: readonly { readonly name: string; readonly config?: JsonObject }[];
  readonly children?: readonly NodeConfig[];
}

export interface GameConfig {
  readonly scenes: readonly { readonly id: string; readonly actors?: readonly NodeConfig[] }[];
  readonly templates: readonly NodeConfig[];
  readonly systems: readonly SystemConfig[];
}
