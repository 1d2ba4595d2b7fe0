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
