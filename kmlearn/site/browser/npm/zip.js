export { strToU8, unzipSync, zipSync } from "fflate";
