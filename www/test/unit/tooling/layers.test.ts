import { describe, expect, test } from 'vitest';
import { findCrateFaults, findWebFaults } from '../../../../scripts/checks/layers.js';

describe('TypeScript layers', () => {
  test('may use earlier layers, packages and raw text', () => {
    const text = `
      import { World } from '../core/index.js';
      import { h } from 'preact';
      import source from '../app/main.ts?raw';
      // import '../app/main.js';`;
    expect(findWebFaults({ 'scene/a.ts': text })).toEqual([]);
  });

  test.each([
    "import { a } from '../../app/a.js';",
    "import type { A } from '../../app/a.js';",
    "export * from '../../app/a.js';",
    "const a = () => import('../../app/a.js');",
  ])('refuses %s', (text) => {
    expect(findWebFaults({ 'labs/maze/a.ts': text })).toEqual(['labs/maze/a.ts: labs may not use app']);
  });

  test('reach the core only through its index', () => {
    expect(findWebFaults({ 'scene/a.ts': "import '../core/world.js';" })).toEqual([
      expect.stringContaining('not core/world.js'),
    ]);
    expect(findWebFaults({ 'core/a.ts': "import './world.js';" })).toEqual([]);
  });

  test('refuse a circle between files, whatever kind of import closes it', () => {
    const sources = {
      'scene/a.ts': "import './text/b.js'; import './c.js';",
      'scene/text/b.tsx': "export * from '../c.js';",
    };
    expect(findWebFaults({ ...sources, 'scene/c.ts': '' })).toEqual([]);
    for (const back of ["import type { A } from './a.js';", "const a = () => import('./a.js');"]) {
      expect(findWebFaults({ ...sources, 'scene/c.ts': back })).toEqual([
        'scene/a.ts: a circle of imports, by way of scene/text/b.tsx, scene/c.ts',
      ]);
    }
  });

  test('a new folder needs a place in the order', () => {
    expect(findWebFaults({ 'extra/a.ts': '' })).toEqual([expect.stringContaining('"extra" has no place')]);
  });
});

describe('Rust modules', () => {
  const lib = 'pub use world::{Hit, World};\npub use error::Error;';

  test('may use earlier modules and leaves, and mention any in comments', () => {
    const text = '/// See [`crate::World`].\nuse crate::{Error, bvh::{world, Tree}, trace::Step};\nuse super::world;';
    expect(findCrateFaults({ 'lib.rs': lib, 'shape/build.rs': text })).toEqual([]);
  });

  test.each([
    ['shape/build.rs', 'use crate::world::World;'],
    ['shape/build.rs', 'use crate::{\n  bvh::{Node, Tree},\n  world::World,\n};'],
    ['shape/build.rs', 'fn f(hit: crate::Hit) {}'],
    ['shape/build.rs', 'use super::super::world;'],
    ['shape/mod.rs', 'use super::world;'],
  ])('refuses in %s: %s', (path, text) => {
    expect(findCrateFaults({ 'lib.rs': lib, [path]: text })).toEqual([`${path}: shape may not use world`]);
  });
});
