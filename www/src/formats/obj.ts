import { MeshBuilder, type Triangles } from './builder.js';
import { counted, formatCount, type Job, quote, WORK_PER_PAUSE } from './job.js';
import { addStart, type PartStart } from './parts.js';
import { Scanner } from './scanner.js';

const FREE_FORM = new Set('surf bsp bzp cdp'.split(' '));
const LINES = new Set('l curv curv2 cdc'.split(' '));
/** The rest of Wavefront's statements, and exporters' common additions. None of them adds a face. */
const HARMLESS = new Set([
  ...'s mg p vp vc vw usemtl mtllib usemap maplib shadow_obj trace_obj csh bevel c_interp d_interp lod'.split(' '),
  ...'cstype deg bmat step parm trim hole scrv sp end con res ctech stech'.split(' '),
]);

/** Reads a Wavefront OBJ. Its parts are its objects or, if it names none, its groups. */
export async function readObj(bytes: Uint8Array, job: Job): Promise<Triangles> {
  const reader = new ObjReader(bytes, job);
  while (reader.readSome()) await job.pauseReading(reader.scanner.offset, bytes.length);
  return reader.finish();
}

class ObjReader {
  readonly scanner: Scanner;
  private readonly builder: MeshBuilder;
  private readonly job: Job;
  /** A face may come before its vertices, so the highest number that any uses is checked at the end. */
  private highestVertex = 0;
  private highestVertexOffset = 0;
  private readonly objects: PartStart[] = [];
  private readonly groups: PartStart[] = [];
  private hasLines = false;
  private hasFreeForm = false;
  private unknownCount = 0;
  private firstUnknown = '';

  constructor(bytes: Uint8Array, job: Job) {
    this.job = job;
    this.scanner = new Scanner(bytes, job);
    this.builder = new MeshBuilder(job, this.scanner);
  }

  /** Reads until a pause is due, and says whether there is more. */
  readSome(): boolean {
    const { scanner } = this;
    const stop = scanner.offset + WORK_PER_PAUSE;
    while (scanner.next()) {
      if (scanner.offset > stop) return true;
      if (scanner.accept('v')) this.readVertex();
      else if (scanner.accept('f') || scanner.accept('fo')) this.readFace();
      else if (scanner.accept('o')) addStart(this.objects, this.builder.partFromHere(scanner.name()));
      else if (scanner.accept('g')) this.readGroup();
      else if (!scanner.accept('vn') && !scanner.accept('vt')) this.noteOtherStatement();

      // What is left is of no use here: a normal or a material.
      while (scanner.nextOnLine()) scanner.skipWord();
    }
    return false;
  }

  finish(): Promise<Triangles> {
    const { scanner, builder, job } = this;
    scanner.checkCommas();
    if (this.highestVertex > builder.vertexCount) {
      const available = counted(builder.vertexCount, 'vertex', 'vertices');
      const reason = `a face uses vertex ${formatCount(this.highestVertex)}, but the file has ${available}`;
      throw scanner.error(reason, this.highestVertexOffset);
    }
    if (this.hasFreeForm) job.warn('Left out free-form (NURBS) surfaces. Export them as polygons to include them.');
    if (this.unknownCount > 0) {
      job.warn(`Ignored ${counted(this.unknownCount, 'unknown statement')}, starting with ${this.firstUnknown}.`);
    }
    return builder.finish(this.describeContents(), this.objects.length > 0 ? this.objects : this.groups);
  }

  /** Exporters name a group again at each change of material. */
  private readGroup(): void {
    const name = this.scanner.name();
    if (name !== this.groups.at(-1)?.name) addStart(this.groups, this.builder.partFromHere(name));
  }

  private readVertex(): void {
    const { scanner } = this;
    this.builder.addVertex(scanner.coordinate(), scanner.coordinate(), scanner.coordinate());
    // A weight or a colour may follow. Skipping a vertex with them would shift every later one.
    while (scanner.nextOnLine()) {
      if (scanner.accept('v') || scanner.accept('f')) {
        throw scanner.error('a line break is missing: each vertex and face needs a line of its own');
      }
      scanner.skipWord();
    }
  }

  private readFace(): void {
    const { scanner, builder } = this;
    while (scanner.nextOnLine()) {
      const number = scanner.corner();
      if (number === 0) throw scanner.error('a face uses vertex 0, but OBJ counts vertices from 1');
      if (number < -builder.vertexCount) {
        const available = counted(builder.vertexCount, 'vertex', 'vertices');
        throw scanner.error(`a face uses vertex ${formatCount(number)}, but it comes after only ${available}`);
      }
      if (number > this.highestVertex) {
        this.highestVertex = number;
        this.highestVertexOffset = scanner.offset;
      }
      builder.addCorner(number > 0 ? number - 1 : builder.vertexCount + number);
    }
    builder.endFace();
  }

  private noteOtherStatement(): void {
    const { scanner } = this;
    const word = scanner.word();
    const keyword = word.toLowerCase();
    if (keyword === 'call') {
      this.job.warn('Left out the files that "call" statements include.');
    } else if (keyword.startsWith('//')) {
      scanner.skipLine();
    } else if (FREE_FORM.has(keyword)) {
      this.hasFreeForm = true;
    } else if (LINES.has(keyword)) {
      this.hasLines = true;
    } else if (/^\W*[vf]([^a-z_]|$)/.test(keyword)) {
      // Skipping a mangled vertex would shift every later one, and give a wrong mesh with no error.
      const stray = keyword.includes(',') ? 'commas' : 'other characters';
      throw scanner.error(`${quote(word)} should be "v" or "f" and numbers, with plain spaces and no ${stray} between`);
    } else if (!HARMLESS.has(keyword) && this.unknownCount++ === 0) {
      this.firstUnknown = `${quote(word)} on line ${scanner.place().line}`;
    }
  }

  private describeContents(): string {
    if (this.hasFreeForm) return 'it holds free-form (NURBS) surfaces, which need exporting as polygons';
    if (this.hasLines) return 'it holds only lines';
    if (this.builder.vertexCount === 0) return 'it has no vertices or faces';
    return `it is a point cloud of ${counted(this.builder.vertexCount, 'point')}`;
  }
}
