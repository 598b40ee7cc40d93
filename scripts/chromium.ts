/** Finds and starts the Chromium that the browser tests and the pictures use. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** The program that the variable `CHROMIUM` names, or else one that is installed. */
export const chromiumPath = process.env.CHROMIUM || [...onPath, ...USUAL_PLACES].find((path) => existsSync(path));

export function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error('Chromium was not found. Install it, or set CHROMIUM to its path.');
  // WebGL is drawn in software, the same everywhere. Canvases are quicker without that.
  const args = [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--disable-accelerated-2d-canvas',
    '--disable-gpu-compositing',
    '--disable-quic',
  ];
  return chromium.launch({ executablePath: chromiumPath, args });
}
