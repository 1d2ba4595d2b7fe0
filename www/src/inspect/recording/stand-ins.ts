// Turns the plain data of a recording back into what a world takes.

import {
  type BodyId,
  type BodyOptions,
  Camera,
  type CameraSettings,
  type Probe,
  type QueryOptions,
  type Region,
} from '../../core/index.js';
import type { BodyFields, RecordedOptions, RecordedProbe, RecordedRegion, SharedCopy } from './calls.js';
import { build, type Shared } from './shared-copies.js';

function allBut(ids: readonly BodyId[]): (id: BodyId) => boolean {
  const refused = new Set(ids);
  return (id) => !refused.has(id);
}

export function optionsOf({ refused, notInteractable, ...options }: RecordedOptions = {}): QueryOptions {
  return {
    ...options,
    ...(refused && { filter: allBut(refused) }),
    ...(notInteractable && { interactable: allBut(notInteractable) }),
  };
}

/** Builds each mesh when it is first needed, and owns it. */
export class StandIns {
  private readonly built = new Map<SharedCopy, { data: SharedCopy; shared: Shared }>();
  private ownCamera: Camera | undefined;

  /** `dataOf` gives a copy as it is at the moment in question. When that is another object, it is built again. */
  constructor(private readonly dataOf = (copy: SharedCopy) => copy) {}

  shared(copy: SharedCopy): Shared {
    const data = this.dataOf(copy);
    const known = this.built.get(copy);
    if (known?.data === data) return known.shared;
    const shared = build(data);
    known?.shared.dispose();
    this.built.set(copy, { data, shared });
    return shared;
  }

  body(fields: BodyFields): BodyOptions {
    const { shape } = fields;
    if (!shape || !('shared' in shape)) return fields as BodyOptions;
    return {
      ...fields,
      shape: { type: shape.type, [shape.type]: this.shared(shape.shared) },
    } as unknown as BodyOptions;
  }

  /** For `update`. A whole body with no shear must undo any that there was. */
  whole(fields: BodyFields): BodyOptions {
    return this.body(fields.shape ? { shear: [0, 0, 0], ...fields } : fields);
  }

  probe(probe: RecordedProbe): Probe {
    return typeof probe === 'number' ? probe : this.body(probe);
  }

  region(region: RecordedRegion): Region {
    const isLasso = typeof region === 'object' && 'outline' in region;
    return isLasso ? { camera: this.camera(region.camera), outline: region.outline } : this.probe(region);
  }

  /** The camera is disposed at the next call. */
  camera(settings: CameraSettings): Camera {
    this.ownCamera?.dispose();
    this.ownCamera = new Camera(settings);
    return this.ownCamera;
  }

  dispose(): void {
    this.ownCamera?.dispose();
    for (const { shared } of this.built.values()) shared.dispose();
  }
}
