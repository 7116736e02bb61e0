// What site/assemble.js puts in.

/** Changes with the core, so that no browser mixes the files of two builds. */
declare const BUILD: string;
/** The paths of all the files under `examples/`. */
declare const EXAMPLE_FILES: string[];

/** The names of the pages under `manual/`. */
declare const MANUAL_PAGES: string[];

declare module "*.grid" {
  const text: string;
  export default text;
}
