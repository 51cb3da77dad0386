// Rolls a theme in the real dice-box, served on loopback. Arguments: Chromium, the theme's folder, a screenshot's path.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const [browserPath, themeFolder, screenshot] = process.argv.slice(2);
const dist = fileURLToPath(new URL("node_modules/@3d-dice/dice-box/dist", import.meta.url));
const theme = basename(themeFolder);
const types = { ".js": "text/javascript", ".json": "application/json", ".wasm": "application/wasm", ".png": "image/png" };
const page = '<body style="margin:0;background:#555"><style>#box,canvas{width:900px;height:700px}</style><div id="box"></div>';

const server = createServer(async ({ url }, response) => {
  const { pathname } = new URL(url, "http://127.0.0.1");
  const file = pathname.includes(`/themes/${theme}/`) ? join(themeFolder, basename(pathname)) : join(dist, pathname);
  const body = pathname === "/" ? page : await readFile(file).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": types[extname(file)] ?? "text/html" }).end(body);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"];
const browser = await chromium.launch({ executablePath: browserPath, args });
try {
  const tab = await browser.newPage({ viewport: { width: 900, height: 700 } });
  const errors = [];
  tab.on("pageerror", (error) => errors.push(error.message));
  tab.on("console", (message) => message.type() === "error" && !message.location().url.endsWith(".ico") && errors.push(message.text()));
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  const dice = await tab.evaluate(async (theme) => {
    const { default: DiceBox } = await import("/dice-box.es.js");
    const box = new DiceBox({ container: "#box", assetPath: "/assets/", theme, scale: 8, offscreen: false, enableShadows: false });
    await box.init();
    const rolled = box.roll(["1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "1d100"]);
    return Promise.race([rolled, new Promise((late) => setTimeout(late, 60000, []))]);
  }, theme);
  await tab.screenshot({ path: screenshot });
  console.log(JSON.stringify({ errors, dice: dice.map(({ sides, value, theme }) => ({ sides, value, theme })) }));
} finally {
  await browser.close();
  server.close();
}
