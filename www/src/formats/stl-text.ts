import { MeshBuilder, type Triangles } from './builder.js';
import { phraseOf } from './four-bytes.js';
import { type Job, quote, WORK_PER_PAUSE } from './job.js';
import { LIMITS } from './limits.js';
import { addStart, type PartStart } from './parts.js';
import { Scanner } from './scanner.js';

// Nearly every file spells these so. Each is tried first, and any other spelling is then read word by word.
const FACET_NORMAL = phraseOf('facet normal');
const OUTER_LOOP = phraseOf('outer loop');
const VERTEX = phraseOf('vertex');
const END_LOOP = phraseOf('endloop');
const END_FACET = phraseOf('endfacet');

/** Reads a text STL. Each solid is a part, and winding, not the stated normal, decides the front. */
export async function readTextStl(bytes: Uint8Array, job: Job): Promise<Triangles> {
  const reader = new TextStlReader(bytes, job);
  if (reader.readSome()) {
    reader.reserveForRest();
    do await job.pauseReading(reader.scanner.offset, bytes.length);
    while (reader.readSome());
  }
  if (reader.firstStray >= 0) {
    job.warn(`Ignored text outside the solids, from line ${reader.scanner.place(reader.firstStray).line} on.`);
  }
  if (reader.inSolid) job.warn('The file has no last "endsolid", so it may have been cut short.');
  reader.scanner.checkCommas();
  return reader.builder.finish('its solids are empty', reader.solids);
}

class TextStlReader {
  readonly scanner: Scanner;
  readonly builder: MeshBuilder;
  readonly solids: PartStart[] = [];
  inSolid = false;
  /** Where the first line is that stands outside every solid, such as a title or a signature. */
  firstStray = -1;
  private afterFacet = false;

  constructor(bytes: Uint8Array, job: Job) {
    this.scanner = new Scanner(bytes, job);
    this.builder = new MeshBuilder(job, this.scanner);
  }

  /** Reads until a pause is due, and says whether there is more. */
  readSome(): boolean {
    const { scanner } = this;
    const stop = scanner.offset + WORK_PER_PAUSE;
    while (scanner.next()) {
      if (scanner.offset > stop) return true;
      if (this.acceptFacetStart()) {
        this.readLoop();
        this.afterFacet = true;
      } else if (scanner.accept('solid')) {
        this.inSolid = true;
        addStart(this.solids, this.builder.partFromHere(this.readName()));
      } else if (this.acceptEnd('solid', 'endsolid')) {
        this.inSolid = false;
        this.afterFacet = false;
        this.readName();
      } else if (scanner.accept('color')) {
        scanner.skipLine();
      } else if (this.inSolid || this.afterFacet || this.comesNext('vertex')) {
        throw this.unexpected('"facet" or "endsolid"');
      } else {
        if (this.firstStray < 0) this.firstStray = scanner.offset;
        scanner.skipLine();
      }
    }
    return false;
  }

  /** Makes room for a little more than the facets so far suggest, which saves growing the lists many times over. */
  reserveForRest(): void {
    const { scanner, builder } = this;
    const vertices = (1.05 * builder.vertexCount * scanner.bytes.length) / scanner.offset;
    const triangles = Math.min(Math.ceil(vertices / 3), LIMITS.triangles);
    builder.reserve(3 * triangles, triangles);
  }

  /** Takes all that comes before a facet's first vertex, if a facet starts here. */
  private acceptFacetStart(): boolean {
    const { scanner } = this;
    const start = scanner.offset;
    if (scanner.acceptExactly(FACET_NORMAL) && scanner.skipNumbers() && scanner.acceptExactly(OUTER_LOOP)) return true;
    scanner.offset = start;

    if (!scanner.accept('facet')) return false;
    this.advance();
    if (scanner.accept('normal')) this.skipNormal();
    this.advance();
    if (scanner.accept('outer')) this.advance();
    if (!scanner.accept('loop') && !scanner.accept('outerloop')) throw this.unexpected('"outer loop"');
    return true;
  }

  private readLoop(): void {
    const { scanner, builder } = this;
    let corners = 0;
    for (; this.startsVertex(); corners++) {
      builder.addCorner(builder.vertexCount);
      if (scanner.acceptPoint()) builder.addVertex(scanner.point[0], scanner.point[1], scanner.point[2]);
      else builder.addVertex(this.coordinate(), this.coordinate(), this.coordinate());
    }
    if (corners < 3) throw scanner.error(`a facet needs three vertices, but this one has ${corners}`);
    builder.endFace();
    if (scanner.acceptExactly(END_FACET)) return;
    this.advance();
    if (!this.acceptEnd('facet', 'endfacet')) throw this.unexpected('"endfacet"');
  }

  /** Takes the word that starts a vertex or ends the loop, and says which it was. */
  private startsVertex(): boolean {
    const { scanner } = this;
    if (scanner.acceptExactly(VERTEX)) return true;
    if (scanner.acceptExactly(END_LOOP)) return false;
    this.advance();
    if (scanner.accept('vertex')) return true;
    if (this.acceptEnd('loop', 'endloop')) return false;
    throw this.unexpected('"vertex" or "endloop"');
  }

  /** Exporters write all kinds of things for the normal of a triangle without area, or nothing. */
  private skipNormal(): void {
    const { scanner } = this;
    for (let skipped = 0; scanner.nextOnLine() || (skipped < 3 && this.wrapsToNumber()); skipped++) {
      if (this.comesNext('outer')) return;
      scanner.skipWord();
    }
  }

  private coordinate(): number {
    const { scanner } = this;
    return scanner.nextOnLine() || this.wrapsToNumber() ? scanner.number() : scanner.coordinate();
  }

  /** STL lets a line break stand for any space. Moves to the next line's first word if that is a number. */
  private wrapsToNumber(): boolean {
    const { scanner } = this;
    const start = scanner.offset;
    if (scanner.next() && /[-+.\d]/.test(String.fromCharCode(scanner.bytes[scanner.offset]))) return true;
    scanner.offset = start;
    return false;
  }

  /** A name runs to the end of its line, unless the whole file is on that line. */
  private readName(): string {
    return this.scanner.name(() => this.comesNext('facet', 'normal'));
  }

  private comesNext(first: string, second?: string): boolean {
    const { scanner } = this;
    const start = scanner.offset;
    const found = scanner.accept(first) && (!second || (scanner.nextOnLine() && scanner.accept(second)));
    scanner.offset = start;
    return found;
  }

  /** Takes a closing keyword, which some exporters write as two words. */
  private acceptEnd(what: string, joined: string): boolean {
    const { scanner } = this;
    if (scanner.accept(joined)) return true;
    return this.comesNext('end', what) && scanner.accept('end') && scanner.nextOnLine() && scanner.accept(what);
  }

  private advance(): void {
    if (!this.scanner.next()) throw this.scanner.error('the file ends in the middle of a facet, as if cut short');
  }

  private unexpected(expected: string): Error {
    const word = this.scanner.word();
    const ending = this.scanner.offset >= this.scanner.bytes.length ? ', where the file ends as if cut short' : '';
    return this.scanner.error(`expected ${expected}, but found ${quote(word)}${ending}`);
  }
}
