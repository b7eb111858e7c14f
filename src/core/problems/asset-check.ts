import { listedAssets } from '../assets/asset-library.js';
import type { Editor } from '../editor/editor.js';
import { configOf } from '../model/record.js';
import { AssetFiles } from './asset-files.js';
import type { ProblemCheck, RecordCheckContext } from './check.js';
import type { ProblemFix, Severity } from './problem.js';

type Context = Pick<RecordCheckContext, 'report' | 'retryAfter'>;

/** Files that can take each other's place. */
const FORMATS = [['png'], ['fnt', 'xml'], ['mp3', 'wav', 'ogg']];

function replace(path: string): ProblemFix {
  const extension = path.split('.').at(-1)!.toLowerCase();
  return {
    label: { key: 'problem.replaceFile' },
    asks: {
      kind: 'asset',
      default: path,
      extensions: FORMATS.find((format) => format.includes(extension)),
    },
    run: (editor, _, newPath) => editor.replaceAsset(path, newPath),
  };
}

/** Files that are missing, unreadable or outside the assets folder. */
export function assetCheck(editor: Editor): ProblemCheck {
  const files = new AssetFiles(editor);

  function checkPath(context: Context, path: string, severity: Severity): void {
    const message = files.faultOf(path);
    if (message instanceof Promise) context.retryAfter(message);
    else if (message) context.report({ kind: 'asset', severity, message, fixes: [replace(path)] });
  }

  return {
    id: 'assets',

    dependsOn: () => files.version,

    record(context) {
      for (const entry of context.record.components) {
        // dacha does without an image or a sound, but loads no scene whose font is missing.
        const severity = entry.name === 'BitmapText' ? 'error' : 'warning';
        editor.components.mapReferences(entry.name, configOf(entry), (value, kind) => {
          if (kind === 'asset') checkPath(context, value, severity);
          return value;
        });
      }
    },

    project(context) {
      for (const path of listedAssets(editor.project)) checkPath(context, path, 'warning');
    },
  };
}
