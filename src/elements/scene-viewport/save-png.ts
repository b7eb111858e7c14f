import { fileSave } from 'browser-fs-access';
import { download } from '../shared/download.js';

/** Asks where to save it. It is made first, so that a failure leaves no empty file behind. */
export async function savePng(making: Promise<Blob>, fileName: string): Promise<void> {
  const image = await making;
  try {
    await fileSave(image, { fileName, extensions: ['.png'] });
  } catch (error) {
    const { name } = error as Error;
    // After a slow export, the click is too long ago for the browser to open a dialog.
    if (name === 'SecurityError') download(image, fileName);
    else if (name !== 'AbortError') throw error;
  }
}
