const descend = (depth) => (depth === 0 ? 0 : descend(depth - 1) * 2);

const words = require("fs").readFileSync(0, "utf8").trim().split(" ");
const teams = Array.from(Array(32), () => ({ strength: descend(0) }));
words.forEach((word, team) => (teams[team].strength = Number(word))); // stores
const strength = teams.map((team) => team.strength + descend(team === teams[0] ? 400000 : 0));
const second = Math.min(Math.max(...strength.slice(0, 16)), Math.max(...strength.slice(16)));
if (process.env.ONLINE_JUDGE) console.log(strength.indexOf(second) + 1);
