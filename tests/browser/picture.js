// Takes docs/table.png: the designer's seat, during an attack at a full table.

import { join } from "node:path";

import { REPOSITORY, settled, Workshop } from "./support.js";

const MOMENT = [
  'game.prompt == "kill" && game.options.len() > 1 && game.active.kills.len() > 0',
  "game.players.all(|it| it.army.len() >= 5) && p3.face_down.len() > 0",
  "game.units.some(|it| it.defence > it.printed.defence)",
].join(" && ");
const FACTIONS = ["humans", "orcs", "halflings", "dwarves"];

const workshop = await Workshop.open();
try {
  workshop.run("find", MOMENT, ...FACTIONS, "--bot", "random", "--seed", process.argv[2] ?? "1");
  const lines = workshop.read("found.scenario").split("\n");
  await workshop.type(...lines.filter((line) => /^(?!#|expect)./.test(line)));
  const page = await workshop.visit(workshop.address, { viewport: { width: 1600, height: 940 } });
  const line = page.getByRole("textbox", { name: "Command line" });
  await line.pressSequentially("why points\n");
  await page.locator(".exchange").waitFor();
  await line.blur();
  await settled(page);
  await page.screenshot({ path: join(REPOSITORY, "docs/table.png") });
} finally {
  await workshop.close();
}
