import { type Crowd, generatedCrowds } from './crowds.js';
import { type BenchMesh, benchMesh, generatedMeshes, type Triangles } from './meshes.js';

/** What the command line asked for. It is plain data, because it also travels to the browser. */
export interface Settings {
  /** The ids of the rows to run, or none for all. */
  only: string[];
  /** Parts of the names of the subjects to use, or none for all. */
  subjects: string[];
  quick: boolean;
  meshFiles: (Triangles & { name: string })[];
  /** The rings of each shared polygon, by name. */
  polygons: Record<string, number[][][]>;
}

/** Whether the filters select the subject of this name. */
export function isWanted(name: string, filters: string[]): boolean {
  return filters.length === 0 || filters.some((filter) => name.includes(filter));
}

/** The things that rows race on. */
export class Inputs {
  #meshes?: BenchMesh[];

  constructor(readonly settings: Settings) {}

  wants(name: string): boolean {
    return isWanted(name, this.settings.subjects);
  }

  /** The same objects each time, so what was learned about a mesh in one row can serve the next. */
  meshes(): BenchMesh[] {
    this.#meshes ??= [
      ...this.settings.meshFiles.map((file) => benchMesh(file.name, file)),
      ...this.#generate(generatedMeshes),
    ];
    return this.#meshes;
  }

  crowds(): Crowd[] {
    return this.#generate(generatedCrowds);
  }

  /** How many queries to make, of the `usual` number. */
  queries(usual: number, mesh?: BenchMesh): number {
    return Math.ceil(usual / (this.settings.quick ? 2 : 1) / (mesh?.isApart ? 16 : 1));
  }

  #generate<Subject>(makers: Record<string, (name: string) => Subject>): Subject[] {
    return Object.entries(makers)
      .filter(([name]) => this.wants(name))
      .map(([name, make]) => make(name));
  }
}
