import * as files from "../dist/files.js";
import { testFiles } from "./files.js";

testFiles(files);
