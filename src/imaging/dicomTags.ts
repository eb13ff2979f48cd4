import type { DataSet } from 'dicom-parser';
import type { Spacing, Tags } from './series';

const TAG = {
  characterSet: 'x00080005',
  studyDate: 'x00080020',
  modality: 'x00080060',
  studyDescription: 'x00081030',
  seriesDescription: 'x0008103e',
  patientName: 'x00100010',
  birthDate: 'x00100030',
  sex: 'x00100040',
  age: 'x00101010',
  species: 'x00102201',
  bodyPart: 'x00180015',
  imagerPixelSpacing: 'x00181164',
  viewPosition: 'x00185101',
  seriesUid: 'x0020000e',
  instanceNumber: 'x00200013',
  orientation: 'x00200020',
  frameCount: 'x00280008',
  rows: 'x00280010',
  columns: 'x00280011',
  pixelSpacing: 'x00280030',
  pixelData: 'x7fe00010',
} as const;

const ENCODINGS: Record<string, string> = {
  'ISO_IR 101': 'iso-8859-2',
  'ISO_IR 126': 'iso-8859-7',
  'ISO_IR 127': 'iso-8859-6',
  'ISO_IR 138': 'iso-8859-8',
  'ISO_IR 144': 'iso-8859-5',
  'ISO_IR 148': 'iso-8859-9',
  'ISO_IR 166': 'tis-620',
  'ISO_IR 192': 'utf-8',
  GB18030: 'gb18030',
  GBK: 'gbk',
};

const UNITS_A_YEAR: Record<string, number> = { Y: 1, M: 12, W: 52, D: 365 };

export interface Header {
  readonly tags: Tags;
  readonly hasPixels: boolean;
  readonly width: number;
  readonly height: number;
  readonly frameCount: number;
  readonly seriesUid?: string;
  readonly instanceNumber: number;
}

function text(dataSet: DataSet, tag: string): string | undefined {
  const bytes = dataSet.string(tag);
  if (!bytes) return undefined;
  const encoding = ENCODINGS[dataSet.string(TAG.characterSet) ?? ''] ?? 'iso-8859-1';
  return new TextDecoder(encoding).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

function code(dataSet: DataSet, tag: string): string | undefined {
  return dataSet.string(tag)?.toUpperCase() || undefined;
}

/** Anonymisers write an age of zero years, or the study's date as the birth date, for "unknown". */
export function ageInYears(age = '', birthDate = '', studyDate = ''): number | undefined {
  const [, count, unit] = /^(\d{1,3}) ?([YMWD]?)$/.exec(age) ?? [];
  if (Number(count) > 0) return Number(count) / UNITS_A_YEAR[unit || 'Y'];
  const bothDates = [birthDate, studyDate].every((date) => /^\d{8}$/.test(date));
  const years = Math.floor((Number(studyDate) - Number(birthDate)) / 10_000);
  return bothDates && years > 0 && years < 120 ? years : undefined;
}

function spacing(dataSet: DataSet): Spacing | undefined {
  const [atPatient, atDetector] = [TAG.pixelSpacing, TAG.imagerPixelSpacing].map((tag) => {
    const [rows, columns = 0] = (dataSet.string(tag) ?? '').split('\\').map(Number);
    const usable = [rows, columns].every((step) => step > 0 && Number.isFinite(step));
    return usable ? ([columns, rows] as const) : undefined;
  });
  const millimetres = atPatient ?? atDetector;
  // PixelSpacing that merely repeats ImagerPixelSpacing is not corrected for magnification.
  return millimetres && { millimetres, atDetector: millimetres.join() === atDetector?.join() };
}

function orientation(dataSet: DataSet): Tags['orientation'] {
  const [row, column] = code(dataSet, TAG.orientation)?.split('\\') ?? [];
  return row && column ? [row.trim()[0], column.trim()[0]] : undefined;
}

export function readHeader(dataSet: DataSet): Header {
  const studyDate = code(dataSet, TAG.studyDate);
  const [alphabeticName] = text(dataSet, TAG.patientName)?.split('=') ?? [];
  return {
    tags: {
      modality: code(dataSet, TAG.modality),
      bodyPart: code(dataSet, TAG.bodyPart),
      viewPosition: code(dataSet, TAG.viewPosition),
      orientation: orientation(dataSet),
      spacing: spacing(dataSet),
      species: text(dataSet, TAG.species),
      ageInYears: ageInYears(code(dataSet, TAG.age), code(dataSet, TAG.birthDate), studyDate),
      sex: code(dataSet, TAG.sex),
      patientName: alphabeticName?.split('^').filter(Boolean).join(', '),
      studyDate,
      description: text(dataSet, TAG.seriesDescription) ?? text(dataSet, TAG.studyDescription),
    },
    hasPixels: TAG.pixelData in dataSet.elements && TAG.rows in dataSet.elements,
    width: dataSet.uint16(TAG.columns) ?? 0,
    height: dataSet.uint16(TAG.rows) ?? 0,
    frameCount: dataSet.intString(TAG.frameCount) || 1,
    seriesUid: dataSet.string(TAG.seriesUid),
    instanceNumber: dataSet.intString(TAG.instanceNumber) ?? 0,
  };
}
