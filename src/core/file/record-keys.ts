/** The keys under which a kind of record stores its link and its children. */
export interface RecordKeys {
  readonly link?: string;
  readonly children: string;
}

export const ACTOR: RecordKeys = { link: 'templateId', children: 'children' };
export const TEMPLATE: RecordKeys = { link: 'base', children: 'children' };
export const SCENE: RecordKeys = { children: 'actors' };
