// Draws a map's glb with three.js, by its own lights, on loopback. Arguments: Chromium, the glb, a screenshot's path.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const [browserPath, model, screenshot] = process.argv.slice(2);
const three = fileURLToPath(new URL("node_modules/three", import.meta.url));
const page = '<body style="margin:0"><script type="importmap">{"imports":{"three":"/build/three.module.js"}}</script>';

const server = createServer(async ({ url }, response) => {
  const { pathname } = new URL(url, "http://127.0.0.1");
  const body = pathname === "/" ? page : await readFile(pathname === "/map.glb" ? model : join(three, pathname)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": pathname.endsWith(".js") ? "text/javascript" : "text/html" }).end(body);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"];
const browser = await chromium.launch({ executablePath: browserPath, args });
try {
  const tab = await browser.newPage({ viewport: { width: 800, height: 500 } });
  const errors = [];
  tab.on("pageerror", (error) => errors.push(error.message));
  tab.on("console", (message) => message.type() === "error" && !message.location().url.endsWith(".ico") && errors.push(message.text()));
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  await tab.evaluate(async () => {
    const THREE = await import("three");
    const { GLTFLoader } = await import("/examples/jsm/loaders/GLTFLoader.js");
    const { scene } = await new GLTFLoader().loadAsync("/map.glb");
    const { center, radius } = new THREE.Box3().setFromObject(scene).getBoundingSphere(new THREE.Sphere());
    const camera = new THREE.PerspectiveCamera(35, 1.6, radius / 10, radius * 10);
    camera.position.set(0.5, 1.8, 1.6).multiplyScalar(radius).add(center);
    camera.lookAt(center);
    const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
    renderer.setSize(800, 500);
    document.body.append(renderer.domElement);
    renderer.render(scene, camera);
  });
  await tab.screenshot({ path: screenshot, timeout: 120000 });
  console.log(JSON.stringify({ errors }));
} finally {
  await browser.close();
  server.close();
}
