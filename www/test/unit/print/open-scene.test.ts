import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withScene } from '../../../src/print/open-scene.js';
import { gltfParts, obj } from '../formats/fixtures.js';

test('paths written with backslashes open on every system', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'hitlab-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'scenes', 'models', 'data'), { recursive: true });
  const { text, bin } = gltfParts();
  const files = {
    'scenes/room.hitlab': 'mesh a src "models\\a.obj"\nmesh b src ".\\models\\b.gltf"\n',
    'scenes/models/a.obj': obj(),
    'scenes/models/b.gltf': text('data\\b.bin'),
    'scenes/models/data/b.bin': bin,
  };
  for (const [path, contents] of Object.entries(files)) await writeFile(join(folder, path), contents);
  const bodies = await withScene({ src: 'scenes\\room.hitlab' }, folder, ({ live }) => live.bodies.length);
  expect(bodies).toBe(2);
});
