/** index.html loads this library as a plain script. */
declare const sha256: typeof import("js-sha256").sha256;
