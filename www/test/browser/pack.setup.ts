import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@playwright/test';
import { fromRoot } from '../../../scripts/lib/paths.js';
import { shell, tarballOf } from './packed.js';

test('npm pack makes a tarball', () => {
  const tarball = tarballOf(test.info());
  mkdirSync(dirname(tarball), { recursive: true });
  shell(`npm pack --pack-destination "${dirname(tarball)}"`, fromRoot());
  expect(existsSync(tarball)).toBe(true);
});
