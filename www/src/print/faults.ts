// What a figure would refuse or complain of in a scene that builds, found by the figure's own code.

import { cameraOf, findBadHandle, findBadOverlay } from '../element/attributes.js';
import { labThatDraws } from '../element/lab-library.js';
import { LABS } from '../labs/index.js';
import { SceneError } from '../scene/index.js';
import { type DryRun, dryRunLab } from './dry-run.js';
import { reasonOf } from './files.js';
import type { Attributes, OpenScene } from './open-scene.js';
import { isFlat } from './picture.js';

const WITHOUT_LAB: DryRun = { problem: 'Only a lab has settings, and this figure names none.', handleIds: [] };

const wordsIn = (text = '') => text.split(/[\s,]+/).filter(Boolean);

/** At the `#| name:` line, if the attribute was written in the text. */
function faultOfAttribute({ text = '' }: Attributes, name: string, reason: string | undefined): Error[] {
  if (!reason) return [];
  const line = text.split(/\r\n?|\n/).findIndex((each) => new RegExp(`^\\s*#\\|\\s*${name}\\b`).test(each)) + 1;
  return [line > 0 ? new SceneError(reason, { line, column: 1 }) : new Error(reason)];
}

function faultsOfShapes({ live: { planar }, errorAt }: OpenScene): Error[] {
  const shapes = planar ? [...planar.bodies, ...planar.queries] : [];
  return shapes.flatMap(({ name, fault }) => (fault ? errorAt(`${name}: ${fault.message}`, name) : []));
}

/** A scene that mixes 2D and 3D still opens, so this is only a warning. */
function warningsOfMixing(scene: OpenScene): Error[] {
  const leftOut = scene.live.planar?.leftOut(isFlat(scene));
  return leftOut?.sentence ? [scene.errorAt(leftOut.sentence, leftOut.names[0])] : [];
}

/** The faults that can be found without the scene. Throws for a wrong `camera`, since there is then no picture. */
export function faultsOfLook(attributes: Attributes): Error[] {
  if (attributes.camera) cameraOf(attributes.camera);
  return faultOfAttribute(attributes, 'overlays', findBadOverlay(wordsIn(attributes.overlays)));
}

export interface Review {
  faults: Error[];
  warnings: Error[];
}

export async function review(scene: OpenScene, attributes: Attributes): Promise<Review> {
  const { live } = scene;
  const warnings = [...scene.warnings, ...warningsOfMixing(scene)];
  const faults = [...faultsOfLook(attributes), ...faultsOfShapes(scene)];
  const settings = wordsIn(attributes.settings);
  const handles = wordsIn(attributes.handles);
  if (settings.length === 0 && !findBadHandle(handles, live.scene, [])) return { faults, warnings };

  const lab = scene.lab ?? (await labThatDraws(LABS, live.scene)?.load())?.default;
  try {
    const { problem, handleIds } = lab ? await dryRunLab(lab, live, settings) : WITHOUT_LAB;
    faults.push(...faultOfAttribute(attributes, 'handles', findBadHandle(handles, live.scene, handleIds)));
    if (settings.length > 0) faults.push(...faultOfAttribute(attributes, 'settings', problem));
    return { faults, warnings };
  } catch (error) {
    const reason = `the settings and handles were not checked, because the lab did not start here: ${reasonOf(error)}`;
    return { faults, warnings: [...warnings, new Error(reason)] };
  }
}
