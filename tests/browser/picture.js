// Takes docs/table.png: a playtest of four, at a person's question.

import { join } from "node:path";

import { REPOSITORY, settled, Workshop } from "./support.js";

const SEED = process.argv[2] ?? "1";
const bot = (faction) => ({ faction, bot: "greedy" });

const workshop = await Workshop.open();
const seats = [{ faction: "humans" }, bot("orcs"), bot("halflings"), bot("undead")];
const [link] = await workshop.playtest({ seats, seed: SEED });
for (let seen = ""; ;) {
  const { tag, state } = await (await fetch(`${link}state?wait=true&seen=${seen}`)).json();
  const { round, question, sides, isOver } = state.frame;
  if (isOver || (round >= 2 && question?.kind === "kill" && sides.some((side) => side.lost.length > 0))) break;
  const body = JSON.stringify({ ticket: state.ticket, offer: 0 });
  if (question) await fetch(`${link}answer`, { method: "POST", headers: { "content-type": "application/json" }, body });
  seen = tag;
}
const page = await workshop.visit(link, { viewport: { width: 1600, height: 940 } });
await page.locator(".card").first().waitFor();
await settled(page);
await page.screenshot({ path: join(REPOSITORY, "docs/table.png") });
await workshop.close();
