/** Finds, in a file of Rust, the function and the paragraph that a step describes. */

export interface SourceLine {
  /** Its number in the file, from 1. */
  number: number;
  /** Without the function's own indent. */
  text: string;
}

export interface Excerpt {
  /** The function that takes the step. */
  name: string;
  /** That function, without the lines that only report to the observer. */
  lines: SourceLine[];
  /** The numbers of the first and last lines of the paragraph that the step describes. */
  first: number;
  last: number;
}

/** Indices of lines, both included. */
type Range = [first: number, last: number];

const FUNCTION = /^\s*(?:(?:pub(?:\(\w+\))?|const|unsafe) )*fn (\w+)/;
const REPORT = /^\s*(?:note!\(|observer\.\w+\(|if observer\.is_watching\(\) \{)/;

const indentOf = (line: string) => line.search(/\S/);
const isBlank = (line: string) => line.trim() === '';
const isComment = (line: string) => line.trimStart().startsWith('//');

/** The excerpt for the step that is reported on `line`, or `null` if nothing is reported there. */
export function excerptAt(source: string, line: number): Excerpt | null {
  const lines = source.split(/\r?\n/);
  const reports = findReports(lines);
  const report = reports.find(([first, last]) => first < line && line <= last + 1);
  if (!report) return null;
  const isFolded = (index: number) => reports.some(([first, last]) => first <= index && index <= last);

  const head = lines.findLastIndex((text, index) => index < report[0] && FUNCTION.test(text));
  const indent = indentOf(lines[head]);
  const end = lines.findIndex((text, index) => index > report[1] && text === `${' '.repeat(indent)}}`);
  const shown: SourceLine[] = [];
  for (let index = head; index <= end; index++) {
    if (!isFolded(index)) shown.push({ number: index + 1, text: lines[index].slice(indent) });
  }
  const [first, last] = paragraphAbove(lines, report[0]);
  return { name: FUNCTION.exec(lines[head])?.[1] ?? '', lines: shown, first: first + 1, last: last + 1 };
}

/** Each report runs until its brackets close. */
function findReports(lines: readonly string[]): Range[] {
  const reports: Range[] = [];
  for (let index = 0; index < lines.length; index++) {
    if (!REPORT.test(lines[index])) continue;
    const first = index;
    for (let open = opensIn(lines[index]); open > 0 && index + 1 < lines.length; ) open += opensIn(lines[++index]);
    reports.push([first, index]);
  }
  return reports;
}

function opensIn(line: string): number {
  return (line.match(/[({[]/g)?.length ?? 0) - (line.match(/[)}\]]/g)?.length ?? 0);
}

/** A paragraph begins after a blank line, at a comment of its own depth, or at the top of its function. */
function paragraphAbove(lines: readonly string[], report: number): Range {
  const depth = indentOf(lines[report]);
  const beginsAt = (index: number) => {
    const above = lines[index - 1];
    const own = lines[index];
    if (isComment(own) && !isComment(above) && indentOf(own) <= depth) return true;
    return isBlank(above) || FUNCTION.test(above) || /^\s*\)( ->.*)? \{$/.test(above);
  };
  let first = report - 1;
  while (first > 1 && !beginsAt(first)) first--;
  return [first, report - 1];
}
