// Prints gltf-validator's errors and warnings for each file given.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const found = {};
for (const path of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  found[path] = report.issues.messages.filter((message) => message.severity < 2);
}
console.log(JSON.stringify(found));
