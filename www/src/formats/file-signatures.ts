// Things that get mistaken for meshes or scenes, known by how they begin when each byte is taken as a character.

/** What a file is, and what to do about it. */
export interface OtherFormat {
  what: string;
  advice: string;
}

type Row = [start: RegExp, what: string, advice: string];

const CONVERT = 'export it as glTF, OBJ, STL or PLY';
const UNPACK = 'unpack it and open the mesh inside';

const FAILED_DOWNLOADS: Row[] = [
  [/^version https:\/\/(git-lfs|hawser)/, 'a Git LFS pointer', 'run "git lfs pull" or download the real file'],
  [
    /^(<\?xml[^>]*>\s*)?(<!--[\s\S]{0,2000}?-->\s*)?<(!doctype html|html|head|body|title|meta|script|style|div|center|h\d|p|pre|br|a)\b/i,
    'an HTML page',
    'the download probably gave an error page or a preview, so fetch the raw file',
  ],
  [
    /^([45]\d\d:? [a-z ]+|(entry )?not found|forbidden|cannot get \S+)\s*([\r\n]|$)|^(<\?xml[^>]*>\s*)?<Error>/i,
    "a web server's error message",
    'check the address',
  ],
];

/** These get opened as scenes too, so every figure loads them. */
const COMMON_FORMATS: Row[] = [
  [
    /^PK[^ -~]{2}/,
    'a ZIP archive (as 3MF and USDZ files are)',
    'unpack it and open the mesh inside, or export it as glTF, OBJ, STL or PLY',
  ],
  [/^(Kaydara FBX|; ?FBX|FBXHeaderExtension)/, 'an FBX file', CONVERT],
  [/^<(\?xml|[\w-]+[\s>])/, 'an XML document', CONVERT],
];

const OTHER_FORMATS: Row[] = [
  [/^(Rar!|7z[^ -~]{2}')/, 'a RAR or 7-Zip archive', UNPACK],
  [/^BLENDER[-_\d]/, 'a Blender file', CONVERT],
  [/^(<\?xml[^>]*>\s*)?<COLLADA/, 'a COLLADA file', CONVERT],
  [/^(#usda|PXR-USDC)/, 'a USD file', CONVERT],
  [/^#VRML/, 'a VRML file', CONVERT],
  [/^# vtk DataFile/, 'a VTK file', CONVERT],
  [/^ISO-10303-21/, 'a STEP file', CONVERT],
  [/^0\s+SECTION\s/, 'a DXF file', CONVERT],
  [/^(#[^\r\n]*[\r\n]+){0,50}C?N?OFF\s+[\d#]/, 'an OFF file', CONVERT],
  [/^DRACO/, 'a bare Draco file', 'Draco is read inside glTF'],
  [/^(.PNG\r|GIF8[79]a|[^ -~]{4}..(JFIF|Exif))/s, 'an image', 'choose the model that uses it'],
  [/^%PDF-/, 'a PDF document', CONVERT],
  [/^\{\\rtf/, 'a rich text document', 'save it as plain text'],
  [/^[^ -~]{8}Mac OS X/, "macOS's notes on another file", 'open the one whose name does not begin with "._"'],
  [/^hitlab \d/, 'a hitlab scene', 'open it as a scene'],
];

export const GZIP: OtherFormat = { what: 'a gzip archive', advice: UNPACK };
export const MATERIALS: OtherFormat = { what: 'an MTL material file', advice: 'open the OBJ that comes with it' };

/** What a server or Git gave in place of the file, if this is such a thing. */
export function findFailedDownload(start: string): OtherFormat | undefined {
  return findIn(FAILED_DOWNLOADS, start);
}

export function findSignature(start: string): OtherFormat | undefined {
  return findFailedDownload(start) ?? findIn(OTHER_FORMATS, start) ?? findIn(COMMON_FORMATS, start);
}

export function findCommonMistake(start: string): OtherFormat | undefined {
  return findFailedDownload(start) ?? findIn(COMMON_FORMATS, start);
}

function findIn(rows: Row[], start: string): OtherFormat | undefined {
  const row = rows.find(([pattern]) => pattern.test(start));
  return row && { what: row[1], advice: row[2] };
}
