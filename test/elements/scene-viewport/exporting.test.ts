import { expect } from '@open-wc/testing';
import { catchDownloads, makeFolder, replace } from '../scene-editor/rig.js';
import { box, clickOn, control, mount, until } from './rig.js';

/** The native dialog cannot be driven, so `choose` stands in for the user. */
async function exportView(choose: (options: any) => Promise<unknown>) {
  const rig = await mount([box('a')]);
  replace(window, 'showSaveFilePicker', choose);
  await clickOn(control(rig.viewport, 'View options'));
  await until(() => control(rig.viewport, 'Export the view as PNG'));
  await clickOn(control(rig.viewport, 'Export the view as PNG'));
  return rig;
}

const itWithDialog = 'showSaveFilePicker' in window ? it : it.skip;

describe('exporting a PNG', () => {
  itWithDialog('saves it where the user chooses, offering the scene’s name', async () => {
    const disk = await makeFolder({ 'a.png': '' });
    const downloads = catchDownloads();
    await exportView(({ suggestedName }) => disk.handle(suggestedName));
    await until(async () => (await disk.read('a.png')).slice(1, 4) === 'PNG');
    expect(downloads).to.be.empty;
  });

  itWithDialog('says nothing when the user cancels', async () => {
    const downloads = catchDownloads();
    let isAsked = false;
    const { notices } = await exportView(async () => {
      isAsked = true;
      throw new DOMException('Cancelled', 'AbortError');
    });
    await until(() => isAsked);
    expect([notices, downloads]).to.eql([[], []]);
  });

  it('downloads it where no dialog can be opened', async () => {
    const downloads = catchDownloads();
    await exportView(() => Promise.reject(new DOMException('Too late', 'SecurityError')));
    await until(() => downloads.length);
    expect([downloads[0].name, (await downloads[0].text).slice(1, 4)]).to.eql(['a.png', 'PNG']);
  });
});
