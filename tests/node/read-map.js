// Loads each map with three.js, and prints every named node: its extras, its place and what it holds.
import { readFileSync } from "node:fs";
import { Box3, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// Node cannot decode pictures.
globalThis.self = globalThis;
const noPictures = () => ({ name: "no_pictures", loadTexture: async () => new Texture() });

const found = {};
for (const path of process.argv.slice(2)) {
  const { scene } = await new GLTFLoader().register(noPictures).parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
  scene.updateMatrixWorld();
  found[path] = [];
  scene.traverse((node) => {
    if (!node.userData.name) return;
    const { min, max } = new Box3().setFromObject(node);
    found[path].push({
      ...node.userData,
      parent: node.parent.userData.id ?? null,
      at: node.getWorldPosition(new Vector3()).toArray(),
      front: node.getWorldDirection(new Vector3()).negate().toArray(),
      bounds: [min.toArray(), max.toArray()],
      light: node.isLight ? { type: node.type, intensity: node.intensity, range: node.distance } : null,
    });
  });
}
console.log(JSON.stringify(found));
