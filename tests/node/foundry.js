// Runs a module's script against the few globals of Foundry's that it uses, and prints what reached the world.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { script, generation, gm, refuse } = JSON.parse(readFileSync(0, "utf8"));
const hooks = {};
const settings = new Map();
const notices = [];

function collection() {
  const documents = new Map();
  documents.documentClass = {
    async createDocuments(list, { keepId }) {
      for (const data of refuse ? [] : list) {
        if (!keepId || documents.has(data._id)) throw new Error(`${data._id} would be made twice`);
        documents.set(data._id, data);
      }
    },
  };
  return documents;
}

globalThis.Hooks = { once: (name, handler) => (hooks[name] = handler) };
globalThis.ui = { notifications: { info: () => notices.push("info"), error: () => notices.push("error") } };
globalThis.game = {
  version: `${generation}.350`,
  release: { generation },
  user: { isActiveGM: gm },
  scenes: collection(),
  journal: collection(),
  settings: {
    register: (module, key, setting) => settings.set(`${module}.${key}`, setting.default),
    get: (module, key) => settings.get(`${module}.${key}`),
    set: async (module, key, value) => settings.set(`${module}.${key}`, value),
  },
};

await import(pathToFileURL(script));
hooks.init();
await hooks.ready();
const world = { scenes: [...game.scenes.values()], journal: [...game.journal.values()] };

// The game master deletes the scenes and reloads, then unticks the setting and reloads.
game.scenes.clear();
await hooks.ready();
const afterReload = game.scenes.size;
hooks.init();
await hooks.ready();
console.log(JSON.stringify({ ...world, notices, afterReload, afterUntick: game.scenes.size }));
