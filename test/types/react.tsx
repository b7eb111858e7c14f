import type {} from 'scene-elements/react';

export const save = <scene-editor onsave={(event) => event.detail.text.trim()} />;

// @ts-expect-error The value is text.
export const text = <scene-editor value={1} />;
// @ts-expect-error A camera has all three numbers.
export const camera = <scene-viewport camera={{ x: 0 }} />;
// @ts-expect-error The detail has no such member.
export const detail = <scene-editor onsave={(event) => event.detail.txet} />;
