// Loads each die with three.js and reads it in the given poses with the exported reader.
import { readFileSync } from "node:fs";
import { Group, Mesh, Texture, TextureLoader } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";

// Node cannot decode pictures, and the reader needs none.
globalThis.self = globalThis.window = globalThis;
TextureLoader.prototype.load = () => new Texture();
const noPictures = () => ({ name: "no_pictures", loadTexture: async () => new Texture() });

const loaders = {
  glb: async (bytes) => (await new GLTFLoader().register(noPictures).parseAsync(bytes, "")).scene,
  fbx: (bytes) => new FBXLoader().parse(bytes, ""),
  obj: (bytes) => new OBJLoader().parse(new TextDecoder().decode(bytes)),
  ply: (bytes) => new Mesh(new PLYLoader().parse(bytes)),
};

const job = JSON.parse(readFileSync(0));
const source = readFileSync(job.reader, "utf8").replace('from "three"', `from "${import.meta.resolve("three")}"`);
const { DieReader } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const values = [];
for (const { path, rotations } of job.dice) {
  const format = path.split(".").pop();
  const die = new Group().add(await loaders[format](new Uint8Array(readFileSync(path)).buffer));
  const reader = new DieReader(die, format === "glb" ? undefined : JSON.parse(readFileSync(`${path}.faces.json`)));
  values.push(rotations.map(([w, x, y, z]) => (die.quaternion.set(x, y, z, w), reader.read()?.value ?? null)));
}
console.log(JSON.stringify(values));
