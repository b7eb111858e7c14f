import { defaultConfig } from '../components/field-values.js';
import type { Transaction } from '../document/transaction.js';
import { isList, isObject, type Json } from '../model/json.js';
import { optionsOf, systemNames } from '../model/settings.js';
import { ProjectError } from '../project-error.js';
import { dachaScripts } from '../scripts/dacha-scripts.js';
import { unmetNeeds, type UnmetNeed } from '../scripts/system-needs.js';
import { checkName } from './lookup.js';

const nameOf = (item: Json): Json | undefined => (isObject(item) ? item.name : undefined);

function listed({ project }: Transaction): readonly Json[] {
  return isList(project.settings.systems) ? project.settings.systems : [];
}

function store(tx: Transaction, systems: readonly Json[]): void {
  tx.setSettings({ ...tx.project.settings, systems });
}

/** Refuses a list that takes from a system what it needs, since the game would stop. */
function storeIfWorking(tx: Transaction, systems: readonly Json[]): void {
  const unmet = (): UnmetNeed[] => unmetNeeds(tx.components.scripts, systemNames(tx.project));
  const before = unmet();
  store(tx, systems);
  for (const { name, system, isLate } of unmet()) {
    if (before.some((old) => old.name === name && old.system === system)) continue;
    throw new ProjectError(isLate ? 'problem.systemOrder' : 'refused.neededSystem', {
      name,
      system,
    });
  }
}

function indexOf(systems: readonly Json[], name: string): number {
  const index = systems.findLastIndex((item) => nameOf(item) === name);
  if (index < 0) throw new ProjectError('refused.noSystem', { name });
  return index;
}

/** dacha's own go in their usual order, and a game's before the Renderer, which draws their work. */
function usualIndex(systems: readonly Json[], name: string): number {
  const order: unknown[] = dachaScripts.systems.map((system) => system.name);
  const later = order.includes(name) ? order.slice(order.indexOf(name)) : ['Renderer'];
  const index = systems.findIndex((item) => later.includes(nameOf(item)));
  return index < 0 ? systems.length : index;
}

/** Adds a system with its default options, and those that it needs. One that is there stays. */
export function addSystem(tx: Transaction, name: string): void {
  const systems = listed(tx);
  if (systems.some((item) => nameOf(item) === name)) return;
  const { scripts } = tx.components;
  const options = { ...defaultConfig(scripts.fields('systems', checkName(name)) ?? {}) };
  // The camera and the Renderer must measure the same element.
  const { windowNodeId } = {
    ...optionsOf(tx.project, 'systems', 'Renderer'),
    ...optionsOf(tx.project, 'systems', 'CameraSystem'),
  };
  if (options.windowNodeId && windowNodeId) options.windowNodeId = windowNodeId;
  store(tx, systems.toSpliced(usualIndex(systems, name), 0, { name, options }));
  for (const needed of scripts.registry('systems').get(name)?.needs ?? []) addSystem(tx, needed);
}

export function removeSystem(tx: Transaction, name: string): void {
  const systems = listed(tx);
  storeIfWorking(tx, systems.toSpliced(indexOf(systems, name), 1));
}

export function moveSystem(tx: Transaction, name: string, before: string | undefined): void {
  const systems = listed(tx);
  const from = indexOf(systems, name);
  if (before === name) return;
  const others = systems.toSpliced(from, 1);
  const to = before === undefined ? others.length : indexOf(others, before);
  if (to !== from) storeIfWorking(tx, others.toSpliced(to, 0, systems[from]!));
}
