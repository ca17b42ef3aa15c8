/** The nearest of the packages' folders that holds the path, or `.`. All are given from the root, with `/`. */
export function enclosingPackage(path: string, packages: ReadonlySet<string>): string {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    if (packages.has(path.slice(0, end))) return path.slice(0, end);
  }
  return '.';
}
