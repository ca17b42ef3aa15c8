import { posix } from 'node:path';
import { fileAt, filesBelow, pathIn, type Source } from '../../../appliers/source';
import type { Inputs } from '../inputs';

/** Adds all that is in a chart's folder, under the path `copy`. A template may read any of it. */
export function addChartFiles(inputs: Inputs, source: Source, folder: string, copy: string): void {
  for (const path of filesBelow(source, folder)) {
    const file = fileAt(source, path);
    if (file) inputs.add(pathIn(copy, posix.relative(`/${folder}`, `/${path}`)), file);
  }
}
