import { MeshBuilder, type Triangles } from '../builder.js';
import { MeshFileError } from '../errors.js';
import { counted, formatCount, type Job, quote, WORK_PER_PAUSE } from '../job.js';
import { Scanner } from '../scanner.js';
import { type Header, type NumberType, type PlyElement, readHeader } from './header.js';
import { BinaryValues, TextValues, type Values } from './values.js';

const AXES = ['x', 'y', 'z'];
const FACE_ELEMENTS = ['face', 'tristrips'];
/** Ends one triangle strip and starts the next: −1, whether it was written signed or not. */
const STRIP_BREAKS = [-1, 0xffffffff];

/** Reads a Stanford PLY: text, or binary in either byte order. */
export async function readPly(bytes: Uint8Array, job: Job): Promise<Triangles> {
  const scanner = new Scanner(bytes, job);
  const header = readHeader(scanner);
  const bodyStart = scanner.offset;
  const vertices = findVertices(header, job);
  const read = (values: Values) => new BodyReader(values, vertices, bytes.length, job).read(header.elements);
  if (header.encoding !== 'ascii') {
    return read(new BinaryValues(bytes, bodyStart, header.encoding === 'binary_little_endian', job));
  }

  try {
    return await read(new TextValues(scanner, false, job));
  } catch (error) {
    if (!(error instanceof MeshFileError) || error.code !== 'invalid-file') throw error;
    // A few programs wrap or join records. That reading is accepted only if it uses up the file with no warning.
    scanner.offset = bodyStart;
    const triangles = await read(new TextValues(scanner, true, job)).catch((second) => {
      throw second instanceof MeshFileError && second.code !== 'cancelled' ? error : second;
    });
    if (job.warnings.length > 0) throw error;
    return triangles;
  }
}

/** Refuses what the header alone rules out, and gives the element that holds the vertices. */
function findVertices({ elements }: Header, job: Job): PlyElement {
  const faces = elements.filter(({ name, count }) => FACE_ELEMENTS.includes(name) && count > 0);
  const vertices = elements.find(({ name }) => name === 'vertex');
  for (const element of faces) job.checkLimit('triangles', element.count, element.place);
  if (vertices) job.checkLimit('vertices', vertices.count, vertices.place);

  if (faces.length === 0) {
    if (!vertices?.count) throw job.noTriangles('it has no vertices or faces');
    if (elements.some(({ name, count }) => name === 'edge' && count > 0)) throw job.noTriangles('it holds only lines');
    throw job.noTriangles(`it is a point cloud of ${counted(vertices.count, 'point')}`);
  }
  if (!vertices) throw job.error('the header declares faces but no "vertex" element', faces[0].place());
  for (const axis of AXES) {
    if (vertices.properties.some(({ name, lengthType }) => name === axis && !lengthType)) continue;
    throw job.error(`the vertices have no property ${quote(axis)}`, vertices.place());
  }
  return vertices;
}

/** What a property is read for: 0 to 2 are the axes. */
enum Use {
  Nothing = -1,
  Face = 3,
  Strips = 4,
}

interface Step {
  type: NumberType;
  lengthType: NumberType | undefined;
  use: Use;
}

class BodyReader {
  private readonly values: Values;
  private readonly vertices: PlyElement;
  private readonly fileBytes: number;
  private readonly job: Job;
  private readonly builder: MeshBuilder;
  private readonly point = new Float64Array(3);

  constructor(values: Values, vertices: PlyElement, fileBytes: number, job: Job) {
    this.values = values;
    this.vertices = vertices;
    this.fileBytes = fileBytes;
    this.job = job;
    this.builder = new MeshBuilder(job, values);
  }

  async read(elements: PlyElement[]): Promise<Triangles> {
    for (const element of elements) {
      if (element.count === 0) continue;
      const steps = this.plan(element);
      let remaining = steps.length > 0 ? element.count : 0;
      while (remaining > 0) {
        remaining -= this.readSome(steps, remaining, element === this.vertices);
        await this.job.pauseReading(this.values.offset, this.fileBytes);
      }
    }
    this.values.finish();
    return this.builder.finish('its triangle strips are empty');
  }

  private plan(element: PlyElement): Step[] {
    const { properties } = element;
    const steps: Step[] = properties.map(({ type, lengthType }) => ({ type, lengthType, use: Use.Nothing }));
    if (element === this.vertices) {
      for (const [axis, letter] of AXES.entries()) {
        steps[properties.findIndex(({ name, lengthType }) => name === letter && !lengthType)].use = axis;
      }
    } else if (FACE_ELEMENTS.includes(element.name)) {
      const lists = properties.filter(({ lengthType }) => lengthType);
      const corners =
        lists.find(({ name }) => name.startsWith('vertex_ind')) ?? lists.find(({ type }) => type.includes('int'));
      if (!corners) throw this.job.error('the faces have no list "vertex_indices"', element.place());
      steps[properties.indexOf(corners)].use = element.name === 'face' ? Use.Face : Use.Strips;
    }
    return steps;
  }

  /** Reads records until a pause is due, and says how many. */
  private readSome(steps: Step[], remaining: number, areVertices: boolean): number {
    const { values, point } = this;
    const stop = values.offset + WORK_PER_PAUSE;
    let done = 0;
    for (; done < remaining && values.offset < stop; done++) {
      values.startRecord();
      for (const { type, lengthType, use } of steps) {
        if (lengthType) this.readList(this.readLength(lengthType), type, use);
        else if (use === Use.Nothing) values.skip(type);
        else point[use] = values.read(type);
      }
      if (areVertices) this.builder.addVertex(point[0], point[1], point[2]);
      values.endRecord();
    }
    return done;
  }

  private readLength(type: NumberType): number {
    const start = this.values.offset;
    const length = this.values.read(type);
    if (Number.isInteger(length) && length >= 0) return length;
    throw this.job.error(`a list's length must be a whole number, not ${length}`, this.values.place(start));
  }

  private readList(length: number, type: NumberType, use: Use): void {
    const { values, builder } = this;
    if (use === Use.Face) {
      for (let corner = 0; corner < length; corner++) builder.addCorner(this.checkVertex(values.read(type)));
      builder.endFace();
    } else if (use === Use.Strips) {
      this.readStrips(length, type);
    } else {
      for (let item = 0; item < length; item++) values.skip(type);
    }
  }

  private readStrips(length: number, type: NumberType): void {
    let older = 0;
    let newer = 0;
    let run = 0;
    for (let item = 0; item < length; item++) {
      const vertex = this.values.read(type);
      if (STRIP_BREAKS.includes(vertex)) {
        run = 0;
        continue;
      }
      this.checkVertex(vertex);
      // Every second triangle of a strip runs the other way round.
      if (run >= 2 && run % 2 === 0) this.builder.addTriangle(older, newer, vertex);
      else if (run >= 2) this.builder.addTriangle(newer, older, vertex);
      older = newer;
      newer = vertex;
      run++;
    }
  }

  private checkVertex(vertex: number): number {
    const { count } = this.vertices;
    if (Number.isInteger(vertex) && vertex >= 0 && vertex < count) return vertex;
    const reason = `a face uses vertex ${formatCount(vertex)}, but the file has ${counted(count, 'vertex', 'vertices')}`;
    throw this.job.error(`${reason}, counted from 0`, this.values.place(this.values.offset));
  }
}
